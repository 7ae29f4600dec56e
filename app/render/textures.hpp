// The textures. Shaders paint the city's own.
#pragma once

#include <filesystem>

#include "gl.hpp"
#include "picture.hpp"

namespace malecon {

/// Bays and storeys of each kind of facade, in layers as shaders/paint_facades.frag lays them out.
GlObject paint_facades(Quality quality);
/// The light that their windows give at night.
GlObject paint_lit_windows(Quality quality);
/// Noise that tiles, in one layer.
GlObject paint_grain(Quality quality);
/// From a picture file; plain white for an empty path. Throws InputError.
GlObject load_texture(const std::filesystem::path& path);

}  // namespace malecon
