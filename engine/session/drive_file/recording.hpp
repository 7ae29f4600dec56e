// A .drive file of any format, to be read. docs/drive-file.md describes them.
#pragma once

#include "blocks.hpp"
#include "recorded_signals.hpp"
#include "scenario/measures/timeline.hpp"
#include "scenario/scenario_file.hpp"
#include "session/tick_record.hpp"

namespace malecon {

constexpr std::uint32_t drive_format = 2;
constexpr Tick ticks_per_segment = ticks_per_second / 2;

/// The ticks of one block. Their frames have no objects.
struct Segment {
    Summary summary;  // of all the ticks before them
    std::vector<TickRecord> ticks;

    bool has(Tick tick) const {
        return !ticks.empty() && tick >= ticks.front().frame.tick &&
               tick <= ticks.back().frame.tick;
    }
    const TickRecord& at(Tick tick) const { return ticks.at(tick - ticks.front().frame.tick); }
};

class Recording {
public:
    /// Format 1 names its map, and holds no traffic, measures or directions.
    struct OldMap {
        std::string name;  // of a built-in city, or a path
        LoadOptions loading;
        std::uint64_t hash = 0;
    };

    struct Header {
        std::optional<OldMap> old_map;  // in place of the next four
        std::string city_name;
        std::uint32_t plan_format = 0;
        std::string plan;
        std::vector<RecordedSignal> signals;

        std::uint64_t seed = 1;
        float range = 0;  // of the PVS
        Tick warmup = 0;
        float hour = 0;
        std::optional<Text> title;
        std::optional<ScenarioFile> scenario;
        std::vector<std::string> hazards;
        Levels levels;
        std::map<std::string, std::string> labels;
        bool has_detection_task = false;
    };

    struct End {
        std::optional<std::uint64_t> state_hash{};  // of the fleet, if the drive was finished there
        bool is_complete = false;                   // its scenario was driven to the end
    };

    /// All throw InputError.
    explicit Recording(const std::filesystem::path& path);
    /// Not of format 1.
    CityPlan plan() const;
    /// `tick` is from 1 to its length.
    Segment segment_with(Tick tick) const;
    /// Not of format 1.
    Timeline timeline_until(Tick last) const;

    const std::filesystem::path& path() const { return path_; }
    const Header& header() const { return header_; }
    /// One tick at least.
    Tick length() const { return length_; }
    /// If not, it ends where it was cut off or damaged.
    bool is_whole() const { return is_whole_; }
    const End& end() const { return end_; }

private:
    void open_format_1();
    void open_format_2();
    Segment read_segment(std::size_t number) const;

    std::filesystem::path path_;
    BlockFile blocks_;
    Header header_;
    Tick length_ = 0;
    bool is_whole_ = false;
    End end_;
    std::vector<Settings> old_settings_;  // in format 1, those in force before each segment
};

}  // namespace malecon
