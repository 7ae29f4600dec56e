#pragma once

#include "city/city.hpp"

namespace malecon {

/// Prisms that lie `occluder_margin` inside the buildings. Buildings that touch are merged first,
/// up to the height of the lower, so that a terrace hides as one wall.
std::vector<Prism> fuse_occluders(const Townscape& city);

/// The solids that can occlude, as they are.
std::vector<Prism> plain_prisms(const Townscape& city);

}  // namespace malecon
