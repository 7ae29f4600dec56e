// Open doors. Behind each is a passage that turns a corner, so that its far end is hidden from
// everywhere: people can come and go there while the door itself is in plain sight.
#pragma once

#include "city/city.hpp"

namespace malecon {

struct Doorway {
    // Metres. The passage goes in as far as `depth`, and turns left along its last `width`.
    static constexpr float width = 1.2f;
    static constexpr float height = 2.3f;
    static constexpr float depth = 2 * width;
    /// To the left of the door's middle: how far one can see in, and where the passage ends.
    static constexpr float seen_to = 1.5f * width;
    static constexpr float length = 3;

    /// A place that is `in` metres beyond the threshold, and `left` metres to the side.
    glm::vec2 at(float in, float left) const {
        return threshold + inward * in + left_of(inward) * left;
    }

    const Solid* solid;
    glm::vec2 wall_start;  // the corner at which its wall begins
    glm::vec2 threshold;   // its middle
    glm::vec2 inward;
    float floor;
};

/// At most one to a wall, and only in walls by a street.
std::vector<Doorway> doorways_of(const City& city, const Building& building);

}  // namespace malecon
