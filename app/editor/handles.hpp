// The marks on the screen by which what is chosen can be dragged.
#pragma once

#include "workbench.hpp"

namespace malecon {

struct ScreenHandle {
    enum class Kind : std::uint8_t { move, turn, scale, height, grip, new_grip };

    Kind kind;
    glm::vec2 point;  // on the screen
    glm::vec3 place;  // with its height above the sea
    Grip grip{};      // for a new one, that before it
};

/// The later ones lie over the earlier.
std::vector<ScreenHandle> handles_in(const Outlook& outlook, Workbench& bench);
/// With its height above the sea.
glm::vec3 place_of(const Grip& grip, const Ground& ground);

}  // namespace malecon
