// What a building's tags say of its kind, its walls and its roof.
#pragma once

#include "osm_data.hpp"

namespace malecon {

/// All but its `height`. `footprint` is one of its polygons.
Mapped looks_of(const Tags& tags, const Polygon& footprint, Warnings& warnings);
/// Nothing if it is only "a building".
std::optional<BuildingKind> building_kind_of(const Tags& tags);

}  // namespace malecon
