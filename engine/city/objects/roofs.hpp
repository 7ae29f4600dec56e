// The sizes of roofs, and of what stands on them.
#pragma once

#include <malecon/engine/city_plan.hpp>

namespace malecon {

/// Anticlockwise, and `margin` metres wider all round than it need be.
std::array<glm::vec2, 4> smallest_rectangle(Ring ring, float margin = 0);

/// A rectangle around a footprint.
struct RoofFrame {
    /// The smallest.
    explicit RoofFrame(const Polygon& footprint);
    /// The one that is turned to `facing`, in radians from east.
    RoofFrame(const Polygon& footprint, float facing);

    glm::vec2 along() const { return left_of(across); }
    float facing() const { return std::atan2(across.y, across.x); }

    glm::vec2 middle{};
    glm::vec2 across{};  // of unit length; in the smallest, the shorter way
    float half_width = 0;
    float half_length = 0;
    bool is_filled = false;  // nearly, by the footprint
};

/// Gives it a roof of that shape in place of the one that it has: as high as the map says, or else
/// as is likely at that `pitch`. If its height is known with the roof, the walls give way.
void put_roof(Solid& solid, RoofShape shape, float pitch);

/// Metres across a steeple or a minaret.
float tower_width_on(const Solid& solid);
/// The height of its highest point, with what stands on its roof.
float summit_of(const Solid& solid);

}  // namespace malecon
