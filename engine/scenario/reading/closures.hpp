// Release 0.1 heeded fewer of a map's rules, so a scenario that was written for it may use a road
// that is now closed. Such a scenario, which has no `format`, gets the roads as they were then.
#pragma once

#include <malecon/engine/city_plan.hpp>

#include "base/toml_file.hpp"

namespace malecon {

/// Opens every lane of `plan`, with a warning, if a place in `scenario` is on a closed one.
void lift_closures_if_needed(const Keys& scenario, CityPlan& plan);

}  // namespace malecon
