// The map's own ways for people: its footways, steps and crossings.
#pragma once

#include "city/city.hpp"

namespace malecon {

constexpr float longest_footway_piece = 16;  // metres

/// Keeps the pieces that lie near a street and out of any trench, and puts each crossing on its
/// road.
void lay_footways(Townscape& city, std::span<const Footway> footways,
                  std::span<const FootCrossing> crossings);

std::span<const RoadCrossing> crossings_on(const Townscape& city, RoadId road);
/// Whether it is so far from both junctions that it is a crossing of its own.
bool is_mid_block(const Streets& city, const RoadCrossing& crossing);

}  // namespace malecon
