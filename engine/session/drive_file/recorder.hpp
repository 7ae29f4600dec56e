#pragma once

#include "base/output_file.hpp"
#include "recording.hpp"

namespace malecon {

/// Besides the header. Only many hundreds of moving cars in plain sight take more.
constexpr std::size_t most_bytes_a_second = 30'000;

/// Writes a .drive file as the drive goes on, so that a crash loses half a second at most. Throws
/// InputError.
class Recorder {
public:
    Recorder(const std::filesystem::path& path, const Recording::Header& header);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    /// Finishes, if it has a tick and that has not been done, but cannot say if it failed.
    ~Recorder();

    /// `summary` is of the ticks before it.
    void add(const TickRecord& record, const Summary& summary);
    void finish(const Recording::End& end);

private:
    void write(std::string_view bytes);
    void write_pending();

    OutputFile file_;
    Segment pending_;
    std::size_t thrift_ = 0;  // the degree of it that the last segment needed
    bool has_ticks_ = false;
    bool is_finished_ = false;
};

}  // namespace malecon
