#include "cameras.hpp"

#include <algorithm>
#include <numbers>

#include "city/roads/structures.hpp"

namespace malecon {

glm::vec3 drivers_eye(DrivingSide side) {
    return {-0.15f, side == DrivingSide::right ? 0.38f : -0.38f, 1.3f};
}

View cockpit_view(const City& city, const Car& car, glm::vec2 lean, const View& lens, float yaw) {
    constexpr float steadying = 0.5f;  // the share of the body's lean that the head follows
    const glm::vec2 forward = car.pose.forward();
    const glm::vec3 seat = drivers_eye(city.network.plan().side);
    View view = lens;
    view.eye = car.pose.position + glm::vec3(forward * (seat.x + lean.y * seat.z) +
                                                 left_of(forward) * (seat.y - lean.x * seat.z),
                                             seat.z);
    const float rise = (car.slope - lean.y * steadying) * std::cos(yaw) - 0.03f;
    view.forward = glm::normalize(glm::vec3(Pose{{}, car.pose.heading + yaw}.forward(), rise));
    view.up = {-left_of(forward) * lean.x * steadying, 1};
    return view;
}

std::array<View, 3> mirror_views(const Pose& pose, const View& lens, float slope) {
    constexpr float longest = 300;  // metres; a car that far off is two pixels in a mirror
    const auto mirror = [&](glm::vec3 place, float outward, float aspect) {
        const glm::vec2 forward = pose.forward();
        return View{.eye = pose.position +
                           glm::vec3(forward * place.x + left_of(forward) * place.y, place.z),
                    .forward = -glm::normalize(
                        glm::vec3(Pose{{}, pose.heading - outward}.forward(), slope)),
                    .fov_y = 0.26f,
                    .aspect = aspect,
                    .range = std::min(lens.range, longest)};
    };
    return {mirror({0.3f, 0, 1.35f}, 0, 4), mirror({0.6f, 0.95f, 1.1f}, 0.2f, 1.7f),
            mirror({0.6f, -0.95f, 1.1f}, -0.2f, 1.7f)};
}

View ChaseCamera::follow(const City& city, const Car& car, const View& lens, float yaw) {
    constexpr float height = 2.8f;  // metres
    static_assert(height <= pvs_highest_eye);
    constexpr float full_distance = 8;
    constexpr float wall_clearance = 0.5f;
    constexpr float step = 0.1f;
    constexpr float catching_up = 0.09f;  // the share of the way that it closes in a tick

    const float lag = std::remainder(car.pose.heading - heading_.value_or(car.pose.heading),
                                     2 * std::numbers::pi_v<float>);
    heading_ = car.pose.heading - lag * (1 - catching_up);
    const glm::vec2 forward = Pose{{}, *heading_ + yaw}.forward();
    const auto eye_at = [&](float distance) {
        return car.pose.position + glm::vec3(-forward * distance, height);
    };

    const auto is_clear = [&](glm::vec3 eye) {
        const auto is_free = [&](glm::vec2 corner) {
            return eye.z > city.ground().at(corner) + city.ground().unevenness() ||
                   is_hollow(city, {corner, eye.z});
        };
        return !is_in_building(city, eye, wall_clearance) &&
               !is_near_slab(city, eye, wall_clearance, eye.z - wall_clearance,
                             eye.z + 3 * wall_clearance) &&
               std::ranges::all_of(Rect::around(eye, wall_clearance).corners(), is_free);
    };
    float room = 0;
    while (room < full_distance && is_clear(eye_at(room + step))) room += step;
    distance_ = room < distance_ ? room : glm::mix(distance_, room, catching_up);

    View view = lens;
    view.eye = eye_at(distance_);
    view.forward = glm::normalize(glm::vec3(forward, car.slope * std::cos(yaw) / 2 - 0.07f));
    return view;
}

}  // namespace malecon
