// The .drive file. docs/drive-file.md has its format.
#pragma once

#include <malecon/engine/frame.hpp>
#include <malecon/engine/moment.hpp>
#include <malecon/engine/settings.hpp>

#include <filesystem>
#include <fstream>

namespace malecon {

struct Recording {
    struct Header {
        std::string city;  // a built-in name or a path, and how it was loaded
        std::optional<DrivingSide> side;
        std::optional<std::array<double, 4>> box;  // west, south, east, north
        std::string buildings;
        std::uint64_t city_hash = 0;
        std::uint64_t seed = 1;
        float range = 0;  // of the PVS
        Tick warmup = 0;
        float hour = 0;
        std::string scenario_path;  // both empty if there was none
        std::string scenario_text;
    };

    struct Entry {
        std::optional<Settings> settings;  // on the first tick, and when they change
        Moment moment;
        std::uint32_t traffic = 0;  // as `checksum_of` has it
    };

    Header header;
    std::vector<Entry> entries;  // one for each tick, and one at least
    bool is_whole = true;        // or else it ends where it was cut off or damaged
};

/// Of the cars to be drawn.
std::uint32_t checksum_of(const Frame& frame);

/// Throws InputError.
Recording read_recording(const std::filesystem::path& path);

/// Writes as the drive goes on, so that a crash loses half a second at most. Throws InputError.
class Recorder {
public:
    Recorder(std::filesystem::path path, Recording::Header header);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    /// Finishes, if that has not been done, but cannot say if it failed.
    ~Recorder();

    /// After a tick that `settings` and `moment` went into.
    void add(const Settings& settings, const Moment& moment, const Frame& frame);
    void finish();

private:
    void write_block(std::string_view bytes);
    void write_pending();
    void check() const;

    std::filesystem::path path_;
    std::ofstream file_;
    std::optional<Settings> settings_;
    std::vector<Recording::Entry> pending_;
    bool is_finished_ = false;
};

}  // namespace malecon
