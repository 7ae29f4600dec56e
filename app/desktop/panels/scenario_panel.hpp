// Choosing a scenario, what it tells the driver, and how it went.
#pragma once

#include "desktop/drive.hpp"

namespace malecon {

/// Of the scenarios that come with the program.
class ScenarioMenu {
public:
    /// Within the panel that has been begun. Returns the one that the user has chosen, if any.
    std::optional<std::filesystem::path> show();

private:
    std::vector<std::pair<std::filesystem::path, Text>> titles_;
};

/// The caption, and the next turn of the route.
void show_directions(const Directions& directions);
/// At the end of a scenario or a replay. Returns whether the user wants the scenario again.
bool show_summary(Drive& drive);

}  // namespace malecon
