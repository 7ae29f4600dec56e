#include <malecon/traffic/road_network.hpp>

#include <algorithm>
#include <cassert>
#include <numeric>

#include "circuits.hpp"
#include "curves.hpp"
#include "flows.hpp"
#include "junctions.hpp"
#include "right_of_way.hpp"
#include "speeds.hpp"
#include "turns.hpp"

namespace malecon {
namespace {

constexpr float tightest_lane_radius = 2;  // metres, on the inside of a bend

Side side_of(float angle) {
    if (std::abs(angle) < straight_on) return Side::neither;
    return angle > 0 ? Side::left : Side::right;
}

/// Lays out lanes and their points: first those of the roads, then the turns.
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
        lane.speed_limit = plan.roads[index_of(lane.road)].speed_limit;
        lane.bend_speed = set_safe_speeds(std::span(points).subspan(lane.first_point));
        lanes.push_back(lane);
    }

    Carriageway add_carriageway(RoadId id, const RoadSpan& span, bool forward) {
        const Road& road = plan.roads[index_of(id)];
        Carriageway way{.road = id,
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
            add({.road = id,
                 .junction = way.to,
                 .is_backward = !forward,
                 .from_kerb = static_cast<std::uint8_t>(i),
                 .abreast = static_cast<std::uint8_t>(way.lane_count)},
                offset_left(centre, plan.side == DrivingSide::left ? out : -out));
        }
        way.start = start_of(way.first_lane);
        way.end = end_of(way.first_lane);
        return way;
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
                 .in_main_network = lanes[from].in_main_network,
                 .side = side_of(turn_between(start.heading, end.heading))},
                curve_between(start, end));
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

/// Drops the turns into lanes that cannot be left, which whole carriageways do not reveal.
void keep_to_circuits(std::span<Lane> road_lanes, std::vector<Turn>& turns) {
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
    for (std::size_t i = 0; i < road_lanes.size(); ++i)
        road_lanes[i].in_main_network = circuits[i] == 0;
}

