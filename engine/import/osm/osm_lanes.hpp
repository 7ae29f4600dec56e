// A way's lanes, by the rules of the wiki's "Key:lanes", "Lanes" and "Key:turn".
#pragma once

#include "osm_data.hpp"

namespace malecon {

/// How a road's two directions end the keys of its way.
struct Directions {
    std::string_view forward;
    std::string_view backward;
    bool is_one_way;  // for cars
};

/// Sets the numbers of lanes of `road`, and their rules. A one-way road has `usual_lanes` unless
/// its tags say.
void read_lanes(const Tags& tags, const Directions& ways, int usual_lanes, DrivingSide side,
                Road& road, Warnings& warnings);

}  // namespace malecon
