// Choosing a scenario, what it tells the driver, and how it went.
#pragma once

#include "desktop/drive.hpp"
#include "study/results.hpp"

namespace malecon {

/// Of the scenarios that come with the program.
class ScenarioMenu {
public:
    /// Within the panel that has been begun. Returns the one that the user has chosen, if any.
    std::optional<std::filesystem::path> show();

private:
    std::vector<std::pair<std::filesystem::path, Text>> titles_;
};

/// The caption, the prompt, the next turn of the route, and any stimulus.
void show_directions(const Directions& directions);
/// Those, and all else that is written over the road when there are no panels.
void show_drivers_view(const Drive& drive);

enum class Wish : std::uint8_t { none, again, debrief };
/// At the end of a scenario or a replay.
Wish show_summary(Drive& drive, const DriveResults& results);

}  // namespace malecon