/// Buses and lorries keep to wide lanes and gentle turns, and among those to the ones in circuits.
void admit_large_vehicles(const RoadPlan& plan, std::span<Lane> lanes) {
    constexpr float narrowest = 3.05f;    // metres
    constexpr float slowest_bend = 3.3f;  // metres a second
    std::vector<float> lengths;
    std::vector<Edge> edges;
    const auto fits = [&](const Lane& lane) {
        const Road& road = plan.roads[index_of(lane.road)];
        const bool is_alley = road.road_class >= RoadClass::residential && road.lane_count() == 1;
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

RoadNetwork::RoadNetwork(RoadPlan plan) : plan_(std::move(plan)) {
    for (Road& road : plan_.roads) {
        assert(road.centre.size() >= 2 && road.lanes_forward > 0 && road.lanes_backward >= 0);
        const float outermost_lane = (road.width() - road.lane_width) / 2;
        road.centre = round_corners(std::move(road.centre), outermost_lane + tightest_lane_radius);
    }
    spans_ = find_road_spans(plan_);

    LaneBuilder builder{plan_, lanes_, points_};
    std::vector<Carriageway> carriageways;
    for (std::uint32_t i = 0; i < plan_.roads.size(); ++i) {
        carriageways.push_back(builder.add_carriageway(RoadId{i}, spans_[i], true));
        if (plan_.roads[i].lanes_backward > 0)
            carriageways.push_back(builder.add_carriageway(RoadId{i}, spans_[i], false));
    }

    std::vector<Turn> turns = find_turns(plan_, carriageways);
    std::erase_if(turns, [&](const Turn& turn) {
        return !is_drivable(builder.end_of(turn.from), builder.start_of(turn.to));
    });
    keep_to_circuits(lanes_, turns);
    for (auto first = turns.begin(); first != turns.end();) {
        const auto last = std::find_if(first, turns.end(),
                                       [&](const Turn& turn) { return turn.from != first->from; });
        builder.add_turns({first, last});
        first = last;
    }

    std::vector<std::pair<std::size_t, LaneId>> entries;
    std::vector<std::pair<std::size_t, LaneId>> arrivals;
    for (std::uint32_t i = 0; i < lanes_.size(); ++i) {
        const Lane& lane = lanes_[i];
        for (std::size_t choice = 0; choice < lane.exit_count; ++choice)
            entries.emplace_back(index_of(lane.exit(choice)), LaneId{i});
        if (lane.is_turn) continue;
        if (lane.carries_traffic()) {
            arrivals.emplace_back(index_of(lane.junction), LaneId{i});
            traffic_metres_ += to_metres(lane.length);
        }
    }
    entries_ = {lanes_.size(), std::move(entries)};
    arrivals_ = {plan_.junctions.size(), std::move(arrivals)};
    admit_large_vehicles(plan_, lanes_);
    if (plan_.connections.empty()) settle_right_of_way(*this, lanes_);
    balance_flows(*this, lanes_);

    constexpr float lost_at_a_junction = 4;  // seconds
    double cars = 0;
    for (std::size_t i = 0; i < lanes_.size() && !lanes_[i].is_turn; ++i) {
        const float seconds = lanes_[i].metres() / lanes_[i].speed_limit;
        cars += lanes_[i].flow * (seconds + std::min(seconds, lost_at_a_junction));
        cumulative_cars_.push_back(cars);
    }
}

bool RoadNetwork::has_crossing(RoadId id, JunctionId end) const {
    constexpr float shortest_road = 27;  // metres
    const Road& crossed = road(id);
    if (crossed.road_class >= RoadClass::residential || crossed.road_class == RoadClass::motorway ||
        crossed.is_roundabout || span(id).end - span(id).start <= shortest_road)
        return false;
    int streets = 0;
    bool any_is_one_way = false;
    for (const LaneId arrival : arrivals(end)) {
        const Road& street = road(lane(arrival).road);
        if (lane(arrival).from_kerb > 0 || street.road_class == RoadClass::service) continue;
        ++streets;
        any_is_one_way = any_is_one_way || street.lanes_backward == 0;
    }
    return streets > (any_is_one_way ? 1 : 2);
}

float RoadNetwork::stop_line(LaneId id) const {
    constexpr float before_crossing = 1.2f;  // metres
    return lane(id).metres() -
           (has_crossing(lane(id).road, lane(id).junction) ? crossing_depth + before_crossing : 0);
}

RoadNetwork::LaneLists::LaneLists(std::size_t count,
                                  std::vector<std::pair<std::size_t, LaneId>> members)
    : starts_(count + 1), lanes_(members.size()) {
    for (const auto& [owner, lane] : members) ++starts_[owner];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    std::ranges::reverse(members);
    for (const auto& [owner, lane] : members) lanes_[--starts_[owner]] = lane;
}

std::uint32_t RoadNetwork::point_before(LanePlace place) const {
    assert(place.offset < lane(place.lane).length);
    const std::span<const LanePoint> line = points(place.lane);
    const auto after = std::ranges::upper_bound(line, place.offset, {}, &LanePoint::distance);
    return lane(place.lane).first_point + static_cast<std::uint32_t>(after - line.begin()) - 1;
}

Pose RoadNetwork::pose_at(LanePlace place) const {
    const std::uint32_t before = point_before(place);
    return pose_between(points_[before], points_[before + 1], place.offset);
}

LaneId RoadNetwork::likeliest_exit(const Lane& from) const {
    LaneId likeliest = from.first_exit;
    int most_draws = 0;
    int taken = 0;
    for (std::size_t choice = 0; choice < from.exit_count; ++choice) {
        const int draws = lane(from.exit(choice)).last_draw - taken;
        if (draws > most_draws) likeliest = from.exit(choice);
        most_draws = std::max(most_draws, draws);
        taken += draws;
    }
    return likeliest;
}

LanePlace RoadNetwork::random_place(Random& random) const {
    assert(traffic_metres_ > 0);
    const double draw =
        static_cast<double>(random.bits() >> 12) * 0x1p-52 * cumulative_cars_.back();
    const auto id = static_cast<LaneId>(std::ranges::upper_bound(cumulative_cars_, draw) -
                                        cumulative_cars_.begin());
    return {id, static_cast<Distance>(random.below(lane(id).length))};
}

}  // namespace malecon
