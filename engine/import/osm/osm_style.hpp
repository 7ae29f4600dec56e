// What a way's tags say of the road: its class, lanes, limits and rules.
#pragma once

#include "osm_data.hpp"

namespace malecon {

struct WayStyle {
    Road road;         // without its place
    float activity;    // of the junctions that it meets
    bool is_reversed;  // the road runs against the way
};

/// Whether the tags are those of a way for motor vehicles, whoever may use it.
bool is_road(const Tags& tags);
/// Of a way that is a road.
WayStyle style_of(const Tags& tags, DrivingSide side, Warnings& warnings);

}  // namespace malecon
