// The built-in cities.
#pragma once

#include <malecon/engine/city_plan.hpp>
#include <malecon/traffic/random.hpp>

namespace malecon {

constexpr int largest_grid_city = 590;  // blocks each way, which hold the largest fleet

/// A harbour city in the manner of Havana, about 3 by 2 km.
CityPlan bahia();
/// 18 by 18 km of coast and mountains, with a hill town, a motorway and a pass.
CityPlan sierra();
/// `blocks` by `blocks` built-up blocks, 100 m apart, with one lane each way between them.
CityPlan grid_city(int blocks);

/// Bare roads, like the demo of the thesis's chapter 3.
CityPlan thesis_city();

/// Roadways underground, with no way up.
CityPlan mine();

/// Paint for a wall under a southern sun.
Colour pastel(Random& random);

}  // namespace malecon
