#include <malecon/engine/player.hpp>

#include <algorithm>
#include <numbers>

namespace malecon {

View cockpit_view(const City& city, const PlayerCar& car, const View& lens) {
    const glm::vec2 forward = car.pose().forward();
    const float seat = city.network.plan().side == DrivingSide::right ? 0.36f : -0.36f;
    View view = lens;
    view.eye = car.pose().position + glm::vec3(left_of(forward) * seat - forward * 0.1f, 1.3f);
    view.forward = glm::normalize(glm::vec3(forward, -0.02f));
    return view;
}

View ChaseCamera::follow(const City& city, const PlayerCar& car, const View& lens) {
    constexpr float height = 2.8f;  // metres
    static_assert(height <= pvs_highest_eye);
    constexpr float full_distance = 8;
    constexpr float wall_clearance = 0.5f;
    constexpr float step = 0.1f;
    constexpr float catching_up = 0.09f;  // the share of the way that it closes in a tick

    const float lag = std::remainder(car.pose().heading - heading_.value_or(car.pose().heading),
                                     2 * std::numbers::pi_v<float>);
    heading_ = car.pose().heading - lag * (1 - catching_up);
    const glm::vec2 forward = Pose{{}, *heading_}.forward();
    const auto eye_at = [&](float distance) {
        return car.pose().position + glm::vec3(-forward * distance, height);
    };

    float room = 0;
    while (room < full_distance && !is_in_building(city, eye_at(room + step), wall_clearance))
        room += step;
    distance_ = room < distance_ ? room : glm::mix(distance_, room, catching_up);

    View view = lens;
    view.eye = eye_at(distance_);
    view.forward = glm::normalize(glm::vec3(forward, -0.07f));
    return view;
}

}  // namespace malecon
