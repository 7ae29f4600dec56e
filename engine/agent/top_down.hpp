// An agent's picture: the map from above, with the car heading up, and only those whom it can see.
#pragma once

#include "course.hpp"
#include "vicinity.hpp"

namespace malecon {

struct TopDown {
    const City& city;
    const Car& car;
    const Course& course;
    std::span<const Car> seen;
    std::optional<std::pair<Pose, Light>> stop_line;  // the next, if its light can be seen
    float metres;                                     // across the picture
};

void draw_top_down(const TopDown& scene, int pixels, std::span<std::uint8_t> picture);

}  // namespace malecon
