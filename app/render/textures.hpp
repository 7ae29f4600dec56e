// The textures. Shaders paint the city's own.
#pragma once

#include "gl.hpp"
#include "picture.hpp"
#include "render/models/bitmap.hpp"

namespace malecon {

/// Whether shaders dither in place of filtering, as shaders/surface.glsl describes.
bool is_dithered(Quality quality);

/// For a shader's `paint_layers`.
struct PaintLayers {
    GLenum kind = GL_TEXTURE_2D_ARRAY;
    GlObject texture = GlObject::texture();
    GlObject buffer = GlObject::buffer();  // if it is a buffer's texture
};

/// In the `layers` that meshes name, as shaders/paint_facades.frag describes.
PaintLayers paint_facades(const Style& style, Quality quality);
/// Noise that tiles, in one layer.
PaintLayers paint_grain(Quality quality);
GlObject texture_of(const Bitmap& image);

}  // namespace malecon
