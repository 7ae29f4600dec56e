#include "lane_layout.hpp"

#include <utility>

#include "circuits.hpp"
#include "curves.hpp"
#include "single_track.hpp"
#include "speeds.hpp"
#include "turns.hpp"

namespace malecon {
namespace {

Side side_of(float angle) {
    if (std::abs(angle) < straight_on) return Side::neither;
    return angle > 0 ? Side::left : Side::right;
}

struct LaneBuilder {
    const RoadPlan& plan;
    std::vector<Lane>& lanes;
    std::vector<LanePoint>& points;

    Pose start_of(std::size_t lane) const { return points[lanes[lane].first_point].pose; }
    Pose end_of(std::size_t lane) const {
        return points[lanes[lane].first_point + lanes[lane].point_count - 1].pose;
    }

    void add(Lane lane, const Polyline& line) {
        lane.first_point = static_cast<std::uint32_t>(points.size());
        lane.point_count = static_cast<std::uint32_t>(line.size());
        append_lane_points(line, points);
        lane.length = points.back().distance;
        lane.speed_limit = plan.roads[index_of(lane.road)].limit(lane.is_backward);
        lane.is_service = plan.roads[index_of(lane.road)].road_class == RoadClass::service;
        lane.bend_speed = set_safe_speeds(std::span(points).subspan(lane.first_point));
        lanes.push_back(lane);
    }

    Carriageway add_carriageway(RoadId id, const RoadSpan& span, bool forward) {
        const Road& road = plan.roads[index_of(id)];
        Carriageway way{.road = id,
                        .is_backward = !forward,
                        .from = forward ? road.from : road.to,
                        .to = forward ? road.to : road.from,
                        .length = span.end - span.start,
                        .first_lane = static_cast<std::uint32_t>(lanes.size())};
        if (way.length == 0) return way;

        Polyline centre = cut(road.centre, span.start, span.end);
        if (!forward) std::ranges::reverse(centre);
        way.lane_count = forward ? road.lanes_forward : road.lanes_backward;
        for (int i = 0; i < way.lane_count; ++i) {
            const float out = road.width() / 2 - (static_cast<float>(i) + 0.5f) * road.lane_width;
            const float left = plan.side == DrivingSide::left ? out : -out;
            add({.road = id,
                 .junction = way.to,
                 .is_backward = !forward,
                 .from_kerb = static_cast<std::uint8_t>(i),
                 .abreast = static_cast<std::uint8_t>(way.lane_count)},
                road.is_single_track ? single_track_lane(centre, left) : offset_left(centre, left));
        }
        way.start = start_of(way.first_lane);
        way.end = end_of(way.first_lane);
        return way;
    }

    Polyline path_of(const Turn& turn) const {
        const Lane& to = lanes[turn.to];
        const Road& onward = plan.roads[index_of(to.road)];
        const JunctionId at = lanes[turn.from].junction;
        const Junction& junction = plan.junctions[index_of(at)];
        if (junction.is_mini_roundabout && at == (to.is_backward ? onward.to : onward.from))
            return curve_round(end_of(turn.from), start_of(turn.to), junction.position, plan.side);
        return curve_between(end_of(turn.from), start_of(turn.to));
    }

