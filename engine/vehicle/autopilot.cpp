#include "autopilot.hpp"

#include <malecon/traffic/footprint.hpp>

#include <algorithm>
#include <utility>

namespace malecon {
namespace {

/// Metres ahead of the middle, of the point that is kept on the course. A real car's rear wheels
/// cut a corner and its nose swings out, and this shares the two.
constexpr float guided_point = 0.8f;

/// Whether a car would touch another, were it `metres` farther forward.
bool would_touch(const Car& car, std::span<const Car> around, float metres) {
    Pose pose = car.pose;
    pose.position += glm::vec3(pose.forward() * metres, 0);
    return std::ranges::any_of(around, [&](const Car& other) {
        return std::abs(other.pose.position.z - pose.position.z) < traffic_height &&
               Footprint::of(pose, car.look, 0.2f).way_off(Footprint::of(other));
    });
}

}  // namespace

float Autopilot::aim_distance(float speed) { return guided_point + 0.8f + 0.4f * std::abs(speed); }

Controls Autopilot::drive(const PlayerCar& car, const std::optional<Guidance>& guidance,
                          const City& city, std::span<const Car> around) {
    constexpr float walking = 2;    // metres a second
    constexpr float farthest = 60;  // metres from a lane
    constexpr float lead = 5;       // metres along it
    // Its course comes a tick after it asks for one.
    if (!std::exchange(has_begun_, true) && !guidance) return {.has_pedals = true};
    if (backing_ > 0 && would_touch(car.car(), around, -1)) backing_ = 0;
    if (guidance) return follow(car, *guidance, false);

    const std::optional<LanePlace> place =
        nearest_lane(city, car.pose(), LaneKind::with_traffic, farthest);
    if (!place) return {.brake = 0.5f, .has_pedals = true};
    const Pose lane = city.network.pose_at(*place);
    const bool must_wait = would_touch(car.car(), around, 1 + std::max(car.speed(), 0.0f) / 2);
    return follow(car,
                  {glm::vec2(lane.position) + lane.forward() * lead,
                   must_wait ? -6 : std::clamp(2 * (walking - car.speed()), -5.0f, 1.5f)},
                  must_wait);
}

Controls Autopilot::follow(const PlayerCar& car, const Guidance& guidance, bool is_blocked) {
    constexpr float understeer = 0.002f;  // radians for each metre a second squared
    constexpr float creeping = 0.25f;     // metres a second

    // Pure pursuit, as it is for a point ahead of the rear axle.
    const CarSpec& spec = car.spec();
    const glm::vec2 forward = car.pose().forward();
    const glm::vec2 aim = guidance.aim - glm::vec2(car.pose().position) - forward * guided_point;
    const float from_rear_axle = spec.wheelbase * spec.front_weight + guided_point;
    const float bearing =
        std::clamp(std::atan2(cross(forward, aim), glm::dot(forward, aim)), -1.2f, 1.2f);
    const float curvature = 2 * std::tan(bearing) / (2 * from_rear_axle + glm::length(aim));
    const float angle =
        std::atan(curvature * spec.wheelbase) + understeer * curvature * car.speed() * car.speed();

    constexpr float quickness = 0.3f;  // the share of the way that a foot moves in a tick
    acceleration_ = std::lerp(acceleration_, std::max(guidance.acceleration, -9.0f), quickness);
    Controls controls = car.pedals_for(acceleration_);
    if (car.speed() < creeping && guidance.acceleration < 0.05f)
        controls = {.brake = 0.2f, .has_pedals = true};
    controls.has_wheel = true;
    controls.steering = std::clamp(angle / spec.lock, -1.0f, 1.0f);
    controls.indicates_left = guidance.lamps.left;
    controls.indicates_right = guidance.lamps.right;

    // Against a wall, a post or a car, it backs away and tries again.
    stuck_for_ =
        (controls.throttle > 0 || is_blocked) && car.speed() < creeping / 2 ? stuck_for_ + 1 : 0;
    if (stuck_for_ > to_ticks(3)) backing_ = to_ticks(2);
    if (backing_ > 0) {
        --backing_;
        stuck_for_ = 0;
        return {.throttle = car.speed() > -1.2f ? 0.25f : 0,
                .steering = -controls.steering,
                .has_wheel = true,
                .has_pedals = true,
                .shift = -1};
    }
    if (car.drivetrain().gear() < 0) return {.brake = 0.4f, .has_pedals = true, .shift = 1};
    return controls;
}

}  // namespace malecon
