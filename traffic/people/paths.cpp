// The lanes that people walk along.
#include <glm/geometric.hpp>
#include <malecon/traffic/road_network.hpp>

#include <numeric>
#include <ranges>

namespace malecon {
namespace {

constexpr Distance turn_length = 1;

void add_path_lane(const Path& path, RoadId id, bool is_backward, std::vector<Lane>& lanes,
                   LanePoints& points) {
    const std::size_t last = path.line.size() - 1;
    Lane& lane = lanes.emplace_back(Lane{.first_point = static_cast<std::uint32_t>(points.size()),
                                         .point_count = static_cast<std::uint32_t>(last + 1),
                                         .road = id,
                                         .junction = is_backward ? path.from : path.to,
                                         .has_stay = path.stay > 0,
                                         .is_doorway = path.is_doorway,
                                         .flow = path.crowd,
                                         .speed_limit = 1,
                                         .is_backward = is_backward});
    const auto at = [&](std::size_t i) { return path.line[is_backward ? last - i : i]; };
    for (std::size_t i = 0; i <= last; ++i) {
        const std::size_t piece = std::min(i, last - 1);
        const glm::vec2 way = at(piece + 1) - at(piece);
        points.push_back({{at(i), std::atan2(way.y, way.x)}, lane.length});
        const bool is_stay = lane.has_stay && piece == (is_backward ? 0 : last - 1);
        if (piece == i)
            lane.length +=
                std::max(to_distance(is_stay ? path.stay : glm::length(way)), Distance{1});
    }
}

}  // namespace

RoadNetwork RoadNetwork::of_paths(std::vector<Junction> junctions, std::span<const Path> paths) {
    RoadNetwork network;
    network.plan_.junctions = std::move(junctions);
    std::vector<Lane>& lanes = network.lanes_;
    const std::size_t path_lanes = 2 * paths.size();

    std::vector<std::pair<std::size_t, LaneId>> starts;
    std::size_t point_count = 2 * network.plan_.junctions.size();
    for (const Path& path : paths) {
        for (const JunctionId start : {path.from, path.to})
            starts.emplace_back(index_of(start), static_cast<LaneId>(starts.size()));
        point_count += 2 * path.line.size();
    }
    const LaneLists leaving(network.plan_.junctions.size(), [&](const LaneLists::Add& add) {
        for (const auto& [junction, lane] : starts | std::views::reverse) add(junction, lane);
    });
    std::size_t lane_count = path_lanes;
    for (const Path& path : paths)
        for (const JunctionId end : {path.from, path.to})
            lane_count += std::max<std::size_t>(leaving.of(index_of(end)).size() - 1, 1);
    lanes.reserve(lane_count);
    network.is_shaped_.assign(lane_count / lanes_shaped_at_once + 1, 1);
    network.points_.reserve(point_count);

    double people = 0;
    for (std::uint32_t i = 0; i < path_lanes; ++i) {
        add_path_lane(paths[i / 2], RoadId{i / 2}, i % 2 == 1, lanes, network.points_);
        network.cumulative_cars_.push_back(people += paths[i / 2].crowd * lanes.back().metres());
    }
    // All the turns at a junction share two points.
    const auto first_junction_point = static_cast<std::uint32_t>(network.points_.size());
    for (const Junction& junction : network.plan_.junctions)
        for (const Distance distance : {Distance{0}, turn_length})
            network.points_.push_back({{junction.position}, distance});

    std::vector<LaneId> onward;
    std::vector<float> weights;
    for (std::uint32_t i = 0; i < path_lanes; ++i) {
        const JunctionId junction = lanes[i].junction;
        const std::span<const LaneId> all = leaving.of(index_of(junction));
        onward.assign(all.begin(), all.end());
        if (onward.size() > 1) std::erase(onward, LaneId{i ^ 1U});  // the way back
        weights.clear();
        for (const LaneId to : onward) {
            const float straightness = std::cos(network.points(to).front().pose.heading -
                                                network.points(LaneId{i}).back().pose.heading);
            weights.push_back(paths[index_of(to) / 2].appeal * (1.5f + straightness));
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
                 .first_point = first_junction_point + 2 * static_cast<std::uint32_t>(junction),
                 .point_count = 2,
                 .road = network.lane(onward[choice]).road,
                 .junction = junction,
                 .is_turn = true});
        network.traffic_metres_ += lanes[i].metres();
    }
    network.index_lanes();
    network.index_cars();
    return network;
}

bool RoadNetwork::is_stay(LanePlace place) const {
    const Lane& own = lane(place.lane);
    if (!own.has_stay) return false;
    return own.is_backward ? place.offset < point(own.first_point + 1).distance
                           : place.offset >= point(own.first_point + own.point_count - 2).distance;
}

}  // namespace malecon
