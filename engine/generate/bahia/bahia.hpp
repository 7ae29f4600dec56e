// The map of bahia, which its streets and its buildings both follow. The sea lies to the north and
// the harbour to the east.
#pragma once

#include "generate/layout.hpp"

namespace malecon {

enum class District : std::uint8_t {
    vedado,  // the west: a wide grid with avenues, gardens and towers
    centro,  // the middle: terraces
    vieja,   // the east: the old town
};

constexpr glm::vec2 bahia_roundabout{-900, 60};
constexpr float bahia_roundabout_radius = 34;

District district_at(glm::vec2 place);
/// The centre line of the sea-front boulevard, with the sea on its left.
Line bahia_sea_front();
/// Metres from a street's kerb to the walls.
float bahia_setback(const Road& road);

RoadPlan bahia_streets();
/// Builds on a block, or makes it a square or a park.
void develop_block(CityPlan& plan, const Polygon& block, Random& random);

/// The sea, and the roads that cross it. They come last, since they enclose no blocks.
void add_harbour(CityPlan& plan, Random& random);

}  // namespace malecon
