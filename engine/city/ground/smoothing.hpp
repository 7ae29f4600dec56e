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

/// A limit on how far the middle one of three nodes is from the line between the others.
struct Bend {
    std::array<Heights::Node, 3> nodes;
    glm::vec3 weights;  // of their heights, in a sum that is 0 on that line
    float most;         // of that sum
};

/// Rounds off crests and dips that are sharper than that, also on the ways through junctions, and
/// keeps to some other `bends` as well.
void round_crests(const RoadPlan& plan, std::span<const Station> stations, std::vector<Bend> bends,
                  std::vector<float>& heights);

}  // namespace malecon
