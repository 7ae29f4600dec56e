#include "puppet.hpp"

#include <malecon/traffic/people.hpp>

#include <numbers>

namespace malecon {

bool Puppet::act(const Set& set) {
    if (!has_entered_) {
        has_entered_ = try_to_enter(set);
        return false;
    }
    std::optional<Car> car = set.guests.car(id_);
    if (!car || set.guests.is_wreck(id_)) return false;
    const bool is_hit = car->look.is_person() && car->fall == 0 && !set.viewer.driver.is_tour &&
                        knocks_down(set.situation.player, car->pose, car->look);
    if (is_hit || car->fall > 0) {
        car->speed = 0;
        car->fall = std::min(car->fall + tick_seconds / falling_time, 1.0f);
        set.guests.drop_course(id_);
        set.guests.move_body(*car);
    } else if (set.guests.has_course(id_)) {
        drive_on(set, *car);
    } else {
        walk_on(set, *car);
    }
    return is_hit;
}

const Trigger* Puppet::awaited() const {
    if (!has_entered_) return script_->entrance ? &*script_->entrance : nullptr;
    if (pacing_) return &script_->actions[next_action_ - 1].when;
    return next_action_ < script_->actions.size() ? &script_->actions[next_action_].when : nullptr;
}

bool Puppet::try_to_enter(const Set& set) {
    const std::optional<FixedPath>& path = script_->own_path;
    const Pose pose = path ? path->pose_at(0) : network_->pose_at(script_->place);
    std::optional<LanePlace> start = script_->place;
    if (script_->entrance) {
        is_due_ = is_due_ || set.situation.fires(*script_->entrance, pose.position);
        if (!is_due_) return false;
        if (!path) start = find_entrance(set);
        if (path ? !set.hiding_places.hides(pose, script_->look, set.viewer.driver.views) : !start)
            return false;
        last_action_ = set.situation.now;
    }
    take_due_actions(set.situation, pose.position);
    speed_ = script_->speed;
    if (path)
        set.guests.park_body({.id = id_, .pose = pose, .look = script_->look});
    else
        set.guests.enter(id_, script_->look, *start, script_->speed, orders_);
    return true;
}

/// At its place, or as little farther back along that lane as it takes.
std::optional<LanePlace> Puppet::find_entrance(const Set& set) const {
    constexpr Distance stride = to_distance(2);
    constexpr Distance farthest = to_distance(88);
    const DriverState& driver = set.viewer.driver;
    for (Distance back = 0; back <= script_->place.offset && back < farthest; back += stride) {
        const LanePlace place{script_->place.lane, script_->place.offset - back};
        const Pose pose = network_->pose_at(place);
        if (glm::distance(driver.car.pose.position, pose.position) > 2 * largest_radius &&
            set.guests.has_room_at(place) &&
            set.hiding_places.hides(pose, script_->look, driver.views))
            return place;
    }
    return std::nullopt;
}

bool Puppet::take_due_actions(const Situation& situation, glm::vec2 place) {
    const std::size_t first = next_action_;
    while (!pacing_ && next_action_ < script_->actions.size() &&
           situation.fires(script_->actions[next_action_].when, place, last_action_)) {
        const Actor::Action& action = script_->actions[next_action_++];
        last_action_ = situation.now;
        if (action.path) orders_.goals = *action.path;
        if (action.change_lane != Side::neither) orders_.change_lane = action.change_lane;
        if (action.speed || action.braking) {
            orders_.speed = action.speed.value_or(0);
            orders_.braking = action.braking.value_or(Orders().braking);
        }
        orders_.breaks_rules = action.ignores_lights.value_or(orders_.breaks_rules);
        until_ = action.goes_until.value_or(until_);
        if (action.reveal) pacing_.emplace(*action.reveal, id_, script_->look, *orders_.speed);
        if (!action.is_hazard) continue;
        ++times_a_hazard_;
        reveal_ = action.reveal;
    }
    return next_action_ > first;
}

std::optional<float> Puppet::paced_speed(const Set& set, const Pacing::PoseAhead& ahead) {
    if (!pacing_) return std::nullopt;
    const std::optional<float> speed = pacing_->speed_for(set.eyesight, set.viewer, ahead);
    last_action_ = set.situation.now;
    if (!speed) pacing_.reset();
    return speed;
}

void Puppet::drive_on(const Set& set, const Car& car) {
    Guests& guests = set.guests;
    const bool was_paced = pacing_.has_value();
    if (const std::optional<float> speed =
            paced_speed(set, [&](float metres) { return guests.pose_ahead(id_, metres); }))
        return guests.set_speed(id_, *speed);
    orders_.goals = guests.orders_of(id_).goals;
    orders_.change_lane = guests.orders_of(id_).change_lane;
    if (take_due_actions(set.situation, car.pose.position) || was_paced) guests.give(id_, orders_);
}

void Puppet::walk_on(const Set& set, Car car) {
    constexpr float sharpest_turn = 0.15f;  // radians in a tick
    constexpr float nimbleness = 4;         // of a person or a prop, over a vehicle
    const FixedPath& path = *script_->own_path;
    take_due_actions(set.situation, car.pose.position);
    const bool is_joining = script_->joins_traffic && until_ == path.length();
    const float before = speed_;
    if (const std::optional<float> paced = paced_speed(set, [&](float metres) {
            return gone_ + metres <= until_ ? std::optional(path.pose_at(gone_ + metres))
                                            : std::nullopt;
        })) {
        speed_ = *paced;
    } else {
        const float agility = car.look.is_vehicle() || car.look.is_cyclist() ? 1 : nimbleness;
        const float braking = orders_.braking * agility;
        speed_ = std::clamp(*orders_.speed, speed_ - braking * tick_seconds,
                            speed_ + car.look.vehicle().acceleration * agility * tick_seconds);
        if (!is_joining) speed_ = std::min(speed_, std::sqrt(2 * braking * (until_ - gone_)));
    }
    if (is_joining && gone_ + speed_ * tick_seconds >= until_) {
        set.guests.drop_body(id_);
        set.guests.enter(id_, car.look, script_->place, speed_, orders_);
        return;
    }
    const float step = std::min(speed_ * tick_seconds, until_ - gone_);
    if (step == 0 && car.speed == 0 && before == 0) return;
    gone_ = std::min(gone_ + step, until_);

    const Pose next = path.pose_at(gone_);
    const float turn =
        std::clamp(std::remainder(next.heading - car.pose.heading, 2 * std::numbers::pi_v<float>),
                   -sharpest_turn, sharpest_turn);
    const glm::vec3 move = next.position - car.pose.position;
    car.pose = {next.position, car.pose.heading + turn};
    // A door goes sideways.
    car.speed = car.look.is_prop() ? glm::dot(glm::vec2(move), car.pose.forward()) / tick_seconds
                                   : step / tick_seconds;
    car.rolled += step;
    car.curvature = car.look.is_vehicle() && step > 0 ? turn / step : 0;
    car.lamps.brake = speed_ < before;
    const bool keeps_right = network_->kerb_side() < 0;
    car.lamps.left = is_joining && keeps_right;
    car.lamps.right = is_joining && !keeps_right;
    step > 0 ? set.guests.move_body(car) : set.guests.park_body(car);
}

}  // namespace malecon
