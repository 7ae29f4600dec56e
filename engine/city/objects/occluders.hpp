#pragma once

#include "city/city.hpp"

namespace malecon {

/// The solids that can occlude. Their occluders lie `occluder_margin` inside them. Those that touch
/// are merged first, up to the height of the lower, so that a terrace hides as one wall.
Blocks blocks_of(const Townscape& city);

}  // namespace malecon
