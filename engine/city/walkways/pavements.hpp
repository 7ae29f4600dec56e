// The lines that people follow along the sides of the roads, and round the corners between them.
#pragma once

#include "clearance.hpp"
#include "sketch.hpp"

namespace malecon {

/// Metres beyond the edge of a road's lanes at which people would rather walk.
constexpr float usual_inset = 2.1f;

/// A side is in several runs where something blocks it. Where nothing else leads on, a run goes
/// straight over a driveway as a crossing.
std::vector<SketchedWay> pavements_of(const Clearance& clearance);

}  // namespace malecon
