#include <malecon/traffic/ways.hpp>

#include <queue>
#include <unordered_map>

#include "circuits.hpp"

namespace malecon {
namespace {

constexpr float last_resort = 300;  // seconds

/// Too tight for a real car to keep to, or too narrow, or off the map.
bool is_awkward(const RoadNetwork& network, LaneId id) {
    constexpr float slowest_bend = 3.45f;  // metres a second, which is a radius of 4 m
    constexpr float narrowest = 3;         // metres; a nose that turns into less passes the kerb
    const Lane& lane = network.lane(id);
    const Road& road = network.road(lane.road);
    return road.road_class == RoadClass::service || road.is_single_track || road.is_beyond_map ||
           (lane.side != Side::neither && road.lane_width < narrowest) ||
           std::ranges::min(network.points(id), {}, &LanePoint::safe_speed).safe_speed <
               slowest_bend;
}

float seconds_on(const RoadNetwork& network, LaneId id, float awkwardness) {
    constexpr float giving_way = 5;  // seconds, for each rank
    constexpr float stopping = 4;
    const Lane& lane = network.lane(id);
    float seconds = lane.metres() / std::min(lane.speed_limit, lane.bend_speed);
    if (const Signal& signal = lane.signal; signal.exists()) {
        const float red = to_seconds(signal.cycle - std::min(signal.green, signal.cycle));
        constexpr float with_its_queue = 3;  // times the wait at an empty stop line
        seconds += with_its_queue * red * red / (2 * to_seconds(signal.cycle));
    }
    if (lane.is_turn)
        seconds += giving_way * static_cast<float>(index_of(Rank::major) - index_of(lane.rank));
    return seconds + (lane.must_stop ? stopping : 0) + (is_awkward(network, id) ? awkwardness : 0);
}

}  // namespace

std::vector<LaneId> find_way(const RoadNetwork& network, const WayRequest& request) {
    constexpr float sidestep = 3;           // seconds
    constexpr float room_to_sidestep = 35;  // metres
    using Arrival =
        std::tuple<float, LaneId, LaneId, Trail, float>;  // when, to where, from where, how far
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> open;
    std::unordered_map<LaneId, LaneId> came_from;
    const auto fits = [&](LaneId id) {
        return network.lane(id).carries_traffic() &&
               (!request.is_large || network.lane(id).admits_large);
    };
    for (open.emplace(0, request.from, request.from, request.trail, 0); !open.empty();) {
        const auto [seconds, id, before, trail, metres] = open.top();
        open.pop();
        if (!came_from.emplace(id, before).second) continue;
        const Lane& lane = network.lane(id);
        if (!lane.is_turn && request.is_goal(id, seconds, metres)) {
            std::vector<LaneId> way{id};
            for (LaneId at = id; at != request.from; at = came_from[at])
                if (network.lane(came_from[at]).is_turn != network.lane(at).is_turn)
                    way.push_back(came_from[at]);
            std::ranges::reverse(way);
            return way;
        }
        const float later = seconds + seconds_on(network, id, request.awkwardness) +
                            (request.delay ? request.delay(id) : 0);
        for (std::size_t choice = 0; choice < lane.exit_count; ++choice) {
            const LaneId exit = lane.exit(choice);
            if (lane.is_turn)
                open.emplace(later, exit, id, network.trail_after(trail, id),
                             metres + lane.metres());
            else if (network.may_take(trail, exit))
                open.emplace(later + (exit == request.shunned || !fits(exit) ? last_resort : 0),
                             exit, id, trail, metres + lane.metres());
        }
        for (const int side : {-1, 1})
            if (const auto other = static_cast<LaneId>(index_of(id) + side);
                !lane.is_turn && lane.from_kerb + side >= 0 &&
                lane.from_kerb + side < lane.abreast && fits(other))
                open.emplace(seconds + (lane.metres() < room_to_sidestep ? last_resort : sidestep),
                             other, id, trail, metres);
    }
    return {};
}

std::vector<LaneId> way_to(const RoadNetwork& network, LaneId from, RoadId goal) {
    return find_way(network, {from, [&](LaneId lane, float, float) {
                                  return network.lane(lane).road == goal;
                              }});
}

std::vector<bool> easy_lanes_of(const RoadNetwork& network) {
    std::vector<float> lengths;
    std::vector<Edge> edges;
    for (std::uint32_t i = 0; i < network.lanes().size(); ++i) {
        const Lane& lane = network.lane(LaneId{i});
        lengths.push_back(lane.metres());
        if (!lane.in_main_network || is_awkward(network, LaneId{i})) continue;
        for (std::size_t choice = 0; choice < lane.exit_count; ++choice)
            edges.push_back({i, static_cast<std::uint32_t>(lane.exit(choice))});
    }
    const std::vector<std::uint32_t> circuits = find_circuits(lengths, edges);
    const bool has_circuit = std::ranges::count(circuits, 0) > 0;
    std::vector<bool> is_easy;
    for (std::size_t i = 0; i < circuits.size(); ++i)
        is_easy.push_back(has_circuit ? circuits[i] == 0 : network.lanes()[i].in_main_network);
    return is_easy;
}

}  // namespace malecon
