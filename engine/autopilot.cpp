#include <malecon/engine/autopilot.hpp>

namespace malecon {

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
    if (allowed < creeping && car.speed() < creeping)
        return {.steering = steering, .handbrake = true};
    const float lack = allowed - car.speed();
    return {std::clamp(0.15f + 0.4f * lack, 0.0f, 0.6f),
            car.speed() > creeping ? std::clamp(-0.5f * lack, 0.0f, 1.0f) : 0, steering};
}

}  // namespace malecon
