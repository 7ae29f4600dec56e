// A road of a plan has lanes of one width that run side by side. So strands are bundled into one
// for as far as they do, and any other is a road of its own. Each then lies where the file has it.
#pragma once

#include "strands.hpp"

namespace malecon::xodr {

struct Bundle {
    /// From left to right, as s runs.
    std::vector<std::size_t> firsts;  // the strands at its least s
    std::vector<std::size_t> lasts;
    malecon::Road road;  // as s runs, so it may have no forward lane; without its junctions
};

/// Of the strands that are outside junctions.
std::vector<Bundle> bundles_of(std::span<const Strand> strands, DrivingSide side,
                               Warnings& warnings);

/// With as few of its points as keep it within a centimetre or so (Douglas and Peucker).
Polyline simplified(const Polyline& line);

}  // namespace malecon::xodr
