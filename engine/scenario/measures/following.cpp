#include "following.hpp"

#include <malecon/traffic/footprint.hpp>

#include <algorithm>

namespace malecon {
namespace {

constexpr float same_way = 0.7f;  // a cosine

LaneId straightest_exit(const RoadNetwork& network, const Lane& lane) {
    for (std::size_t choice = 0; choice < lane.exit_count; ++choice)
        if (network.lane(lane.exit(choice)).side == Side::neither) return lane.exit(choice);
    return network.likeliest_exit(lane);
}

Polyline way_ahead(const City& city, const Pose& pose) {
    constexpr float length = 150;  // metres
    const RoadNetwork& network = city.network;
    Polyline way{pose.position};
    std::optional<LanePlace> place = lane_under(city, pose, LaneKind::with_traffic, on_a_lane);
    if (!place) return {pose.position, pose.position + glm::vec3(pose.forward() * length, 0)};
    const float aside = left_of_lane(network, *place, pose);
    for (float metres = -to_metres(place->offset); metres < length;
         place = {straightest_exit(network, network.lane(place->lane)), 0}) {
        for (const LanePoint& point : network.points(place->lane))
            if (point.distance > place->offset)
                way.push_back(point.pose.position +
                              glm::vec3(left_of(point.pose.forward()) * aside, 0));
        metres += network.lane(place->lane).metres();
    }
    return way;
}

/// Metres along a strip, from `start`, to the first of `body` that lies within it.
std::optional<float> first_within(const Footprint& body, glm::vec2 start, glm::vec2 forward,
                                  float half_width) {
    const auto corner = [&](int i) {
        const glm::vec2 offset = body.middle - start +
                                 body.forward * body.half_size.x * (i % 4 < 2 ? 1.0f : -1.0f) +
                                 body.left() * body.half_size.y * ((i + 1) % 4 < 2 ? 1.0f : -1.0f);
        return glm::vec2(glm::dot(offset, forward), cross(forward, offset));
    };
    std::optional<float> first;
    const auto meet = [&](float metres) { first = std::min(first.value_or(metres), metres); };
    for (int i = 0; i < 4; ++i) {
        const glm::vec2 from = corner(i);
        const glm::vec2 to = corner(i + 1);
        if (std::abs(from.y) <= half_width) meet(from.x);
        for (const float edge : {-half_width, half_width})
            if ((from.y < edge) != (to.y < edge))
                meet(std::lerp(from.x, to.x, (edge - from.y) / (to.y - from.y)));
    }
    return first;
}

}  // namespace

std::optional<LanePlace> lane_under(const City& city, const Pose& pose, LaneKind kind,
                                    float within) {
    const std::optional<LanePlace> place = nearest_lane(city, pose, kind, within);
    if (!place) return std::nullopt;
    const Pose on_lane = city.network.pose_at(*place);
    return glm::dot(on_lane.forward(), pose.forward()) > same_way &&
                   std::abs(on_lane.position.z - pose.position.z) < traffic_height
               ? place
               : std::nullopt;
}

const Lane* street_under(const City& city, const Pose& pose) {
    constexpr float widest_junction = 40;  // metres
    const std::optional<LanePlace> place =
        nearest_lane(city, pose, LaneKind::any_road_lane, on_a_lane);
    if (place) return &city.network.lane(place->lane);
    if (!is_near_lane(city, pose.position, 0, 2 * on_a_lane)) return nullptr;
    const std::optional<LanePlace> nearest =
        nearest_lane(city, pose, LaneKind::any_road_lane, widest_junction);
    return nearest ? &city.network.lane(nearest->lane) : nullptr;
}

std::optional<float> time_to_line(const RoadNetwork& network, LanePlace place, const Car& car) {
    constexpr float longest = 60;  // seconds
    const glm::vec2 along = network.pose_at(place).forward();
    const float drift = cross(along, car.pose.forward());  // a sine
    const float room = network.road(network.lane(place.lane).road).lane_width / 2 -
                       std::copysign(1.0f, drift) * left_of_lane(network, place, car.pose) -
                       Footprint::of(car).extent_along(left_of(along));
    const float sideways = std::abs(drift) * car.speed;
    if (car.speed < Following::slowest || sideways * longest <= std::abs(room)) return std::nullopt;
    return std::max(room, 0.0f) / sideways;
}

float left_of_lane(const RoadNetwork& network, LanePlace place, const Pose& pose) {
    const Pose on_lane = network.pose_at(place);
    return cross(on_lane.forward(), glm::vec2(pose.position - on_lane.position));
}

std::optional<Following> find_following(const City& city, const Car& car,
                                        std::span<const Car> traffic) {
    constexpr float seam = 0.5f;  // metres by which the pieces of a bend part on its outside
    const Polyline way = way_ahead(city, car.pose);
    const VehicleModel& own = car.look.vehicle();
    std::optional<Following> nearest;
    float start = 0;
    for (std::size_t i = 1; i < way.size(); ++i) {
        const glm::vec2 step = way[i] - way[i - 1];
        const float length = glm::length(step);
        if (length == 0) continue;
        const glm::vec2 forward = step / length;
        for (const Car& other : traffic) {
            if (!other.look.is_vehicle()) continue;
            const Footprint body = Footprint::of(other);
            const glm::vec2 offset = body.middle - glm::vec2(way[i - 1]);
            const float along = glm::dot(offset, forward);

            if (along < (i == 1 ? 0 : -seam) || along > length + seam ||
                std::abs(other.pose.position.z - glm::mix(way[i - 1].z, way[i].z, along / length)) >
                    traffic_height)
                continue;
            const std::optional<float> first =
                first_within(body, way[i - 1], forward, own.width / 2);
            if (!first) continue;
            const float gap = std::max(start + *first - own.length / 2, 0.0f);
            if (!nearest || gap < nearest->gap)
                nearest = {gap, car.speed - other.speed * glm::dot(body.forward, forward),
                           2 * body.extent_along(forward)};
        }
        start += length;
    }
    return nearest;
}

}  // namespace malecon
