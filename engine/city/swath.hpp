// A straight line on the ground with a margin round it, and what stands in that room.
#pragma once

#include "city.hpp"

namespace malecon {

struct Swath {
    glm::vec2 from;
    glm::vec2 to;
    float margin;

    Rect bounds() const { return Rect{glm::min(from, to), glm::max(from, to)}.grown(margin); }
    Swath grown(float metres) const { return {from, to, margin + metres}; }

    bool meets(glm::vec2 a, glm::vec2 b) const;
    /// Of a closed line's edges.
    template <class Outline>
    bool meets(const Outline& outline) const {
        bool does = false;
        for_each_edge(outline, [&](glm::vec2 a, glm::vec2 b) { does = does || meets(a, b); });
        return does;
    }
};

/// Up to head height: of buildings other than `own`, of props, and of the walls of bridges and
/// trenches.
bool is_clear_of_walls(const Catalogue& city, const Swath& swath, const Solid* own = nullptr);
bool is_clear_of_trees(const Townscape& city, const Swath& swath);
/// Whether no part of it is under water or steeper than `most_slope`.
bool is_firm_ground(const Streets& city, const Swath& swath, float most_slope);

/// Whether no lane on the ground comes within `margin_of(lane)` of it. A lane with no margin is
/// ignored, and none may be above `widest`.
template <class MarginOf>
bool is_clear_of_lanes(const Streets& city, const Swath& swath, float widest, MarginOf margin_of) {
    bool is_clear = true;
    city.lane_index.for_each_in(swath.grown(widest).bounds(), [&](std::uint32_t index) {
        const std::optional<float> margin = margin_of(city.network.lane(LaneId{index}));
        if (!is_clear || !margin) return;
        const Swath wider = swath.grown(*margin);
        if (!wider.bounds().overlaps(city.lane_index.rect(index))) return;
        const std::span<const LanePoint> points = city.network.points(LaneId{index});
        for (std::size_t i = 1; is_clear && i < points.size(); ++i)
            is_clear =
                !wider.meets(points[i - 1].pose.position, points[i].pose.position) ||
                std::abs(city.ground().rise_of(points[i].pose.position)) > traffic_height + 1;
    });
    return is_clear;
}

}  // namespace malecon
