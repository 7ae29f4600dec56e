#pragma once

#include <malecon/engine/city_plan.hpp>

namespace malecon {

/// What is wrong with a plan that comes from outside, if no city can safely be built from it.
std::optional<std::string> fault_in(const CityPlan& plan);

/// A plan that another program made, named if it was not. Throws InputError if it has a fault.
CityPlan checked(CityPlan plan);

/// Whether it is a number, and near enough to the origin for a float to keep its centimetres.
inline bool is_on_the_map(glm::vec3 point) { return glm::length(point) < 2 * widest_city; }

}  // namespace malecon
