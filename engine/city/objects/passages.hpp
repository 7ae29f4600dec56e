#pragma once

#include "city/city.hpp"

namespace malecon {

/// Takes the roads' ground out of the buildings. Where a road passes through one, the building goes
/// on above it. One of which nothing is left keeps its place in the list, with no solids.
std::vector<Building> open_passages(const Roadworks& city, std::vector<Building> buildings);

}  // namespace malecon
