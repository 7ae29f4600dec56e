// Whether a crest hides one car from where the eyes really are. The PVS must allow for any eye in a
// cell and for the tallest vehicle, and over gentle hills that leaves it little to hide.
#pragma once

#include "city/city.hpp"

namespace malecon {

/// The height of its highest point.
float roof_of(const Car& car);

/// True proves that the ground hides all of `car` from an eye anywhere between `before`
/// and `now`.
bool is_behind_crest(const City& city, glm::vec3 before, glm::vec3 now, const Car& car);

}  // namespace malecon
