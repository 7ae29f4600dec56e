// Draws the land from the range out to the horizon, behind what is there already.
#pragma once

#include "gl.hpp"
#include "mesh/far_land.hpp"
#include "picture.hpp"

namespace malecon {

class FarLandRenderer {
public:
    FarLandRenderer(const City& city, Quality quality);

    /// With the program in use, from front to back. Returns the number of triangles.
    std::size_t draw(const Program& program, const View& view, float horizon) const;

private:
    class Walk;

    int side_;      // of a square, in steps between vertices
    FarLand land_;  // without its pictures, which are in the textures
    GlObject heights_ = GlObject::texture();
    GlObject colours_ = GlObject::texture();
    GlObject normals_ = GlObject::texture();
    GlObject layout_ = GlObject::vertex_array();
    GlObject vertices_ = GlObject::buffer();
    GlObject indices_ = GlObject::buffer();
};

}  // namespace malecon
