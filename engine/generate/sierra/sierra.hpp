// The map of sierra, which its land, its roads and its houses all follow. The sea lies to the south
// and the mountains to the north.
#pragma once

#include <glm/trigonometric.hpp>

#include "generate/layout.hpp"

namespace malecon::hill_country {

constexpr float half_width = 9000;  // metres
constexpr float spur_x = -900;      // a ridge that runs down to a headland
constexpr float town_radius = 430;

float coast_y(float x);
/// Of a gorge that runs down to the sea.
float gorge_x(float y);
glm::vec2 town_middle();
float height_at(glm::vec2 place);

inline glm::vec2 way_at(float degrees) { return Pose{{}, glm::radians(degrees)}.forward(); }

/// The ground, the sea, and the woods, fields and beaches.
void add_land(CityPlan& plan, Random& random);

std::vector<Road> town_streets();
std::vector<Road> country_roads();

}  // namespace malecon::hill_country
