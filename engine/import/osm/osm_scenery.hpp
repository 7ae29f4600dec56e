// Trees, shops, walls, rails and seats.
#pragma once

#include "osm_data.hpp"

namespace malecon {

/// Whether a node with those tags is one of them.
bool is_scenery(const Tags& tags);
void add_scenery(const OsmData& data, CityPlan& plan, Warnings& warnings);

}  // namespace malecon
