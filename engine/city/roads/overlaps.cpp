#include "overlaps.hpp"

#include <algorithm>
#include <map>

#include "streets.hpp"

namespace malecon {
namespace {

constexpr float lanes_apart = 2.8f;  // metres between two lanes' middles, for lorries to pass

/// One lane of a road, counted from the left as seen from the road's start.
struct Band {
    std::uint32_t road;
    int place;
    auto operator<=>(const Band&) const = default;
};

float metres_left_of_middle(const Road& road, int place) {
    return road.width() / 2 - (static_cast<float>(place) + 0.5f) * road.lane_width;
}

/// A lane among those of its direction.
struct Abreast {
    std::vector<LaneRule>* rules;  // null for a lane in the middle, which has no direction
    int count;
    int index;  // in `rules`

    Abreast(RoadPlan& plan, Band band) {
        Road& road = plan.roads[band.road];
        const int from_right = road.lane_count() - 1 - band.place;
        const int from_own_kerb = plan.side == DrivingSide::left ? band.place : from_right;
        const bool is_forward = from_own_kerb < road.lanes_forward;
        const int lane = is_forward ? from_own_kerb : road.lane_count() - 1 - from_own_kerb;
        count = is_forward ? road.lanes_forward : road.lanes_backward;
        index = plan.side == DrivingSide::left ? lane : count - 1 - lane;
        rules = is_forward ? &road.rules_forward : &road.rules_backward;
        if (lane >= count) rules = nullptr;
    }

    LaneUse use_of(int lane) const {
        if (rules == nullptr || lane < 0 || lane >= count) return LaneUse::closed;
        return rules->empty() ? LaneUse::any : (*rules)[lane].use;
    }
    bool is_open() const { return use_of(index) != LaneUse::closed; }
    /// The lanes for cars that would be left without it: none, if it lies between two of them.
    int others() const {
        if (use_of(index - 1) == LaneUse::any && use_of(index + 1) == LaneUse::any) return 0;
        int found = 0;
        for (int lane = 0; lane < count; ++lane)
            found += lane != index && use_of(lane) == LaneUse::any ? 1 : 0;
        return found;
    }
    /// The lane beside it takes over its arrows.
    void close() const {
        rules->resize(count);
        for (const int beside : {index - 1, index + 1})
            if (use_of(beside) == LaneUse::any && !(*rules)[beside].arrows.empty())
                (*rules)[beside].arrows.bits |= (*rules)[index].arrows.bits;
        (*rules)[index] = {LaneUse::closed};
    }
};

struct Piece {
    std::uint32_t road;
    glm::vec3 from;
    glm::vec3 to;
};

using Overlaps = std::map<std::pair<Band, Band>, float>;  // metres

/// Adds what overlaps at `point`, which stands for `metres` of `own`.
void add_overlaps(const RoadPlan& plan, const Piece& own, glm::vec3 point, float metres,
                  const Piece& other, Overlaps& overlaps) {
    constexpr float alongside = 0.99f;  // a cosine
    const glm::vec2 span = other.to - other.from;
    const float share = glm::dot(glm::vec2(point - other.from), span) / glm::dot(span, span);
    const float cosine =
        glm::dot(glm::normalize(glm::vec2(own.to - own.from)), glm::normalize(span));
    if (!(share >= 0 && share < 1) || std::abs(cosine) < alongside ||
        std::abs(std::lerp(other.from.z, other.to.z, share) - point.z) > traffic_height)
        return;
    const Road& ours = plan.roads[own.road];
    const Road& theirs = plan.roads[other.road];
    const float left = cross(glm::normalize(span), point - other.from);
    for (int i = 0; i < ours.lane_count(); ++i)
        for (int j = 0; j < theirs.lane_count(); ++j)
            if (std::abs(left + cosine * metres_left_of_middle(ours, i) -
                         metres_left_of_middle(theirs, j)) < lanes_apart)
                overlaps[{{own.road, i}, {other.road, j}}] += metres;
}

bool has_lanes_abreast(const Road& road) {
    return std::max(road.lanes_forward, road.lanes_backward) > 1;
}

/// The first of each pair is of a road with lanes abreast.
Overlaps find_overlaps(const RoadPlan& plan) {
    constexpr float stride = 5;  // metres
    std::vector<Piece> pieces;
    std::vector<Rect> bounds;
    Rect extent;
    for (std::uint32_t i = 0; i < plan.roads.size(); ++i) {
        const Road& road = plan.roads[i];
        for (std::size_t point = 1; point < road.centre.size(); ++point) {
            const Piece& piece =
                pieces.emplace_back(Piece{i, road.centre[point - 1], road.centre[point]});
            extent.add(bounds.emplace_back(
                bounds_of(std::array<glm::vec2, 2>{piece.from, piece.to}).grown(road.width() / 2)));
        }
    }
    const RectIndex index(Grid::covering(extent, 4 * grid_cell_size), std::move(bounds));

    Overlaps overlaps;
    for (const Piece& own : pieces) {
        const Road& road = plan.roads[own.road];
        if (!has_lanes_abreast(road)) continue;
        const float length = glm::distance(own.from, own.to);
        const float parts = std::ceil(length / stride);
        for (int i = 0; i < static_cast<int>(parts); ++i) {
            const glm::vec3 point =
                glm::mix(own.from, own.to, (static_cast<float>(i) + 0.5f) / parts);
            index.for_each_in(Rect::around(point, road.width() / 2), [&](std::uint32_t other) {
                if (pieces[other].road != own.road)
                    add_overlaps(plan, own, point, length / parts, pieces[other], overlaps);
            });
        }
    }
    return overlaps;
}

}  // namespace

std::size_t close_overlapping_lanes(RoadPlan& plan) {
    constexpr float at_a_fork = 45;  // metres for which any two lanes may overlap as they part
    constexpr float too_long = 110;
    if (plan.spells_out_turns() || std::ranges::none_of(plan.roads, has_lanes_abreast)) return 0;

    std::vector<std::pair<float, std::pair<Band, Band>>> worst_first;
    for (const auto& [bands, metres] : find_overlaps(plan))
        if (metres >
            std::clamp(length_of(plan.roads[bands.first.road].centre) / 2, at_a_fork, too_long))
            worst_first.emplace_back(metres, bands);
    std::ranges::sort(worst_first, std::greater());

    std::size_t closed = 0;
    for (const auto& [metres, bands] : worst_first) {
        const Abreast one(plan, bands.first);
        const Abreast other(plan, bands.second);
        if (!one.is_open() || !other.is_open()) continue;
        // The wider road gives up a lane. If neither is wider, both do, which leaves a median.
        const int most = std::max({one.others(), other.others(), 1});
        for (const Abreast& lane : {one, other})
            if (lane.others() == most) {
                lane.close();
                ++closed;
            }
    }
    return closed;
}

}  // namespace malecon
