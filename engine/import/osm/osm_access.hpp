// Who may use a way or pass a barrier, by the rules of the wiki's Key:access.
#pragma once

#include "osm_data.hpp"

namespace malecon {

/// From one value, or a list such as "delivery;destination". Nothing for an empty one.
std::optional<LaneUse> use_by(std::string_view value);

/// Of a way in one direction, which is ":forward" or ":backward". The most specific tag decides.
LaneUse use_of_way(const Tags& tags, std::string_view direction);

/// Whether a way is barred to the public altogether, and so no part of the streets.
bool is_private(const Tags& tags);

bool is_tunnel(const Tags& tags);
/// Such as the aisles of a car park, which are no part of them either.
bool is_indoors(const Tags& tags);

/// Whether a node is a barrier that a car cannot pass.
bool bars_cars(const Tags& node);

}  // namespace malecon
