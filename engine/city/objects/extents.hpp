// The room that things take. Their bounds are worked out from these, and their meshes keep within
// them.
#pragma once

#include "city/city.hpp"

namespace malecon {

// Metres from the ground. Layers lie far enough apart that they never flicker.
constexpr float lintel_level = -1;  // down to which a trench's rim reaches
constexpr float root_level = -0.6f;
constexpr float soil_level = -0.12f;
constexpr float water_level = -0.09f;
constexpr float park_level = -0.06f;
constexpr float square_level = -0.03f;
constexpr float footway_level = -0.015f;
constexpr float road_level = 0;
constexpr float paint_level = 0.015f;
constexpr float pavement_level = 0.13f;

/// Metres by which a building's cornice may stand out from its footprint.
constexpr float cornice_depth = 0.35f;

constexpr float widest_crown = 0.42f;  // its radius, over the tree's height

Box bounds_of(std::span<const Facet> facets);
Box bounds_of(const Streets& city, const Tree& tree);
/// Metres from the middle of its tunnel to the wall.
float half_width_at(const Streets& city, const Fitting& fitting);
Box bounds_of(const Streets& city, const Fitting& fitting);

}  // namespace malecon
