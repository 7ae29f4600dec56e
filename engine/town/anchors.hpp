// A town names the things of its map by where they are and what they are like, and not by their
// numbers, which change from one download to the next.
#pragma once

#include "town.hpp"

namespace malecon {

std::size_t count_of(const CityPlan& plan, MapThing kind);
Anchor anchor_of(const CityPlan& plan, MapThing kind, std::size_t index);
/// The number of the thing that fits it best, if any fits.
std::optional<std::size_t> find_anchored(const CityPlan& plan, const Anchor& anchor);

/// The place on a line that is nearest to a point.
struct Foot {
    glm::vec2 place{};
    float gap = std::numeric_limits<float>::max();
    std::size_t edge = 0;  // from that point of the line to the next
    float heading = 0;
};

template <class Points>
Foot foot_on(const Points& line, glm::vec2 point) {
    Foot foot;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const glm::vec2 from = line[i];
        const glm::vec2 to = line[std::min(i + 1, line.size() - 1)];
        const glm::vec2 place = nearest_on_segment(from, to, point);
        if (const float gap = glm::distance(place, point);
            gap < foot.gap && (i == 0 || i + 1 < line.size()))
            foot = {place, gap, i, std::atan2(to.y - from.y, to.x - from.x)};
    }
    return foot;
}

/// The share of the way from `a` to `b` at which that line crosses the one from `c` to `d`.
std::optional<float> share_to_crossing(glm::vec2 a, glm::vec2 b, glm::vec2 c, glm::vec2 d);

}  // namespace malecon
