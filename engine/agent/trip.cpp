#include "trip.hpp"

#include <numbers>

#include "base/limits.hpp"
#include "scenario/director.hpp"
#include "scenario/measures/examiner.hpp"
#include "vicinity.hpp"

namespace malecon {
namespace {

float yes_if(bool holds) { return holds ? 1 : 0; }
float within_half_a_turn(float angle) {
    return std::remainder(angle, 2 * std::numbers::pi_v<float>);
}

Course course_of(const Session& session) {
    const Pose& start = session.driver().car.pose;
    if (const Director* director = session.director())
        return {session.city(), start, director->route().roads_left(), std::nullopt};
    return {session.city(), start, {}, Random(session.options().seed, 0xc0a25e)};
}

}  // namespace

Trip::Trip(const Session& session, Tick ticks)
    : course_(course_of(session)), end_(session.frame().tick + ticks) {
    take_stock(session);
}

void Trip::step(Session& session, AgentAction action) {
    constexpr float seconds = to_seconds(ticks_per_step);
    Limits()
        .within("steering", action.steering, -1, 1)
        .within("pedal", action.pedal, -1, 1)
        .enforce("The action");
    const Car before = session.driver().car;
    const float nose = before.size().x / 2;
    const std::optional<Course::StopLine> line = course_.stop_line_after(nose);

    bool has_crashed = false;
    for (Tick i = 0; i < ticks_per_step; ++i) {
        session.tick({{.throttle = std::max(action.pedal, 0.0f),
                       .brake = std::max(-action.pedal, 0.0f),
                       .steering = action.steering,
                       .has_pedals = true}});
        has_crashed = has_crashed || is_colliding(session.driver(), session.frame());
    }

    const Car& car = session.driver().car;
    outcome_.progress = course_.follow(car.pose);
    outcome_.collision = yes_if(has_crashed);
    outcome_.red_light = yes_if(line && line->metres - outcome_.progress < nose &&
                                session.city().network.lane(line->turn).signal.exists() &&
                                session.light_of(line->turn) == Light::red);
    const float turn = within_half_a_turn(car.pose.heading - before.pose.heading);
    const CarFrame midway(Pose{before.pose.position, before.pose.heading + turn / 2});
    motion_.sideways_speed = midway.place_of(car.pose.position).y / seconds;
    motion_.yaw_rate = turn / seconds;
    motion_.acceleration = (car.speed - before.speed) / seconds;
    take_stock(session);
}

void Trip::take_stock(const Session& session) {
    constexpr float least_leeway = 5;  // metres to either side
    constexpr float turned_round = 2;  // radians
    const Car& car = session.driver().car;
    const Pose on_route = course_.pose_ahead(0);
    const float leeway =
        std::max(session.city().network.road(course_.lane().road).width(), least_leeway);
    heading_ = within_half_a_turn(car.pose.heading - on_route.heading);
    motion_.speed = car.speed;
    motion_.curvature = car.curvature;
    motion_.slope = car.slope;

    Observation::Outcome& now = outcome_;
    now.offset = CarFrame(on_route).place_of(car.pose.position).y;
    now.speeding = std::max(car.speed - course_.lane().speed_limit, 0.0f);
    now.off_route = yes_if(glm::distance(car.pose.position, on_route.position) > leeway ||
                           std::abs(heading_) > turned_round);
    now.arrived = yes_if(session.directions().has_arrived.value_or(false));
    now.terminated = std::max({now.collision, now.off_route, now.arrived});
    now.truncated =
        yes_if(now.terminated == 0 && (session.is_over() || session.frame().tick >= end_));
    now.x = car.pose.position.x;
    now.y = car.pose.position.y;
    now.heading = within_half_a_turn(car.pose.heading);
}

}  // namespace malecon
