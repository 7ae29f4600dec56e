#include "player.hpp"

#include <malecon/traffic/footprint.hpp>

#include <algorithm>
#include <numbers>
#include <utility>

namespace malecon {
namespace {

constexpr float weight_per_kilogram = 9.81f;
constexpr int steps_per_tick = 4;
constexpr float full_braking = 1.3f;    // times its weight, which is more than any tyre can take
constexpr float front_braking = 0.76f;  // the share of that

/// Against dry asphalt.
float friction_of(const Surface& surface, RoadState roads) {
    constexpr std::array by_paving{1.0f, 0.8f, 0.6f, 0.12f};
    constexpr std::array by_state{1.0f, 0.68f, 0.12f};
    const float own =
        surface.kind == Surface::Kind::earth ? 0.55f : by_paving.at(index_of(surface.paving));
    return std::max(own * by_state.at(index_of(roads)), 0.1f);
}

/// Metres by which it is uneven.
float roughness_of(const Surface& surface) {
    constexpr std::array by_paving{0.0f, 0.006f, 0.004f, 0.0f};
    return surface.kind == Surface::Kind::earth ? 0.005f : by_paving.at(index_of(surface.paving));
}

bool is_passable(const City& city, glm::vec3 point) {
    constexpr float steepest = 0.45f;
    constexpr float roadway = 2;  // metres from the middle of a lane
    const Ground& ground = city.ground();
    return city.grid.bounds().grown(-pvs_cell_size).contains(point) &&
           (ground.is_flat() || !ground.holds(point) ||
            is_near_lane(city, point, roadway, roadway) ||
            (!city.land.water_at(point) &&
             glm::length(ground.slope_at(point, Ground::step)) < steepest));
}

}  // namespace

PlayerCar::PlayerCar(const City& city, const Pose& pose, float speed, CarSpec spec, RoadState roads)
    : city_(city),
      spec_(std::move(spec)),
      roads_(roads),
      bodies_(city, spec_),
      surfaces_(city),
      drivetrain_(spec_, speed) {
    for (std::size_t i = 0; i < corners_.size(); ++i) {
        // Stiffer tyres at the rear make it understeer.
        const bool is_in_front = i < 2;
        const float share = is_in_front ? spec_.front_weight : 1 - spec_.front_weight;
        corners_[i] = {{spec_.wheelbase * (1 - share) * (is_in_front ? 1.0f : -1.0f),
                        spec_.track * (i % 2 == 0 ? 0.5f : -0.5f), -spec_.mass_height},
                       spec_.mass * weight_per_kilogram * share / 2,
                       {spec_.wheel_radius, is_in_front ? 0.2f : 0.13f}};
    }
    stand_at(pose, speed);
}

void PlayerCar::drive(const Controls& controls, const Neighbours& neighbours) {
    const BodyState before = body_;
    steer(controls);
    drivetrain_.work(controls, speed());
    feel_the_ground();
    bodies_.begin_tick(neighbours);
    impact_ = 0;
    float felt = 0;
    for (int step = 0; step < steps_per_tick; ++step) {
        felt += push_corners(controls, tick_seconds / steps_per_tick) / steps_per_tick;
        impact_ += bodies_.step(tick_seconds / steps_per_tick);
        body_ = bodies_.state();
    }
    bodies_.end_tick(struck_);

    // Tyres that grip by slipping would let a braked car creep for ever. A keyboard's brake is also
    // its reverse, so there the car holds itself on a hill.
    constexpr float creeping = 0.06f;  // metres a second
    constexpr float level = 0.015f;    // a slope
    const bool is_held =
        drivetrain_.brake() > 0.05f || !controls.has_pedals || glm::length(gradient_) < level;
    if ((controls.handbrake || (is_held && drivetrain_.throttle() == 0)) && impact_ == 0 &&
        glm::length(velocity()) < creeping) {
        body_.velocity = {0, 0, body_.velocity.z};
        body_.position = {glm::vec2(before.position), body_.position.z};
        body_.spin.z = 0;
    }
    keep_within_bounds(before);
    bodies_.set_state(body_);

    const glm::vec2 forward = body_.axes[0];
    pose_.heading +=
        std::atan2(cross(pose_.forward(), forward), glm::dot(pose_.forward(), forward));
    float step_up = 0;
    for (const Corner& corner : corners_)
        step_up += surfaces_.at({glm::vec2(corner.ground), floor_}).step / 4;
    pose_.position = {glm::vec2(body_.position), floor_ + step_up};
    constexpr float odometer_limit = 1000;  // metres, so that it stays exact
    rolled_ = std::fmod(rolled_ + speed() * tick_seconds, odometer_limit);
    lamps_ = {drivetrain_.brake() > 0 || controls.handbrake, controls.indicates_left,
              controls.indicates_right};

    constexpr float hardest_blow =
        4;  // metres a second, which turns the wheel as hard as it can be
    const float side =
        cross(pose_.forward(), glm::vec2(body_.velocity - before.velocity)) < 0 ? -1.0f : 1.0f;
    steering_force_ = std::clamp(felt + side * impact_ / hardest_blow, -1.0f, 1.0f);
}

void PlayerCar::return_to_road(std::span<const Car> traffic) {
    constexpr float stride = 2;  // metres
    if (std::optional<LanePlace> place =
            nearest_lane(city_, pose_, LaneKind::any_road_lane, widest_city)) {
        const auto is_in_the_way = [&](const Car& other) {
            return Footprint::of(city_.network.pose_at(*place), spec_.look, 0.3f)
                .way_off(Footprint::of(other))
                .has_value();
        };
        while (place->offset > 0 && std::ranges::any_of(traffic, is_in_the_way))
            place = city_.network.place_at(place->lane, to_metres(place->offset) - stride);
        stand_at(city_.network.pose_at(*place), 0);
    }
}

Car PlayerCar::car() const {
    return {.pose = pose_,
            .speed = speed(),
            .look = spec_.look,
            .lamps = lamps_,
            .curvature = std::tan(wheel_angle_) / spec_.wheelbase,
            .rolled = rolled_,
            .slope = glm::dot(gradient_, pose_.forward())};
}

glm::vec2 PlayerCar::lean() const {
    return {body_.axes[1].z, glm::dot(gradient_, pose_.forward()) - body_.axes[0].z};
}

Controls PlayerCar::pedals_for(float acceleration) const {
    const float needed =
        spec_.mass * (acceleration + weight_per_kilogram * glm::dot(gradient_, pose_.forward())) +
        resistance();
    const float coasting = drivetrain_.torque_with(0, driven_spin()) / spec_.wheel_radius;
    const float most = drivetrain_.torque_with(1, driven_spin()) / spec_.wheel_radius;
    return {
        .throttle = std::clamp((needed - coasting) / std::max(most - coasting, 1.0f), 0.0f, 1.0f),
        .brake = std::clamp((coasting - needed) / (full_braking * weight_per_kilogram * spec_.mass),
                            0.0f, 1.0f),
        .has_pedals = true};
}

float PlayerCar::skid() const {
    return std::ranges::max(corners_, {}, [](const Corner& corner) { return corner.wheel.sliding; })
        .wheel.sliding;
}

void PlayerCar::stand_at(const Pose& pose, float speed) {
    pose_ = pose;
    floor_ = pose.position.z;
    body_ = {pose.position + glm::vec3(0, 0, spec_.mass_height),
             {{pose.forward(), 0}, {left_of(pose.forward()), 0}, {0, 0, 1}}};
    feel_the_ground();
    body_.axes[0] = glm::normalize(glm::vec3(pose.forward(), glm::dot(gradient_, pose.forward())));
    body_.axes[2] = glm::cross(body_.axes[0], body_.axes[1]);
    body_.velocity = body_.axes[0] * speed;
    bodies_.set_state(body_);
    wheel_angle_ = 0;
    for (Corner& corner : corners_) {
        corner.wheel.spin = speed / spec_.wheel_radius;
        corner.squeeze = 0;
    }
}

/// A wheel turns the road wheels in proportion. A key or a stick cannot be held at a fine angle, so
/// it asks for a share of the bend that the tyres can take at this speed, and gets there gradually.
void PlayerCar::steer(const Controls& controls) {
    constexpr float rate = 2.6f;         // full locks a second
    constexpr float slip_angle = 0.03f;  // radians more, which the front tyres need
    if (controls.has_wheel) {
        wheel_angle_ = std::clamp(controls.steering, -1.0f, 1.0f) * spec_.lock;
        return;
    }
    const float sideways = 0.85f * corners_.front().friction * weight_per_kilogram;
    const float lock =
        std::min(spec_.lock, std::atan2(sideways * spec_.wheelbase, speed() * speed()) +
                                 slip_angle * corners_.front().friction);
    const float most = rate * lock * tick_seconds * (controls.steering == 0 ? 2.0f : 1.0f);
    wheel_angle_ +=
        std::clamp(std::clamp(controls.steering, -1.0f, 1.0f) * lock - wheel_angle_, -most, most);
}

void PlayerCar::feel_the_ground() {
    constexpr float bump_length = 0.35f;  // metres
    ramp_ = ramp_under(city_, {{glm::vec2(body_.position), floor_}, pose_.heading});
    std::array<float, 4> floors{};
    for (std::size_t i = 0; i < corners_.size(); ++i) {
        Corner& corner = corners_[i];
        const glm::vec2 offset = body_.axes * corner.place;
        const glm::vec2 place = glm::vec2(body_.position) + offset;
        const float expected = floor_ + glm::dot(gradient_, offset);
        floors[i] = floor_under({place, expected}).value_or(expected);
        const Surface surface = surfaces_.at({place, floors[i]});
        const float bump =
            std::sin(place.x / bump_length * 5) * std::sin(place.y / bump_length * 4);
        corner.ground = {place, floors[i] + surface.step + roughness_of(surface) * bump};
        corner.friction = spec_.tyre_grip * friction_of(surface, roads_);
    }
    const float ahead = (floors[0] + floors[1] - floors[2] - floors[3]) / (2 * spec_.wheelbase);
    const float aside = (floors[0] + floors[2] - floors[1] - floors[3]) / (2 * spec_.track);
    gradient_ = pose_.forward() * ahead + left_of(pose_.forward()) * aside;
}

std::optional<float> PlayerCar::floor_under(glm::vec3 point) const {
    constexpr float agreeing = 0.1f;  // metres
    const std::optional<float> floor = floor_at(city_, point);
    if (!ramp_) return floor;
    const float of_lane = ramp_->height_at(point);
    return floor && std::abs(*floor - of_lane) < agreeing ? *floor : of_lane;
}

float PlayerCar::push_corners(const Controls& controls, float seconds) {
    constexpr float damping = 0.45f;        // of that which would just stop it bouncing
    constexpr float fastest_stroke = 1.5f;  // metres a second, past which a damper gives way
    constexpr float travel = 0.1f;          // metres, past which a spring is far stiffer
    constexpr float load_loss = 0.08f;      // of a tyre's friction, under twice its weight
    constexpr float handbrake_torque = 2500;
    const float pulse = 2 * std::numbers::pi_v<float> * spec_.springs;
    const glm::vec3 normal = glm::normalize(glm::vec3(-gradient_, 1));
    const float axle_torque = drivetrain_.torque(driven_spin());

    std::array<float, 4> squeezes{};
    for (std::size_t i = 0; i < corners_.size(); ++i) {
        const glm::vec3 foot = body_.position + body_.axes * corners_[i].place;
        squeezes[i] = corners_[i].ground.z +
                      glm::dot(gradient_, glm::vec2(foot - corners_[i].ground)) - foot.z;
    }
    float felt = 0;
    for (std::size_t i = 0; i < corners_.size(); ++i) {
        Corner& corner = corners_[i];
        const bool is_in_front = corner.is_in_front();
        const float stroke =
            std::clamp((squeezes[i] - std::exchange(corner.squeeze, squeezes[i])) / seconds,
                       -fastest_stroke, fastest_stroke);
        const float roll_bar = (is_in_front ? 0.6f : 0.2f) * (squeezes[i] - squeezes[i ^ 1U]);
        const float spring = squeezes[i] + roll_bar + 3 * std::max(squeezes[i] - travel, 0.0f);
        const float weight =
            corner.weight * std::max(1 + (pulse * pulse * spring + 2 * damping * pulse * stroke) /
                                             weight_per_kilogram,
                                     0.0f);

        const glm::vec2 heading =
            Pose{{},
                 std::atan2(body_.axes[0].y, body_.axes[0].x) + (is_in_front ? wheel_angle_ : 0)}
                .forward();
        const glm::vec3 forward = glm::normalize(glm::vec3(heading, glm::dot(gradient_, heading)));
        const glm::vec3 left = glm::cross(normal, forward);
        const glm::vec3 offset = body_.axes * corner.place;
        const glm::vec3 velocity = body_.velocity_at(offset);
        const float brake_share = (is_in_front ? front_braking : 1 - front_braking) / 2;
        const glm::vec2 grip = corner.wheel.roll(
            {.velocity = {glm::dot(velocity, forward), glm::dot(velocity, left)},
             .weight = weight,
             .friction = corner.friction *
                         std::max(1 - load_loss * (weight / corner.weight - 1), 0.7f) *
                         (is_in_front ? 0.98f : 1.08f),
             .drive = is_in_front == spec_.has_front_drive ? axle_torque / 2 : 0,
             .brake = drivetrain_.brake() * full_braking * weight_per_kilogram * spec_.mass *
                      brake_share * spec_.wheel_radius,
             .handbrake = controls.handbrake && !is_in_front ? handbrake_torque : 0,
             .has_abs = spec_.has_abs || !controls.has_pedals,
             .has_traction_control = !controls.has_pedals},
            seconds);
        bodies_.push(normal * weight + forward * grip.x + left * grip.y, offset);

        // A tyre pulls from behind the steering axis, and less so as it begins to slide. A bump
        // under one wheel tugs at it.
        if (!is_in_front) continue;
        const float trail = 0.3f + 0.7f * std::max(1 - corner.wheel.slip, 0.0f);
        felt += -grip.y * trail / corner.weight +
                0.4f * stroke / fastest_stroke * (i == 0 ? 1.0f : -1.0f);
    }
    if (glm::length(velocity()) > 0.01f)
        bodies_.push(-glm::normalize(body_.velocity) * resistance(), {});
    return felt;
}

/// Where there is nothing to stand on, or only water or a cliff, it stops at the edge.
void PlayerCar::keep_within_bounds(const BodyState& before) {
    constexpr float most_tilted = 0.9f;  // a cosine
    const std::optional<float> floor = floor_under({glm::vec2(body_.position), floor_});
    if (floor && is_passable(city_, {glm::vec2(body_.position), *floor})) {
        floor_ = *floor;
    } else {
        impact_ += glm::length(velocity());
        body_.position = before.position;
        body_.velocity = {};
    }
    if (body_.axes[2].z < std::min(most_tilted, before.axes[2].z)) {
        body_.axes = before.axes;
        body_.spin = {0, 0, body_.spin.z};
    }
}

/// Newtons, of the air and of rolling.
float PlayerCar::resistance() const {
    constexpr float half_air_density = 0.6f;
    constexpr float rolling = 0.013f;
    return half_air_density * spec_.drag_area * glm::dot(velocity(), velocity()) +
           rolling * weight_per_kilogram * spec_.mass;
}

float PlayerCar::driven_spin() const {
    const std::size_t first = spec_.has_front_drive ? 0 : 2;
    return (corners_[first].wheel.spin + corners_[first + 1].wheel.spin) / 2;
}

}  // namespace malecon
