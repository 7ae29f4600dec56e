// The brute-force twin of the PVS: sight lines cast against the buildings and the ground
// themselves. An audit samples, so it can find a fault but cannot prove that there is none.
#pragma once

#include <functional>

#include "sight_lines.hpp"

namespace malecon {

struct PvsAudit {
    std::size_t sight_lines = 0;
    std::size_t wrongly_hidden = 0;  // lines that reach an object, or a place for a car, left out
    std::size_t buildings_in_range = 0;
    std::size_t buildings_kept = 0;
    std::size_t buildings_reached = 0;

    void operator+=(const PvsAudit& other);
};

/// Holds `kept` against sight lines, up to `range` long, from eyes all over `cell`: also on its
/// very edges and at the limits of its heights.
PvsAudit audit_cell(const City& city, Cell cell, const PvsCell& kept, float range, int lines,
                    Random& random);

/// Audits a hundred cells on the roads, on all cores. `progress` hears of the share done, from one
/// thread at a time.
PvsAudit audit_roads(const City& city, PvsMethod method, float range, std::uint64_t seed,
                     const std::function<void(float)>& progress);

}  // namespace malecon
