// Turns streets that are drawn across each other, as on paper, into a road graph.
#pragma once

#include <malecon/engine/city_plan.hpp>

#include <functional>

#include "city/region.hpp"

namespace malecon {

struct SketchedStreet {
    Line line;   // closed if its ends are the same point
    Road style;  // its lanes, class, limit and name
    /// Whether the stretch between two junctions whose middle is there is built. By default all
    /// are.
    std::function<bool(glm::vec2)> is_built_at{};
};

/// Puts a junction wherever two streets cross, and rubs out every dead end.
RoadPlan roads_from_sketch(std::span<const SketchedStreet> streets);

}  // namespace malecon
