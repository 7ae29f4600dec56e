// The far land and the sky. They are drawn last, behind what is there, so they also show through
// whatever is fading out toward the range.
#pragma once

#include "far_land_renderer.hpp"
#include "render/light/lighting.hpp"

namespace malecon {

class Backdrop {
public:
    /// Hills are drawn to `horizon` metres.
    Backdrop(const City& city, Quality quality, float horizon);

    /// For one of the picture's views. Returns the number of triangles.
    std::size_t draw(const Picture& picture, std::size_t view, const Lighting& lighting) const;

private:
    float horizon_;
    std::optional<FarLandRenderer> far_land_;  // among hills
    Program land_{"far_land.vert", "far_land.frag"};
    Program sky_{"sky.vert", "tinted.frag"};
};

}  // namespace malecon