    /// `turns` all leave one lane.
    void add_turns(std::span<const Turn> turns) {
        const std::uint32_t from = turns.front().from;
        lanes[from].first_exit = static_cast<LaneId>(lanes.size());
        lanes[from].exit_count = static_cast<std::uint16_t>(turns.size());
        float total = 0;
        for (const Turn& turn : turns) total += turn.weight;

        float so_far = 0;
        for (const Turn& turn : turns) {
            so_far += turn.weight;
            const Pose start = end_of(from);
            const Pose end = start_of(turn.to);
            add({.first_exit = LaneId{turn.to},
                 .exit_count = 1,
                 .last_draw = static_cast<std::uint16_t>(so_far / total * 0xffff),
                 .road = lanes[turn.to].road,
                 .junction = lanes[from].junction,
                 .is_turn = true,
                 .in_main_network = lanes[from].in_main_network && lanes[turn.to].in_main_network,
                 .is_for_buses = lanes[from].is_for_buses,
                 .is_backward = lanes[turn.to].is_backward,
                 .side = side_of(turn_between(start.heading, end.heading))},
                path_of(turn));
            if (turn.given != nullptr) {
                lanes.back().rank = turn.given->rank;
                lanes.back().signal = turn.given->signal;
                lanes.back().must_stop =
                    plan.roads[index_of(turn.given->from.road)].sign_at_end == Sign::stop;
            }
            float& first = points[lanes.back().first_point].pose.heading;
            float& last = points.back().pose.heading;
            first += turn_between(first, start.heading);
            last += turn_between(last, end.heading);
        }
    }
};

/// Circuits, of which number 0 is the main network.
std::vector<std::uint32_t> main_network_of(const RoadPlan& plan, std::span<const Lane> lanes,
                                           std::span<const float> lengths, std::vector<Edge> edges,
                                           const std::vector<std::uint32_t>& circuits) {
    constexpr double fair_share = 0.25;  // of the longest circuit's lanes that are on the map
    const auto is_beyond = [&](std::uint32_t lane) {
        return plan.roads[index_of(lanes[lane].road)].is_beyond_map;
    };
    if (std::erase_if(edges, [&](const Edge& edge) { return is_beyond(edge.to); }) == 0)
        return circuits;
    const std::vector<std::uint32_t> within = find_circuits(lengths, edges);
    const auto length_of_first = [&](const std::vector<std::uint32_t>& parts) {
        double metres = 0;
        for (std::uint32_t i = 0; i < lanes.size(); ++i)
            if (parts[i] == 0 && circuits[i] != no_circuit && !is_beyond(i)) metres += lengths[i];
        return metres;
    };
    return length_of_first(within) > fair_share * length_of_first(circuits) ? within : circuits;
}

/// Drops the turns into lanes that cannot be left, which whole carriageways do not reveal.
void keep_to_circuits(const RoadPlan& plan, std::span<Lane> road_lanes, std::vector<Turn>& turns) {
    std::vector<float> lengths(road_lanes.size());
    std::ranges::transform(road_lanes, lengths.begin(), to_metres, &Lane::length);
    std::vector<Edge> edges(turns.size());
    std::ranges::transform(turns, edges.begin(), [](const Turn& turn) {
        return Edge{turn.from, turn.to};
    });
    const std::vector<std::uint32_t> circuits = find_circuits(lengths, edges);
    std::erase_if(turns, [&](const Turn& turn) {
        return circuits[turn.from] == no_circuit || circuits[turn.from] != circuits[turn.to];
    });
    const std::vector<std::uint32_t> main =
        main_network_of(plan, road_lanes, lengths, edges, circuits);
    for (std::size_t i = 0; i < road_lanes.size(); ++i)
        road_lanes[i].in_main_network = main[i] == 0;
}

/// A bus lane leads where the nearest lane of cars does: straight on, into the next bus lane if
/// there is one, and round any corner on its own side.
std::vector<Turn> turns_of_bus_lanes(const LaneBuilder& builder, std::span<const Turn> turns) {
    const RoadPlan& plan = builder.plan;
    std::vector<Lane>& lanes = builder.lanes;
    const auto turns_from = [&](std::uint32_t lane) {
        return std::ranges::equal_range(turns, lane, {}, &Turn::from);
    };
    // Each with the lane of cars beside it.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> bus_lanes;
    for (std::uint32_t i = 0; i < lanes.size(); ++i) {
        const Lane& lane = lanes[i];
        if (plan.roads[index_of(lane.road)].rule(lane.is_backward, lane.from_kerb, plan.side).use !=
            LaneUse::buses)
            continue;
        if (lane.from_kerb + 1 < lane.abreast && !turns_from(i + 1).empty())
            bus_lanes.emplace_back(i, i + 1);
        else if (lane.from_kerb > 0 && !turns_from(i - 1).empty())
            bus_lanes.emplace_back(i, i - 1);
    }

    std::vector<Turn> added;
    for (const auto& [own, beside] : bus_lanes)
        for (Turn turn : turns_from(beside)) {
            const bool is_on_the_right = (own < beside) == (plan.side == DrivingSide::right);
            const auto crosses_the_road = [&, own = own](const Turn& some) {
                return side_of(turn_between(builder.end_of(own).heading,
                                            builder.start_of(some.to).heading)) ==
                       (is_on_the_right ? Side::left : Side::right);
            };
            if ((crosses_the_road(turn) &&
                 !std::ranges::all_of(turns_from(beside), crosses_the_road)) ||
                !is_drivable(builder.end_of(own), builder.start_of(turn.to)))
                continue;
            turn.from = own;
            added.push_back(turn);
            lanes[own].is_for_buses = true;
        }
    for (Turn& turn : added)
        for (const std::uint32_t next : {turn.to - 1, turn.to + 1})
            if (std::ranges::binary_search(bus_lanes, std::pair(next, turn.to)) &&
                lanes[next].is_for_buses &&
                is_drivable(builder.end_of(turn.from), builder.start_of(next))) {
                turn.to = next;
                break;
            }
    return added;
}

/// A bus lane is of use to buses only if it leads to streets that admit them.
void admit_buses_to_their_lanes(std::span<Lane> lanes) {
    for (bool has_grown = true; std::exchange(has_grown, false);)
        for (Lane& lane : lanes)
            for (std::size_t choice = 0;
                 lane.is_for_buses && !lane.admits_large && choice < lane.exit_count; ++choice)
                if (lanes[index_of(lane.exit(choice))].admits_large)
                    lane.admits_large = has_grown = true;
}

/// Buses and lorries keep to wide lanes and gentle turns, and among those to the ones in circuits.
void admit_large_vehicles(const RoadPlan& plan, std::span<Lane> lanes) {
    constexpr float narrowest = 3.05f;    // metres
    constexpr float slowest_bend = 3.3f;  // metres a second
    std::vector<float> lengths;
    std::vector<Edge> edges;
    const auto fits = [&](const Lane& lane) {
        const Road& road = plan.roads[index_of(lane.road)];
        const bool is_alley = road.is_single_track ||
                              (road.road_class >= RoadClass::residential && road.lane_count() == 1);
        return road.lane_width >= narrowest && !is_alley && lane.bend_speed >= slowest_bend;
    };
    for (std::uint32_t i = 0; i < lanes.size(); ++i) {
        lengths.push_back(lanes[i].metres());
        for (std::size_t choice = 0; choice < lanes[i].exit_count && fits(lanes[i]); ++choice)
            edges.push_back({i, static_cast<std::uint32_t>(lanes[i].exit(choice))});
    }
    const std::vector<std::uint32_t> circuits = find_circuits(lengths, edges);
    for (std::size_t i = 0; i < lanes.size(); ++i)
        lanes[i].admits_large = circuits[i] != no_circuit;
}

}  // namespace

void lay_out_lanes(const RoadPlan& plan, std::span<const RoadSpan> spans, std::vector<Lane>& lanes,
                   std::vector<LanePoint>& points) {
    LaneBuilder builder{plan, lanes, points};
    std::vector<Carriageway> carriageways;
    for (std::uint32_t i = 0; i < plan.roads.size(); ++i) {
        carriageways.push_back(builder.add_carriageway(RoadId{i}, spans[i], true));
        if (plan.roads[i].lanes_backward > 0)
            carriageways.push_back(builder.add_carriageway(RoadId{i}, spans[i], false));
    }

    std::vector<Turn> turns = find_turns(plan, spans, carriageways);
    std::erase_if(turns, [&](const Turn& turn) {
        return !is_drivable(builder.end_of(turn.from), builder.start_of(turn.to));
    });
    keep_to_circuits(plan, lanes, turns);
    std::ranges::copy(turns_of_bus_lanes(builder, turns), std::back_inserter(turns));
    for (auto first = turns.begin(); first != turns.end();) {
        const auto last = std::find_if(first, turns.end(),
                                       [&](const Turn& turn) { return turn.from != first->from; });
        builder.add_turns({first, last});
        first = last;
    }
    admit_large_vehicles(plan, lanes);
    admit_buses_to_their_lanes(lanes);
}

}  // namespace malecon
