// The far land, the clouds and the sky. They are drawn last, behind what is there, so they also
// show through whatever is fading out toward the range.
#pragma once

#include "far_land_renderer.hpp"
#include "render/light/lighting.hpp"

namespace malecon {

class Backdrop {
public:
    Backdrop(const City& city, Quality quality);

    /// For one of the picture's views. Returns the number of triangles.
    std::size_t draw(const Picture& picture, std::size_t view, const Lighting& lighting) const;

private:
    std::optional<FarLandRenderer> far_land_;  // among hills
    Program land_{"far_land.vert", "far_land.frag"};
    Program clouds_{"clouds.vert", "tinted.frag"};
    Program sky_{"sky.vert", "tinted.frag"};
};

}  // namespace malecon
