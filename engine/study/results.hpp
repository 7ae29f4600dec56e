// All that a report or a debrief says of one drive.
#pragma once

#include <malecon/session/session.hpp>

#include "participant.hpp"
#include "scenario/measures/timeline.hpp"
#include "scenario/reading/parameters.hpp"

namespace malecon {

struct DriveResults {
    /// Of the drive so far.
    static DriveResults of(const Session& session);
    /// Of a recording: without building its city, unless it is of format 1. Throws InputError.
    static DriveResults of(const std::filesystem::path& path, const std::string& old_map = {});

    std::filesystem::path file;
    std::optional<Text> title;
    std::map<std::string, std::string> labels;
    Levels levels;
    Answers answers;
    bool is_complete = true;  // or else it was stopped before the end of its scenario
    bool is_simulated = false;
    std::optional<bool> has_arrived;
    Summary summary;
    Timeline timeline;
    Assessment assessment;
    std::vector<Polyline> roads;  // near the drive
};

}  // namespace malecon
