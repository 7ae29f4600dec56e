#pragma once

#include <malecon/culling/height_field.hpp>

namespace malecon {

/// Gives each sample that is not a number a height that goes on smoothly from those around it.
/// One at least must have a height.
void fill_voids(HeightField& field);

}  // namespace malecon
