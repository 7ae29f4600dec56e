// Waters of which a map holds only some shores, since its edge cuts them.
#pragma once

#include "osm_data.hpp"

namespace malecon {

/// All that lies to the right of the coastlines, out to the horizon.
std::vector<Polygon> sea_of(const OsmData& data);

/// A river or a lake with such `fragments` of its outline, closed along the map's edge.
std::vector<Polygon> closed_along_edge(const OsmData& data, std::span<const Line> fragments);

}  // namespace malecon
