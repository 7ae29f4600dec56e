#include "player_driver.hpp"

namespace malecon {

void Cameras::aim(DriverState& state, const Seat& seat) {
    const View chase = chase_.follow(city_, state.car, seat.lens, state.head_yaw);
    state.is_in_cockpit = seat.is_in_cockpit;
    set_views(state,
              seat.is_in_cockpit
                  ? cockpit_view(city_, state.car, state.lean, seat.lens, state.head_yaw)
                  : chase,
              seat);
}

PlayerDriver::PlayerDriver(const City& city, std::uint64_t seed, const Pose& start, float speed,
                           CarSpec spec, RoadState roads)
    : city_(city),
      seed_(seed),
      player_(city, start, speed, std::move(spec), roads),
      cameras_(city) {
    state_.car = player_.car();
}

void PlayerDriver::take_tour(TourKind kind, const View& lens, const std::optional<Pose>& start) {
    tour_.emplace(
        city_, kind, seed_, lens,
        start ? nearest_lane(city_, *start, LaneKind::with_traffic, widest_city) : std::nullopt);
    state_.is_tour = true;
}

const DriverState& PlayerDriver::next(const Seat& seat, const Input& input,
                                      const Neighbours& neighbours,
                                      const std::optional<Guidance>& guidance) {
    constexpr float quickness = 0.2f;  // the share of the way that the head turns in a tick
    if (tour_) {
        follow_tour(seat);
    } else {
        drive(input.controls, neighbours, guidance);
        state_.head_yaw = glm::mix(state_.head_yaw, input.look, quickness);
        state_.presses_button = input.presses_button;
        cameras_.aim(state_, seat);
    }
    return state_;
}

void PlayerDriver::toggle_autopilot() {
    if (autopilot_)
        autopilot_.reset();
    else
        autopilot_.emplace();
}

void PlayerDriver::follow_tour(const Seat& seat) {
    View view = tour_->next();
    view.aspect = seat.lens.aspect;
    view.range = seat.lens.range;
    state_.car.pose = tour_->pose();
    state_.car.speed = tour_->speed();
    state_.car.slope = tour_->slope();
    set_views(state_, view, seat);
}

void PlayerDriver::drive(Controls controls, const Neighbours& neighbours,
                         const std::optional<Guidance>& guidance) {
    constexpr float deliberate = 0.3f;  // so that a loose wheel does not count
    if (std::max({controls.throttle, controls.brake, std::abs(controls.steering)}) > deliberate)
        autopilot_.reset();
    if (autopilot_) controls = autopilot_->drive(player_, guidance, city_, neighbours.cars);
    if (autopilot_ && feet_) {
        controls.throttle = feet_->throttle;
        controls.brake = feet_->brake;
    }
    player_.drive(controls, neighbours);

    state_.car = player_.car();
    state_.is_on_autopilot = autopilot_.has_value();
    state_.controls = controls;
    state_.steering_wheel = player_.wheel_angle() * player_.spec().steering_ratio;
    state_.lean = player_.lean();
    state_.gear = player_.drivetrain().gear();
    state_.throttle = player_.drivetrain().throttle();
    state_.revs = player_.drivetrain().revs();
    state_.rpm = std::lerp(player_.spec().idle, player_.spec().redline, state_.revs) / one_rpm;
    state_.skid = player_.skid();
    state_.impact = player_.impact();
    state_.steering_force = player_.steering_force();
    state_.struck.assign(player_.struck().begin(), player_.struck().end());
}

}  // namespace malecon
