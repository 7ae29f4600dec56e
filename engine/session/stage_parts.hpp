#pragma once

#include <malecon/session/stage.hpp>

#include "scenario/scenario_file.hpp"
#include "session/drive_file/recording.hpp"

namespace malecon {

/// All but the city.
struct Stage::Parts {
    /// As `encode` gives it, with no PVS and no warnings. Empty unless it may be recorded.
    std::string plan;
    std::optional<Text> title;
    std::optional<ScenarioFile> scenario_file;
    /// A recording's is left out if it no longer fits the city.
    std::optional<Scenario> scenario;
    std::vector<std::string> hazards;  // as the scenario has them
    Levels levels;
    std::map<std::string, std::filesystem::path> sounds;  // the files that its cues name
    std::optional<Recording> recording;
    bool map_differs = false;  // from the one that a recording of format 1 was made in
    double opening_seconds = 0;
};

/// What a recording needs to open the same stage again. Throws InputError.
Recording::Header header_for(const Stage& stage, const SessionOptions& options);

}  // namespace malecon
