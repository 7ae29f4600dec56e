// Turn restrictions to bans, by the rules of the wiki's "Relation:restriction".
#pragma once

#include "osm_runs.hpp"

namespace malecon {

/// Of each road of a plan, from its start to its end.
using RoadNodes = std::vector<std::span<const OsmId>>;

void add_bans(const OsmData& data, const Runs& runs, const RoadNodes& nodes, RoadPlan& plan,
              Warnings& warnings);

}  // namespace malecon
