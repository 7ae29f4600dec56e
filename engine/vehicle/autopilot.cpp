#include "autopilot.hpp"

#include <malecon/traffic/footprint.hpp>

#include <algorithm>

namespace malecon {
namespace {

constexpr Tick patience = to_ticks(6);
constexpr Tick backing = to_ticks(4);
constexpr Tick waiting = to_ticks(3);

/// Whether `car` would touch `other`, were it `metres` farther on.
bool would_touch(const PlayerCar& car, float metres, const Car& other) {
    Footprint own = Footprint::of(car.pose(), PlayerCar::look, 0.2f);
    own.middle += own.forward * metres;
    return std::abs(other.pose.position.z - car.pose().position.z) < traffic_height &&
           own.way_off(Footprint::of(other.pose, other.look));
}

bool is_faced(const PlayerCar& car, std::span<const Car> traffic) {
    return std::ranges::any_of(traffic, [&](const Car& other) {
        return other.speed < 0.1f && glm::dot(other.pose.forward(), car.pose().forward()) < 0.7f &&
               would_touch(car, 7, other);
    });
}

bool has_room_behind(const PlayerCar& car, std::span<const Car> traffic) {
    return std::ranges::none_of(traffic,
                                [&](const Car& other) { return would_touch(car, -1, other); });
}

}  // namespace

Autopilot::Autopilot(const City& city, std::uint64_t seed, std::span<const RoadId> route)
    : network_(city.network), course_(city, Random(seed, 0xa070)) {
    course_.go_through(route);
}

Controls Autopilot::drive(const PlayerCar& car, std::span<const Car> traffic, Tick now) {
    if (!course_.follow(car.pose())) return {.handbrake = true};

    // Pure pursuit: the arc from the rear axle through a point a little ahead on the lane.
    const glm::vec2 forward = car.pose().forward();
    const glm::vec2 aim =
        glm::vec2(network_.pose_at(course_.ahead(2 + 0.4f * std::abs(car.speed()))).position -
                  car.pose().position) +
        forward * PlayerCar::wheelbase / 2.0f;
    const float angle =
        std::atan(2 * PlayerCar::wheelbase * cross(forward, aim) / glm::dot(aim, aim));
    const float steering = std::clamp(angle / car.lock(), -1.0f, 1.0f);

    constexpr float creeping = 0.8f;  // metres a second; below it, the brake pedal would reverse
    const float limit = network_.lane(course_.ahead(0).lane).speed_limit;
    const float allowed = course_.speed_for_signals(
        car.car(), course_.speed_for_the_way(car.car(), limit, traffic), now);
    const bool stands = allowed < creeping && car.speed() < creeping;
    stood_ = stands ? stood_ + 1 : 0;
    // A car that has stopped across its way may be waiting for it in turn.
    if (stood_ > patience && now >= yields_until_ && is_faced(car, traffic))
        yields_until_ = now + backing + waiting;
    if (now + waiting < yields_until_ && has_room_behind(car, traffic))
        return {.brake = car.speed() > -2 * creeping ? 0.4f : 0};
    if (stands || now < yields_until_) return {.steering = steering, .handbrake = true};
    const float lack = allowed - car.speed();
    return {std::clamp(0.15f + 0.4f * lack, 0.0f, 0.6f),
            car.speed() > creeping ? std::clamp(-0.5f * lack, 0.0f, 1.0f) : 0, steering};
}

}  // namespace malecon
