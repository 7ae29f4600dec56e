// The textures. Shaders paint the city's own.
#pragma once

#include <filesystem>

#include "gl.hpp"
#include "picture.hpp"
#include "render/models/bitmap.hpp"

namespace malecon {

/// In the `layers` that meshes name, as shaders/paint_facades.frag describes.
GlObject paint_facades(const Style& style, Quality quality);
/// Noise that tiles, in one layer.
GlObject paint_grain(Quality quality);
GlObject texture_of(const Bitmap& image);

}  // namespace malecon
