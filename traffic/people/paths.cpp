// The lanes that people walk along.
#include <glm/geometric.hpp>
#include <malecon/traffic/road_network.hpp>

#include <numeric>

namespace malecon {
namespace {

constexpr Distance turn_length = 1;

void add_path_lane(const Road& road, RoadId id, bool is_backward, float density,
                   std::vector<Lane>& lanes, std::vector<LanePoint>& points) {
    Lane& lane =
        lanes.emplace_back(Lane{.first_point = static_cast<std::uint32_t>(points.size()),
                                .point_count = static_cast<std::uint32_t>(road.centre.size()),
                                .road = id,
                                .junction = is_backward ? road.from : road.to,
                                .flow = density,
                                .speed_limit = 1,
                                .is_backward = is_backward});
    const auto at = [&](std::size_t i) {
        return road.centre[is_backward ? road.centre.size() - 1 - i : i];
    };
    for (std::size_t i = 0; i < road.centre.size(); ++i) {
        const std::size_t piece = std::min(i, road.centre.size() - 2);
        const glm::vec2 way = at(piece + 1) - at(piece);
        points.push_back({{at(i), std::atan2(way.y, way.x)}, lane.length});
        if (piece == i) lane.length += std::max(to_distance(glm::length(way)), Distance{1});
    }
}

}  // namespace

RoadNetwork RoadNetwork::of_paths(RoadPlan plan, std::span<const float> appeal,
                                  std::span<const float> crowds) {
    constexpr float turning_back = 0.01f;  // against going on
    RoadNetwork paths;
    paths.plan_ = std::move(plan);
    std::vector<Lane>& lanes = paths.lanes_;
    std::vector<std::pair<std::size_t, LaneId>> starts;
    double people = 0;
    for (std::uint32_t i = 0; i < paths.plan_.roads.size(); ++i)
        for (const bool is_backward : {false, true}) {
            const Road& road = paths.plan_.roads[i];
            starts.emplace_back(index_of(is_backward ? road.to : road.from),
                                static_cast<LaneId>(lanes.size()));
            add_path_lane(road, RoadId{i}, is_backward, crowds[i], lanes, paths.points_);
            paths.cumulative_cars_.push_back(people += crowds[i] * lanes.back().metres());
        }

    // All the turns at a junction share two points.
    const auto first_junction_point = static_cast<std::uint32_t>(paths.points_.size());
    for (const Junction& junction : paths.plan_.junctions)
        for (const Distance distance : {Distance{0}, turn_length})
            paths.points_.push_back({{junction.position}, distance});

    const std::size_t path_lanes = lanes.size();
    const LaneLists leaving(paths.plan_.junctions.size(), std::move(starts));
    std::vector<float> weights;
    for (std::uint32_t i = 0; i < path_lanes; ++i) {
        const Lane from = lanes[i];
        const std::span<const LaneId> onward = leaving.of(index_of(from.junction));
        weights.clear();
        for (const LaneId to : onward) {
            const float straightness = std::cos(paths.points(to).front().pose.heading -
                                                paths.points(LaneId{i}).back().pose.heading);
            weights.push_back(paths.lane(to).road == from.road
                                  ? turning_back
                                  : appeal[index_of(paths.lane(to).road)] * (1.5f + straightness));
        }
        std::partial_sum(weights.begin(), weights.end(), weights.begin());
        lanes[i].first_exit = static_cast<LaneId>(lanes.size());
        lanes[i].exit_count = static_cast<std::uint16_t>(onward.size());
        for (std::size_t choice = 0; choice < onward.size(); ++choice)
            lanes.push_back(
                {.length = turn_length,
                 .first_exit = onward[choice],
                 .exit_count = 1,
                 .last_draw = static_cast<std::uint16_t>(weights[choice] / weights.back() * 0xffff),
                 .first_point =
                     first_junction_point + 2 * static_cast<std::uint32_t>(from.junction),
                 .point_count = 2,
                 .road = paths.lane(onward[choice]).road,
                 .junction = from.junction,
                 .is_turn = true});
    }
    paths.index_lanes();
    return paths;
}

}  // namespace malecon
