// How the X-ray view begins.
#pragma once

#include "layers.hpp"

namespace malecon {

/// Where it hovers while it follows the driver.
struct Hover {
    static constexpr float nearest = 40;  // metres
    static constexpr float farthest = 1500;
    static constexpr float flattest = 0.3f;  // radians
    static constexpr float steepest = 1.55f;

    float distance = 430;  // metres from the ground at which it looks
    float dip = 0.98f;     // radians below the horizon
    float turn = 0;        // radians to the left of the driver's heading
};

struct XrayOptions {
    Layers layers;
    Hover hover;
};

}  // namespace malecon
