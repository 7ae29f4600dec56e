// Walkways as lines that are yet to be joined. They meet where they share an end, and where one is
// cut for another.
#pragma once

#include <malecon/traffic/people.hpp>

#include "city/city.hpp"

namespace malecon {

struct SketchedWay {
    Polyline line;  // its heights are from the ground
    PathKind kind = PathKind::pavement;
    float crowd = 1;  // against a side street's pavement
};

/// A point on a way at which another may join it. These lie a metre or so apart.
struct Joint {
    std::uint32_t way;
    std::uint32_t piece;
    float share;  // of the piece; never 1, but for the last
    glm::vec3 point;
};

/// A way that begins or ends on others.
struct Branch {
    SketchedWay way;
    std::array<std::optional<Joint>, 2> joints{};
};

class WalkwaySketch {
public:
    WalkwaySketch(const Grid& grid, std::vector<SketchedWay> trunks);

    const SketchedWay& way(std::uint32_t number) const { return ways_[number]; }
    /// On the trunks that are no crossings, and are numbered below `limit`.
    std::optional<Joint> nearest(glm::vec2 place, float within, std::size_t limit = ~0U) const;
    void add(Branch branch);

    /// The ways as they are once cut.
    std::vector<SketchedWay> take_ways();

private:
    std::vector<SketchedWay> ways_;
    RectIndex trunk_index_;
    std::vector<Joint> cuts_;
};

}  // namespace malecon
