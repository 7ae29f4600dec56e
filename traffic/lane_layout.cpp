#include "lane_layout.hpp"

#include <malecon/traffic/memory.hpp>
#include <tbb/parallel_for.h>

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

/// Lanes, and any points that they keep.
struct Batch {
    std::vector<Lane> lanes;
    std::vector<LanePoint> points;
};

struct LaneBuilder {
    const RoadPlan& plan;
    std::vector<Lane>& lanes;
    LanePoints& points;

    Pose start_of(std::size_t lane) const { return points[lanes[lane].first_point].pose; }
    Pose end_of(std::size_t lane) const {
        return points[lanes[lane].first_point + lanes[lane].point_count - 1].pose;
    }

    /// Calls `make(i, batch)` for each number up to `count`, on all cores, and appends what those
    /// make in order.
    template <class Make>
    void add_all(std::size_t count, Make make) {
        constexpr std::size_t batch_size = 512;
        std::array<Batch, 32> batches;
        for (std::size_t start = 0; start < count; start += batches.size() * batch_size) {
            tbb::parallel_for(std::size_t{0}, batches.size(), [&](std::size_t which) {
                Batch batch = std::move(batches[which]);  // so that cores share no cache line
                const std::size_t first = start + which * batch_size;
                for (std::size_t i = first; i < std::min(first + batch_size, count); ++i)
                    make(i, batch);
                batches[which] = std::move(batch);
            });
            for (Batch& batch : batches) {
                lanes.insert(lanes.end(), batch.lanes.begin(), batch.lanes.end());
                points.insert(points.end(), batch.points.begin(), batch.points.end());
                batch.lanes.clear();
                batch.points.clear();
            }
        }
        std::uint32_t point_count = 0;
        for (Lane& lane : lanes)
            lane.first_point = std::exchange(point_count, point_count + lane.point_count);
        points.resize(point_count);
    }

    /// Of a lane whose points are the last of the batch, from `first` on.
    void add(Lane lane, std::size_t first, Batch& batch) const {
        lane.point_count = static_cast<std::uint32_t>(batch.points.size() - first);
        lane.length = batch.points.back().distance;
        lane.speed_limit = plan.roads[index_of(lane.road)].limit(lane.is_backward);
        lane.is_service = plan.roads[index_of(lane.road)].road_class == RoadClass::service;
        batch.lanes.push_back(lane);
    }

    void add_lanes(const Carriageway& way, const RoadSpan& span, Batch& batch) const {
        if (way.lane_count == 0) return;
        const Road& road = plan.roads[index_of(way.road)];
        Polyline centre = cut(road.centre, span.start, span.end);
        if (way.is_backward) std::ranges::reverse(centre);
        for (int i = 0; i < way.lane_count; ++i) {
            const float out = road.width() / 2 - (static_cast<float>(i) + 0.5f) * road.lane_width;
            const float left = plan.side == DrivingSide::left ? out : -out;
            const std::size_t first = batch.points.size();
            append_lane_points(
                road.is_single_track ? single_track_lane(centre, left) : offset_left(centre, left),
                batch.points);
            add({.road = way.road,
                 .junction = way.to,
                 .bend_speed = set_safe_speeds(std::span(batch.points).subspan(first)),
                 .is_backward = way.is_backward,
                 .from_kerb = static_cast<std::uint8_t>(i),
                 .abreast = static_cast<std::uint8_t>(way.lane_count)},
                first, batch);
        }
    }

    std::vector<Carriageway> add_road_lanes(std::span<const RoadSpan> spans) {
        std::vector<Carriageway> ways;
        ways.reserve(2 * plan.roads.size());
        std::uint32_t lane_count = 0;
        for (std::uint32_t i = 0; i < plan.roads.size(); ++i) {
            const Road& road = plan.roads[i];
            const float length = spans[i].end - spans[i].start;
            const auto add_way = [&](bool is_backward, JunctionId from, JunctionId to,
                                     int abreast) {
                ways.push_back({RoadId{i}, is_backward, from, to, length, lane_count,
                                length == 0 ? 0 : abreast});
                lane_count += ways.back().lane_count;
            };
            add_way(false, road.from, road.to, road.lanes_forward);
            if (road.lanes_backward > 0) add_way(true, road.to, road.from, road.lanes_backward);
        }
        lanes.reserve(lane_count);
        points.reserve(std::size_t{2} * lane_count);
        add_all(ways.size(), [&](std::size_t i, Batch& batch) {
            add_lanes(ways[i], spans[index_of(ways[i].road)], batch);
        });
        for (Carriageway& way : ways)
            if (way.lane_count > 0) {
                way.start = start_of(way.first_lane);
                way.end = end_of(way.first_lane);
            }
        return ways;
    }

