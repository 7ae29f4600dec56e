// Two ways to smooth the heights of the roads' stations. Heights are by node.
#pragma once

#include "city/roads/stations.hpp"

namespace malecon {

/// Like a taut string that springs draw toward `wishes`. `reach(station)` is the distance over
/// which it evens them out there, in metres: the longer, the straighter.
std::vector<float> evened(const RoadPlan& plan, std::span<const Station> stations,
                          std::vector<float> wishes,
                          const std::function<float(const Station&)>& reach);

/// Metres a second squared, up or down, that a crest or a dip may give a car at the limit.
constexpr float hardest_heave = 2.5f;

/// Rounds off crests and dips that are sharper than that, also on the ways through junctions.
void round_crests(const RoadPlan& plan, std::span<const Station> stations,
                  std::vector<float>& heights);

}  // namespace malecon
