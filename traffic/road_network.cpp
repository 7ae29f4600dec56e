#include <glm/geometric.hpp>
#include <malecon/traffic/road_network.hpp>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cassert>
#include <mutex>
#include <numeric>
#include <utility>

#include "curves.hpp"
#include "flows.hpp"
#include "junctions.hpp"
#include "lane_layout.hpp"
#include "right_of_way.hpp"
#include "single_track.hpp"

namespace malecon {

RoadNetwork::RoadNetwork(RoadPlan plan) : plan_(std::move(plan)) {
    constexpr float tightest_lane_radius = 2;  // metres, on the inside of a bend
    for (Road& road : plan_.roads) {
        assert(road.centre.size() >= 2 && road.lanes_forward > 0 && road.lanes_backward >= 0);
        if (plan_.is_exact && !road.is_beyond_map) continue;
        const float outermost_lane = (road.width() - road.lane_width) / 2;
        road.centre = round_corners(std::move(road.centre), outermost_lane + tightest_lane_radius);
    }
    std::ranges::stable_sort(plan_.connections, {}, lanes_joined_by);
    spans_ = find_road_spans(plan_);

    lay_out_lanes(plan_, spans_, lanes_, points_);
    is_shaped_.resize(lanes_.size() / lanes_shaped_at_once + 1);
    index_lanes();
    for (const Lane& lane : lanes_)
        if (!lane.is_turn && lane.carries_traffic())
            traffic_metres_ +=
                lane.metres() * (road(lane.road).is_single_track ? single_track_share : 1);
    find_trails();
    signals_in_use_ = settle_right_of_way(*this, lanes_);
    balance_flows(*this, lanes_);

    double cars = 0;
    for (std::size_t i = 0; i < lanes_.size() && !lanes_[i].is_turn; ++i) {
        cars += lanes_[i].cars_at_unit_flow();
        cumulative_cars_.push_back(cars);
    }
    index_cars();
}

void RoadNetwork::shape(std::size_t batch) const {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (is_shaped_[batch] != 0) return;
    const std::size_t first = batch * lanes_shaped_at_once;
    std::vector<LanePoint> shaped;
    for (const Lane& turn :
         lanes().subspan(first, std::min(lanes_shaped_at_once, lanes_.size() - first))) {
        if (!turn.is_turn) continue;
        shaped.clear();
        shape_turn(plan_, points_, lane(entries(id_of(turn)).front()), lane(turn.first_exit),
                   shaped);
        assert(shaped.size() == turn.point_count);
        std::ranges::copy(shaped, points_.begin() + turn.first_point);
    }
    std::atomic_ref(is_shaped_[batch]).store(1, std::memory_order_release);
}

/// A line of its length between those ends lies within an ellipse.
RoadNetwork::Chord RoadNetwork::chord_of(LaneId turn) const {
    constexpr float rounding = 0.02f;  // metres
    const Lane& source = lane(entries(turn).front());
    const glm::vec2 from = point(source.first_point + source.point_count - 1).pose.position;
    const glm::vec2 to = point(lane(lane(turn).first_exit).first_point).pose.position;
    const float length = lane(turn).metres() + rounding;
    return {from, to,
            std::sqrt(std::max(length * length - glm::dot(to - from, to - from), 0.0f)) / 2};
}

void RoadNetwork::index_cars() {
    const auto count = static_cast<double>(cumulative_cars_.size());
    for (std::uint32_t lane = 0; lane < cumulative_cars_.size() && cumulative_cars_.back() > 0;
         ++lane)
        lanes_by_share_.resize(
            static_cast<std::size_t>(cumulative_cars_[lane] / cumulative_cars_.back() * count) + 1,
            lane);
}

void RoadNetwork::index_lanes() {
    entries_ = LaneLists(lanes_.size(), [&](const LaneLists::Add& add) {
        for (auto i = static_cast<std::uint32_t>(lanes_.size()); i-- > 0;)
            for (std::size_t choice = 0; choice < lanes_[i].exit_count; ++choice)
                add(index_of(lanes_[i].exit(choice)), LaneId{i});
    });
    arrivals_ = LaneLists(plan_.junctions.size(), [&](const LaneLists::Add& add) {
        for (auto i = static_cast<std::uint32_t>(lanes_.size()); i-- > 0;)
            if (!lanes_[i].is_turn && lanes_[i].carries_traffic())
                add(index_of(lanes_[i].junction), LaneId{i});
    });
}

void RoadNetwork::set_bus_stops(std::vector<LanePlace> stops) {
    constexpr Distance same_stop = to_distance(60);
    std::ranges::sort(stops);
    for (const LanePlace stop : stops)
        if (bus_stops_.empty() || bus_stops_.back().lane != stop.lane ||
            stop.offset > bus_stops_.back().offset + same_stop)
            bus_stops_.push_back(stop);
}

void RoadNetwork::seat_roads(const std::function<float(RoadId, glm::vec3)>& height) {
    tbb::parallel_for(std::uint32_t{0}, static_cast<std::uint32_t>(plan_.roads.size()),
                      [&](std::uint32_t i) {
                          for (glm::vec3& point : plan_.roads[i].centre)
                              point.z = height(RoadId{i}, point);
                      });
}

void RoadNetwork::seat_lanes(const std::function<void(LaneId, std::span<LanePoint>)>& seat) {
    constexpr Distance longest = to_distance(1.25f * grade_spacing);  // outside a bend
    for (std::size_t batch = 0; batch < is_shaped_.size(); ++batch) shape(batch);
    const LanePoints old = std::exchange(points_, {});
    for (Lane& lane : lanes_) {
        const auto line = std::span(old).subspan(lane.first_point, lane.point_count);
        lane.first_point = static_cast<std::uint32_t>(points_.size());
        for (std::size_t i = 0; i < line.size(); ++i) {
            const Distance length = i == 0 ? 0 : line[i].distance - line[i - 1].distance;
            for (Distance part = 1, parts = 1 + length / longest; part < parts; ++part) {
                const Distance offset = line[i - 1].distance + length / parts * part;
                points_.push_back(
                    {pose_between(line[i - 1], line[i], offset), offset,
                     std::lerp(line[i - 1].safe_speed, line[i].safe_speed,
                               static_cast<float>(part) / static_cast<float>(parts))});
            }
            points_.push_back(line[i]);
        }
        lane.point_count = static_cast<std::uint32_t>(points_.size()) - lane.first_point;
    }
    // Only now, since it may look at other lanes.
    for (std::uint32_t id = 0; id < lanes_.size(); ++id)
        seat(LaneId{id},
             std::span(points_).subspan(lanes_[id].first_point, lanes_[id].point_count));
}

void RoadNetwork::find_trails() {
    for (const RouteBan& ban : plan_.route_bans)
        if (const std::vector<RoadId> roads = roads_with_lanes(ban, spans_); roads.size() > 2)
            trails_.ban(roads);
    if (plan_.route_bans.empty()) return;
    for (std::uint32_t i = 0; i < lanes_.size(); ++i)
        if (Lane& turn = lanes_[i]; turn.is_turn)
            turn.begins_trail = follow(no_trail, LaneId{i}) != no_trail;
}

Trail RoadNetwork::follow(Trail trail, LaneId turn) const {
    const RoadId onto = lane(turn).road;
    const Trail longer = trail == no_trail ? trail : trails_.step(trail, onto);
    return longer != no_trail ? longer : trails_.begun_by(lane(entries(turn).front()).road, onto);
}

bool RoadNetwork::leads_on(Trail after, LaneId turn) const {
    if (trails_.is_banned(after)) return false;
    const Lane& onto = lane(lane(turn).first_exit);
    for (std::size_t choice = 0; choice < onto.exit_count; ++choice) {
        const Trail next = trails_.step(after, lane(onto.exit(choice)).road);
        if (next == no_trail || leads_on(next, onto.exit(choice))) return true;
    }
    return false;
}

std::span<const Lane> RoadNetwork::lanes_of(RoadId id) const {
    return std::ranges::equal_range(lanes().first(cumulative_cars_.size()), id, {}, &Lane::road);
}

bool RoadNetwork::is_outermost_in_use(LaneId id) const {
    const std::size_t outer = lane(id).from_kerb;
    return lane(id).carries_traffic() &&
           std::ranges::none_of(lanes().subspan(index_of(id) - outer, outer),
                                &Lane::carries_traffic);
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
        if (!is_outermost_in_use(arrival) || street.road_class == RoadClass::service) continue;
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

RoadNetwork::LaneLists::LaneLists(std::size_t count, const std::function<void(const Add&)>& add_all)
    : starts_(count + 1) {
    add_all([&](std::size_t owner, LaneId /*lane*/) { ++starts_[owner]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    lanes_.resize(starts_.back());
    add_all([&](std::size_t owner, LaneId lane) { lanes_[--starts_[owner]] = lane; });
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

LaneId RoadNetwork::choose_main_exit(const Lane& from, std::uint64_t bits) const {
    return exit_from(from, choose_exit(from, bits),
                     [&](LaneId exit) { return lane(exit).in_main_network; });
}

LaneId RoadNetwork::random_lane(Random& random) const {
    assert(traffic_metres_ > 0);
    const double share = static_cast<double>(random.bits() >> 12) * 0x1p-52;
    std::uint32_t lane = lanes_by_share_[static_cast<std::size_t>(
        share * static_cast<double>(cumulative_cars_.size()))];
    while (cumulative_cars_[lane] <= share * cumulative_cars_.back()) ++lane;
    return LaneId{lane};
}

LanePlace RoadNetwork::random_place(Random& random) const {
    const LaneId id = random_lane(random);
    return {id, static_cast<Distance>(random.below(lane(id).length))};
}

}  // namespace malecon
