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

namespace {

/// Each view is square on to its screen, so that straight lines stay straight across the bezels.
void spread_over(const Screens& screens, DriverState& state) {
    View& middle = state.views.front();
    const float height = screens.width * static_cast<float>(screens.count) / middle.aspect;
    middle.fov_y = 2 * std::atan(height / 2 / screens.distance);
    middle.aspect = screens.width / height;
    if (screens.count == 1) return;

    // Seen from above: x is ahead, and y to the left.
    const glm::vec2 hinge(screens.distance, (screens.width + screens.bezel) / 2);
    const float angle = screens.angle.value_or(2 * std::atan2(hinge.y, hinge.x));
    const glm::vec2 facing = Pose{{}, angle}.forward();
    const float inner_edge = glm::dot(hinge, left_of(facing)) + screens.bezel / 2;
    const float outer_edge = inner_edge + screens.width;
    const float half_width = std::max(std::abs(inner_edge), std::abs(outer_edge));
    state.layout = {3, -glm::vec2(outer_edge, inner_edge) / half_width};

    View side = middle;
    side.fov_y = 2 * std::atan(height / 2 / glm::dot(hinge, facing));
    side.aspect = 2 * half_width / height;
    const glm::vec3 ahead = middle.forward;
    const glm::vec3 left = glm::normalize(glm::cross(middle.up, ahead));
    side.up = glm::cross(ahead, left);
    for (const float hand : {1.0f, -1.0f}) {
        side.forward = ahead * facing.x + left * facing.y * hand;
        state.views.push_back(side);
    }
}

}  // namespace

View view_from_above(const Pose& pose, std::optional<glm::vec3> focus, float aspect) {
    constexpr float lowest = 38;  // metres
    constexpr float highest = 280;
    const glm::vec3 ahead(pose.forward(), 0);
    const glm::vec3 other = focus.value_or(pose.position + 25.0f * ahead);
    const float height = std::min(lowest + 1.3f * glm::distance(pose.position, other), highest);
    const glm::vec3 forward = glm::normalize(0.1f * ahead - glm::vec3(0, 0, 1));
    return {.eye = (pose.position + other) / 2.0f - forward * height,
            .forward = forward,
            .fov_y = 0.7f,
            .aspect = aspect};
}

void set_views(DriverState& state, const View& ahead, const Seat& seat) {
    state.views.assign(1, ahead);
    state.layout = {};
    if (seat.screens) spread_over(*seat.screens, state);
    if (seat.has_mirrors)
        std::ranges::copy(mirror_views(state.car.pose, seat.lens, state.car.slope),
                          std::back_inserter(state.views));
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