    /// `share` is of the turns from its lane, with those before it.
    void add_turn(const Turn& turn, float share, Batch& batch) const {
        const Lane& from = lanes[turn.from];
        const Lane& to = lanes[turn.to];
        const float bend_speed = shape_turn(plan, points, from, to, batch.points);
        add({.first_exit = LaneId{turn.to},
             .exit_count = 1,
             .last_draw = static_cast<std::uint16_t>(share * 0xffff),
             .road = to.road,
             .junction = from.junction,
             .is_turn = true,
             .in_main_network = from.in_main_network && to.in_main_network,
             .is_for_buses = from.is_for_buses,
             .bend_speed = bend_speed,
             .is_backward = to.is_backward,
             .side = side_of(turn_between(end_of(turn.from).heading, start_of(turn.to).heading))},
            0, batch);
        batch.points.clear();
        Lane& added = batch.lanes.back();
        if (turn.given != nullptr) {
            added.rank = turn.given->rank;
            added.signal = turn.given->signal;
            const Road& road = plan.roads[index_of(from.road)];
            added.must_stop =
                (from.is_backward ? road.sign_at_start : road.sign_at_end) == Sign::stop;
        }
    }

    /// Those that leave one lane must be in a row.
    void add_turns(std::span<const Turn> turns) {
        const std::size_t first_turn = lanes.size();
        for (std::size_t i = 0; i < turns.size(); ++i) {
            Lane& from = lanes[turns[i].from];
            if (from.exit_count++ == 0) from.first_exit = static_cast<LaneId>(first_turn + i);
        }
        reserve_large(lanes, first_turn + turns.size());
        add_all(turns.size(), [&](std::size_t i, Batch& batch) {
            const Lane& from = lanes[turns[i].from];
            float so_far = 0;
            float total = 0;
            for (const Turn& turn :
                 turns.subspan(index_of(from.first_exit) - first_turn, from.exit_count)) {
                total += turn.weight;
                if (&turn == &turns[i]) so_far = total;
            }
            add_turn(turns[i], so_far / total, batch);
        });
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
    lengths.reserve(lanes.size());
    edges.reserve(2 * lanes.size());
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

std::span<const glm::vec2> path_between(const RoadPlan& plan, const Lane& from, const Lane& to) {
    const std::pair wanted(RoadLane{from.road, from.from_kerb, from.is_backward},
                           RoadLane{to.road, to.from_kerb, to.is_backward});
    const auto given = std::ranges::lower_bound(plan.connections, wanted, {}, lanes_joined_by);
    if (given == plan.connections.end() || lanes_joined_by(*given) != wanted) return {};
    return given->path;
}

}  // namespace

float shape_turn(const RoadPlan& plan, const LanePoints& points, const Lane& from, const Lane& to,
                 std::vector<LanePoint>& shaped) {
    const Pose start = points[from.first_point + from.point_count - 1].pose;
    const Pose end = points[to.first_point].pose;
    const Road& onward = plan.roads[index_of(to.road)];
    const Junction& junction = plan.junctions[index_of(from.junction)];
    const bool goes_round =
        junction.is_mini_roundabout && from.junction == (to.is_backward ? onward.to : onward.from);
    const std::size_t first = shaped.size();
    if (const std::span<const glm::vec2> path = path_between(plan, from, to); !path.empty())
        append_lane_points(line_through(start.position, path, end.position), shaped);
    else
        append_lane_points(goes_round ? curve_round(start, end, junction.position, plan.side)
                                      : curve_between(start, end),
                           shaped);
    const float bend_speed = set_safe_speeds(std::span(shaped).subspan(first));
    shaped[first].pose.heading += turn_between(shaped[first].pose.heading, start.heading);
    shaped.back().pose.heading += turn_between(shaped.back().pose.heading, end.heading);
    return bend_speed;
}

void lay_out_lanes(const RoadPlan& plan, std::span<const RoadSpan> spans, std::vector<Lane>& lanes,
                   LanePoints& points) {
    LaneBuilder builder{plan, lanes, points};
    std::vector<Turn> turns = find_turns(plan, spans, builder.add_road_lanes(spans));
    std::erase_if(turns, [&](const Turn& turn) {
        return (turn.given == nullptr || turn.given->path.empty()) &&
               !is_drivable(builder.end_of(turn.from), builder.start_of(turn.to));
    });
    keep_to_circuits(plan, lanes, turns);
    std::ranges::copy(turns_of_bus_lanes(builder, turns), std::back_inserter(turns));
    builder.add_turns(std::exchange(turns, {}));
    admit_large_vehicles(plan, lanes);
    admit_buses_to_their_lanes(lanes);
}

}  // namespace malecon
