#include "pilot.hpp"

namespace malecon {
namespace {

void set_views(Moment& moment, const View& drivers, const Seat& seat) {
    moment.views.assign(1, drivers);
    if (seat.has_mirrors)
        std::ranges::copy(mirror_views(moment.car.pose, seat.lens),
                          std::back_inserter(moment.views));
}

}  // namespace

void CameraCrew::shoot(Moment& moment, const Seat& seat) {
    const View chase = chase_.follow(city_, moment.car, seat.lens, moment.head_yaw);
    moment.is_in_cockpit = seat.is_in_cockpit;
    set_views(moment,
              seat.is_in_cockpit
                  ? cockpit_view(city_, moment.car, moment.lean, seat.lens, moment.head_yaw)
                  : chase,
              seat);
}

Pilot::Pilot(const City& city, const Options& options)
    : city_(city),
      seed_(options.seed),
      player_(city, options.scenario ? options.scenario->start : city.start,
              options.scenario ? options.scenario->start_speed : 0),
      crew_(city) {
    moment_.car = player_.car();
    moment_.is_tour = options.tour.has_value();
    if (options.tour) tour_.emplace(city, *options.tour, seed_, options.lens(), options.tour_start);
    if (options.autopilot)
        toggle_autopilot(options.scenario ? options.scenario->route : std::span<const RoadId>());
}

const Moment& Pilot::next(const Seat& seat, const Input& input, std::span<const Car> traffic,
                          Tick now) {
    constexpr float quickness = 0.2f;  // the share of the way that the head turns in a tick
    if (tour_) {
        glide(seat);
    } else {
        drive(input.controls, traffic, now);
        moment_.head_yaw = glm::mix(moment_.head_yaw, input.look, quickness);
        crew_.shoot(moment_, seat);
    }
    return moment_;
}

void Pilot::toggle_autopilot(std::span<const RoadId> route) {
    if (autopilot_)
        autopilot_.reset();
    else
        autopilot_.emplace(city_, seed_, route);
}

void Pilot::glide(const Seat& seat) {
    View view = tour_->next();
    view.aspect = seat.lens.aspect;
    view.range = seat.lens.range;
    moment_.car.pose = tour_->pose();
    moment_.car.speed = tour_->speed();
    set_views(moment_, view, seat);
}

void Pilot::drive(Controls controls, std::span<const Car> traffic, Tick now) {
    constexpr float deliberate = 0.3f;  // so that a loose wheel does not count
    if (std::max({controls.throttle, controls.brake, std::abs(controls.steering)}) > deliberate)
        autopilot_.reset();
    if (autopilot_) controls = autopilot_->drive(player_, traffic, now);
    player_.drive(controls, traffic);

    moment_.car = player_.car();
    moment_.is_on_autopilot = autopilot_.has_value();
    moment_.controls = controls;
    moment_.lean = player_.lean();
    moment_.gear = player_.gear();
    moment_.throttle = player_.throttle();
    moment_.revs = player_.revs();
    moment_.skid = player_.skid();
    moment_.impact = player_.impact();
}

}  // namespace malecon
