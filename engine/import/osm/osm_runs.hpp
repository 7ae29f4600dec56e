// The ways that are to be roads, as runs of nodes: whole, in the direction of travel, and drawn
// once.
#pragma once

#include "city/roads/grades.hpp"
#include "osm_style.hpp"

namespace malecon {

struct Run {
    std::vector<OsmId> nodes;
    WayStyle style;
    Level level;
};

struct Runs {
    std::vector<Run> all;
    /// Nodes that lie on another and were replaced by it, as at 180 degrees east and west.
    std::unordered_map<OsmId, OsmId> merged;

    OsmId standing_for(OsmId node) const {
        const auto found = merged.find(node);
        return found == merged.end() ? node : found->second;
    }
};

Runs runs_of(const OsmData& data, DrivingSide side, Warnings& warnings);

}  // namespace malecon
