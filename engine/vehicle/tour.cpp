#include "tour.hpp"

#include <malecon/traffic/fleet.hpp>

#include <algorithm>
#include <numbers>

#include "city/roads/parking.hpp"

namespace malecon {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float eye_height = 1.2f;    // metres
constexpr float acceleration = 2.5f;  // metres a second squared, and braking likewise
constexpr float cornering = 6;        // metres a second squared, sideways
/// The share of a change of heading that the view takes each tick.
constexpr float steadiness = 0.15f;
constexpr int tries = 200;

LanePlace start_in_main_network(const City& city, Random& random) {
    if (city.network.traffic_metres() == 0)
        return nearest_lane(city, city.start, LaneKind::any_road_lane, widest_city).value();
    while (true)
        if (const LanePlace place = city.network.random_place(random);
            city.network.lane(place.lane).in_main_network &&
            !city.network.road(city.network.lane(place.lane).road).is_beyond_map)
            return place;
}

}  // namespace

Tour::Tour(const City& city, TourKind kind, std::uint64_t seed, const View& lens,
           std::optional<LanePlace> start)
    : city_(city),
      kind_(kind),
      lens_(lens),
      route_(seed, 0x70c7),
      whim_(seed, 0x5919),
      place_(start ? *start : start_in_main_network(city, route_)),
      next_lane_(choose_exit(place_.lane)),
      speed_(safe_speed(place_.lane)),
      pose_(city.network.pose_at(place_)) {
    if (kind == TourKind::parked) park();
}

View Tour::next() {
    if (kind_ != TourKind::parked) drive();
    if (kind_ == TourKind::spin) turn_head();
    View view = lens_;
    view.eye = pose_.position + glm::vec3(0, 0, eye_height);
    const float pitch = pitch_ + std::atan(slope_ * std::cos(yaw_));
    view.forward = {Pose{{}, pose_.heading + yaw_}.forward() * std::cos(pitch), std::sin(pitch)};
    return view;
}

/// On the kerb beside the most important of some lanes picked by chance.
void Tour::park() {
    constexpr float clear_view = 10;  // metres
    const RoadNetwork& network = city_.network;
    const float kerb_side = network.kerb_side();
    speed_ = 0;
    int best_rank = std::numeric_limits<int>::max();
    for (int i = 0; i < tries; ++i) {
        const LanePlace place = start_in_main_network(city_, route_);
        const Road& road = network.road(network.lane(place.lane).road);
        Pose pose = network.pose_at(place);
        pose.position +=
            glm::vec3(left_of(pose.forward()) * kerb_side * (road.lane_width / 2 + 0.4f), 0);
        const int rank =
            std::abs(static_cast<int>(road.road_class) - static_cast<int>(RoadClass::primary));
        if (rank >= best_rank || !city_.ground().holds(pose.position) ||
            is_in_building(city_, pose.position + glm::vec3(0, 0, eye_height), 0.5f) ||
            nearest_lane(city_, pose, LaneKind::with_traffic, road.lane_width / 2) ||
            is_near_parked_car(city_, glm::vec2(pose.position) + pose.forward() * clear_view / 2.0f,
                               clear_view))
            continue;
        best_rank = rank;
        pose_ = pose;
    }
}

void Tour::drive() {
    const RoadNetwork& network = city_.network;
    const float left = to_metres(network.lane(place_.lane).length - place_.offset);
    const bool goes_on = network.lane(place_.lane).carries_traffic();
    const float next_speed = goes_on ? safe_speed(next_lane_) : 0;
    const float wanted = std::min(safe_speed(place_.lane),
                                  std::sqrt(next_speed * next_speed + 2 * acceleration * left));
    speed_ = std::min(wanted, speed_ + acceleration * tick_seconds);

    place_.offset += to_distance(speed_ * tick_seconds);
    if (!goes_on) place_.offset = std::min(place_.offset, network.lane(place_.lane).length - 1);
    while (place_.offset >= network.lane(place_.lane).length) {
        place_ = {next_lane_, place_.offset - network.lane(place_.lane).length};
        next_lane_ = choose_exit(place_.lane);
    }
    const std::uint32_t point = network.point_before(place_);
    slope_ +=
        steadiness / 2 * (slope_between(network.point(point), network.point(point + 1)) - slope_);
    const Pose on_lane = network.pose_at(place_);
    pose_ = {on_lane.position,
             pose_.heading + steadiness * std::remainder(on_lane.heading - pose_.heading, 2 * pi)};
}

void Tour::turn_head() {
    next_whim_ -= tick_seconds;
    if (next_whim_ <= 0) {
        next_whim_ = whim_.between(0.4f, 2.5f);
        yaw_rate_ = whim_.chance(0.7f) ? whim_.between(-4, 4) : 0;
        if (whim_.chance(0.5f)) {
            yaw_ = whim_.between(-pi, pi);
            pitch_ = whim_.between(-0.25f, 0.25f);
        }
    }
    yaw_ += yaw_rate_ * tick_seconds;
}

LaneId Tour::choose_exit(LaneId lane) {
    return city_.network.choose_main_exit(city_.network.lane(lane), route_.bits());
}

float Tour::safe_speed(LaneId lane) const {
    const std::span<const LanePoint> points = city_.network.points(lane);
    const float limit = city_.network.lane(lane).speed_limit;
    const float bend = std::abs(points.back().pose.heading - points.front().pose.heading);
    if (bend == 0) return limit;
    return std::min(limit, std::sqrt(cornering * to_metres(points.back().distance) / bend));
}

}  // namespace malecon
