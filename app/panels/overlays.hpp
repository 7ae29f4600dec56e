// What is written over the picture.
#pragma once

#include <malecon/engine/city.hpp>

namespace malecon {

/// Whose map it is, in the bottom right corner.
void show_credit(const City& city);
void show_speed(float metres_a_second);
void show_help();

}  // namespace malecon
