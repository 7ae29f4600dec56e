// The one way in which a file is written, so that no failure or interruption costs a user the old
// one. All throw InputError, which names the file.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace malecon {

/// Writes to a draft beside its path, which takes the place of any old file only when it is first
/// published. A pipe or a device is written to directly.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    /// Drops the draft, if it was never published.
    ~OutputFile();

    /// A piece, such as a line, reaches the file together with its end.
    void write(std::string_view piece);
    /// Says that all written so far makes a usable file. More may follow, and be published in turn.
    void publish();

private:
    void write_pending();

    std::filesystem::path path_;    // as the user gave it
    std::filesystem::path target_;  // past any links
    std::filesystem::path draft_;   // empty unless there is one
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
    std::string pending_;
};

void replace_file(const std::filesystem::path& path, std::string_view bytes);
/// Throws now what writing would, where that can be foreseen. It changes nothing.
void check_is_writable(const std::filesystem::path& path);

}  // namespace malecon
