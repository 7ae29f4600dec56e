// Falling rain, and the drops on the windscreen that the wipers clear.
#pragma once

#include "render/light/lighting.hpp"

namespace malecon {

/// Where the cockpit's windscreen and wipers are, in metres forward, left and up in the car.
namespace windscreen {

constexpr glm::vec3 foot{0.95f, 0, 0.99f};  // the middle of its lower edge
constexpr float rake = -0.6f;               // radians forward
constexpr glm::vec2 pivots{0.62f, -0.12f};  // to the left of its foot, with the wheel on the left
constexpr float sweep = 1.9f;               // radians
constexpr float period = 1.5f;              // seconds, of which an hour has a whole number

/// Radians from their rest, in which they point away from the driver's door.
float wipers_at(const Picture& picture);

}  // namespace windscreen

class RainRenderer {
public:
    explicit RainRenderer(const City& city) : city_(city) {}

    /// Over the view of one screen, if it is raining. Returns the number of triangles.
    std::size_t draw(const Picture& picture, std::size_t screen, const Lighting& lighting,
                     int pixels_high) const;

private:
    const City& city_;
    Program streaks_{"rain.vert", "rain.frag"};
    Program drops_{"drops.vert", "drops.frag"};
};

}  // namespace malecon
