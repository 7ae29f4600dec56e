// The textures. Shaders paint the city's own.
#pragma once

#include <filesystem>

#include "gl.hpp"
#include "picture.hpp"
#include "render/models/bitmap.hpp"

namespace malecon {

/// Bays and storeys of each kind of facade, in layers as shaders/paint_facades.frag lays them out.
GlObject paint_facades(Quality quality);
/// The light that their windows give at night.
GlObject paint_lit_windows(Quality quality);
/// Noise that tiles, in one layer.
GlObject paint_grain(Quality quality);
GlObject texture_of(const Bitmap& image);

}  // namespace malecon
