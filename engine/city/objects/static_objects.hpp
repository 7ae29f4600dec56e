#pragma once

#include "city/city.hpp"

namespace malecon {

Catalogue list_static_objects(Townscape townscape);

/// Boxes that together hold every static object, as tightly as is cheap.
std::vector<PvsTarget> pvs_targets_of(const Catalogue& city);

Relief relief_of(const Catalogue& city);

}  // namespace malecon
