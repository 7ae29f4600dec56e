#pragma once

#include <malecon/engine/city_plan.hpp>

namespace malecon {

/// Invents houses and gardens along the streets, wherever the plan has nothing, and says so in its
/// warnings and its credit.
void fill_blocks(CityPlan& plan);

}  // namespace malecon
