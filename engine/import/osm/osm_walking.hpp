// What a map says for people on foot and on bicycles, and of parking.
#pragma once

#include "osm_data.hpp"

namespace malecon {

/// Whether it is on a bridge, in a tunnel or indoors.
bool is_off_the_ground(const Tags& tags);
/// On the right of the way as it is drawn, and on the left.
std::array<Kerbside, 2> kerbsides_of(const Tags& tags);
std::optional<Attraction::Kind> attraction_of(const Tags& tags);
/// Adds the footways, the crossings and the attractions.
void add_walking(const OsmData& data, CityPlan& plan, Warnings& warnings);

}  // namespace malecon
