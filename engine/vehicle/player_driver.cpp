#include "player_driver.hpp"

namespace malecon {
namespace {

void set_views(DriverState& state, const View& drivers, const Seat& seat) {
    state.views.assign(1, drivers);
    if (seat.has_mirrors)
        std::ranges::copy(mirror_views(state.car.pose, seat.lens), std::back_inserter(state.views));
}

}  // namespace

void Cameras::aim(DriverState& state, const Seat& seat) {
    const View chase = chase_.follow(city_, state.car, seat.lens, state.head_yaw);
    state.is_in_cockpit = seat.is_in_cockpit;
    set_views(state,
              seat.is_in_cockpit
                  ? cockpit_view(city_, state.car, state.lean, seat.lens, state.head_yaw)
                  : chase,
              seat);
}

PlayerDriver::PlayerDriver(const City& city, std::uint64_t seed, const Pose& start, float speed)
    : city_(city), seed_(seed), player_(city, start, speed), cameras_(city) {
    state_.car = player_.car();
}

void PlayerDriver::take_tour(TourKind kind, const View& lens, const std::optional<Pose>& start) {
    tour_.emplace(
        city_, kind, seed_, lens,
        start ? nearest_lane(city_, *start, LaneKind::with_traffic, widest_city) : std::nullopt);
    state_.is_tour = true;
}

const DriverState& PlayerDriver::next(const Seat& seat, const Input& input,
                                      std::span<const Car> traffic, Tick now) {
    constexpr float quickness = 0.2f;  // the share of the way that the head turns in a tick
    if (tour_) {
        follow_tour(seat);
    } else {
        drive(input.controls, traffic, now);
        state_.head_yaw = glm::mix(state_.head_yaw, input.look, quickness);
        cameras_.aim(state_, seat);
    }
    return state_;
}

void PlayerDriver::toggle_autopilot(std::span<const RoadId> route) {
    if (autopilot_)
        autopilot_.reset();
    else
        autopilot_.emplace(city_, seed_, route);
}

void PlayerDriver::follow_tour(const Seat& seat) {
    View view = tour_->next();
    view.aspect = seat.lens.aspect;
    view.range = seat.lens.range;
    state_.car.pose = tour_->pose();
    state_.car.speed = tour_->speed();
    set_views(state_, view, seat);
}

void PlayerDriver::drive(Controls controls, std::span<const Car> traffic, Tick now) {
    constexpr float deliberate = 0.3f;  // so that a loose wheel does not count
    if (std::max({controls.throttle, controls.brake, std::abs(controls.steering)}) > deliberate)
        autopilot_.reset();
    if (autopilot_) controls = autopilot_->drive(player_, traffic, now);
    player_.drive(controls, traffic);

    state_.car = player_.car();
    state_.is_on_autopilot = autopilot_.has_value();
    state_.controls = controls;
    state_.lean = player_.lean();
    state_.gear = player_.gear();
    state_.throttle = player_.throttle();
    state_.revs = player_.revs();
    state_.skid = player_.skid();
    state_.impact = player_.impact();
}

}  // namespace malecon
