#pragma once

#include <malecon/engine/city.hpp>

namespace malecon {

/// Takes the roads' ground out of the buildings. Where a road passes through one, the building goes
/// on above it. Needs the city's network and slabs, and their indices.
void open_passages(City& city);

}  // namespace malecon
