// The textures, which shaders paint when the renderer starts.
#pragma once

#include "gl.hpp"

namespace malecon {

/// Bays and storeys of each kind of facade, in layers as shaders/paint_facades.frag lays them out.
GlObject paint_facades();
/// Noise that tiles, in one layer.
GlObject paint_grain();

}  // namespace malecon
