// A wheel and its tyre. The force is one curve of the slip, along and across together, in the
// manner of Pacejka, "Tyre and Vehicle Dynamics": it rises to a peak, and falls away to that of
// sliding.
#pragma once

#include <glm/vec2.hpp>

namespace malecon {

struct Wheel {
    /// What is done to it for one step.
    struct Load {
        glm::vec2 velocity;  // of its hub: forward and left, in metres a second
        float weight;        // newtons
        float friction;      // the coefficient
        float drive;         // newton metres, as are the next two
        float brake;
        float handbrake;
        bool has_abs;
        bool has_traction_control;
    };

    /// Turns it for `seconds`, and returns the newtons that the road gives it, forward and left.
    glm::vec2 roll(const Load& load, float seconds);

    float radius = 0;
    float peak_angle = 0;  // radians of slip at which it grips best, on a dry road
    float spin = 0;        // radians a second
    float slip = 0;        // over that at the peak
    float sliding = 0;     // metres a second, past the peak
};

}  // namespace malecon
