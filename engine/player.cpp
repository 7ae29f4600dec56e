#include <malecon/engine/player.hpp>
#include <malecon/traffic/footprint.hpp>

#include <algorithm>

namespace malecon {
namespace {

constexpr float wheelbase = 2.9f;      // metres
constexpr float full_lock = 0.62f;     // radians
constexpr float steering_rate = 2.6f;  // full locks a second
constexpr float grip = 8.5f;           // metres a second squared, sideways
constexpr float pull = 4.6f;           // metres a second squared, from rest
constexpr float braking = 9;
constexpr float coasting = 0.7f;
constexpr float top_speed = 42;  // metres a second; less in a tick than the car's half width
constexpr float top_reverse_speed = 7;

/// The shortest move that takes a circle out of the wall that it overlaps most.
glm::vec2 way_out(const City& city, glm::vec2 centre, float radius) {
    glm::vec2 move{};
    city.building_index.for_each_in(Rect::around(centre, radius), [&](std::uint32_t index) {
        for (const Solid& solid : city.buildings[index].solids) {
            if (solid.base > PlayerCar::look.vehicle().height) continue;
            for_each_edge(solid.footprint, [&](glm::vec2 from, glm::vec2 to) {
                const glm::vec2 away = centre - nearest_on_segment(from, to, centre);
                const float gap = glm::length(away);
                if (gap > 0 && radius - gap > glm::length(move)) move = away / gap * (radius - gap);
            });
        }
    });
    return move;
}

}  // namespace

void PlayerCar::drive(const Controls& controls, std::span<const Car> traffic) {
    change_speed(controls);

    // The faster the car, the less the wheels may turn before the tyres would let go.
    const float lock = std::min(full_lock, std::atan2(grip * wheelbase, speed_ * speed_));
    const float most = steering_rate * lock * tick_seconds * (controls.steering == 0 ? 2.0f : 1.0f);
    wheel_angle_ += std::clamp(controls.steering * lock - wheel_angle_, -most, most);
    wheel_angle_ = std::clamp(wheel_angle_, -lock, lock);

    const glm::vec2 rear_axle =
        glm::vec2(pose_.position) + pose_.forward() * (speed_ * tick_seconds - wheelbase / 2);
    pose_.heading += speed_ * tick_seconds * std::tan(wheel_angle_) / wheelbase;
    pose_.position = {rear_axle + pose_.forward() * wheelbase / 2.0f, pose_.position.z};
    keep_off(traffic);
    keep_out_of_walls();
}

void PlayerCar::return_to_road() {
    if (const auto place = nearest_lane(city_, pose_, LaneKind::any_road_lane, widest_city))
        pose_ = city_.network.pose_at(*place);
    speed_ = 0;
    wheel_angle_ = 0;
}

void PlayerCar::change_speed(const Controls& controls) {
    // In reverse the pedals swap their jobs.
    const bool reversing = speed_ < 0 || (speed_ == 0 && controls.brake > controls.throttle);
    const float go = reversing ? controls.brake : controls.throttle;
    const float stop = reversing ? controls.throttle : controls.brake;
    const float pace = std::abs(speed_);
    const float push = go * pull * (1 - pace / (reversing ? top_reverse_speed : top_speed));
    const float change = push - stop * braking - (1 - go) * coasting;
    speed_ = std::max(pace + change * tick_seconds, 0.0f) * (reversing ? -1.0f : 1.0f);
}

/// Traffic keeps to its lanes, so the player's car does all the giving.
void PlayerCar::keep_off(std::span<const Car> traffic) {
    for (const Car& other : traffic) {
        const auto move = Footprint::of(pose_, look).way_off(Footprint::of(other.pose, other.look));
        if (!move || *move == glm::vec2()) continue;
        pose_.position += glm::vec3(*move, 0);
        const glm::vec2 normal = glm::normalize(*move);
        const float closing =
            glm::dot(other.pose.forward() * other.speed - pose_.forward() * speed_, normal);
        speed_ += std::max(closing, 0.0f) * glm::dot(normal, pose_.forward());
    }
}

/// The body is three circles in a row. A push on an end one also turns the car, along the wall.
void PlayerCar::keep_out_of_walls() {
    constexpr int passes = 4;
    const VehicleModel& body = look.vehicle();
    const float radius = body.width / 2 + 0.1f;
    const float reach = body.length / 2 - body.width / 2;
    for (int pass = 0; pass < passes; ++pass)
        for (const float along : {reach, 0.0f, -reach}) {
            const glm::vec2 forward = pose_.forward();
            const glm::vec2 move =
                way_out(city_, glm::vec2(pose_.position) + forward * along, radius);
            if (move == glm::vec2()) continue;
            pose_.position += glm::vec3(move, 0);
            pose_.heading += cross(forward, move) * along / (4 * reach * reach);
            const float head_on = glm::dot(forward, glm::normalize(move));
            if (pass == 0 && head_on * speed_ < 0) speed_ *= 1 - head_on * head_on;
        }

    const Rect limits = city_.grid.bounds().grown(-pvs_cell_size);
    const glm::vec2 inside = glm::clamp(glm::vec2(pose_.position), limits.min, limits.max);
    if (inside != glm::vec2(pose_.position)) speed_ = 0;
    pose_.position = {inside, pose_.position.z};
}

}  // namespace malecon
