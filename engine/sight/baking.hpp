// A city's PVS, worked out cell by cell or all beforehand.
#pragma once

#include <functional>

#include "city/city.hpp"

namespace malecon {

/// The city's baked cell if it has one of this method and range, or else the same worked out now.
PvsCell pvs_cell(const City& city, Cell eye_cell, PvsMethod method, float range);

/// The eye cells that a car on the city's lanes can be in, row by row.
std::vector<Cell> road_cells(const City& city);

/// Bakes the road cells on all cores. `progress` hears of the share done, from one thread at a
/// time.
BakedPvs bake_roads(
    const City& city, PvsMethod method, float range,
    const std::function<void(float)>& progress = [](float) {});

}  // namespace malecon
