#include "puppet.hpp"

namespace malecon {

bool fires(const Trigger& trigger, const Car& player, glm::vec2 subject, Tick now, Tick last) {
    const glm::vec2 way = trigger.place.value_or(subject) - glm::vec2(player.pose.position);
    const float distance = glm::length(way);
    const float closing = glm::dot(way, player.pose.forward()) * player.speed;  // × distance
    return now >= to_ticks(trigger.time.value_or(0)) &&
           now - last >= to_ticks(trigger.after.value_or(0)) &&
           distance <= trigger.distance.value_or(distance) &&
           (!trigger.arrival || distance * distance <= closing * *trigger.arrival);
}

void Director::Puppet::act(const DriverState& driver, Guests& guests, HidingPlaces& hiding_places,
                           Tick now) {
    if (has_entered_) {
        if (!guests.has_course(id_) || next_action_ == script_->actions.size()) return;
        const glm::vec2 place = guests.car(id_)->pose.position;
        if (!is_next_action_due(driver, place, now)) return;
        Orders orders = guests.orders_of(id_);
        take_due_actions(driver, place, now, orders);
        guests.give(id_, std::move(orders));
        return;
    }

    const glm::vec2 place = network_->pose_at(script_->place).position;
    is_due_ = is_due_ || !script_->entrance || fires(*script_->entrance, driver.car, place, now, 0);
    if (!is_due_) return;
    const std::optional<LanePlace> start =
        script_->entrance ? find_entrance(driver, guests, hiding_places) : script_->place;
    if (!start) return;
    if (script_->entrance) last_action_ = now;
    Orders orders{.speed = script_->speed};
    take_due_actions(driver, place, now, orders);
    guests.enter(id_, script_->look, *start, script_->speed, std::move(orders));
    has_entered_ = true;
}

/// At its place, or as little farther back along that lane as it takes.
std::optional<LanePlace> Director::Puppet::find_entrance(const DriverState& driver,
                                                         const Guests& guests,
                                                         HidingPlaces& hiding_places) const {
    constexpr Distance stride = to_distance(2);
    constexpr Distance farthest = to_distance(88);
    for (Distance back = 0; back <= script_->place.offset && back < farthest; back += stride) {
        const LanePlace place{script_->place.lane, script_->place.offset - back};
        const Pose pose = network_->pose_at(place);
        if (glm::distance(driver.car.pose.position, pose.position) > 2 * largest_radius &&
            guests.has_room_at(place) && hiding_places.hides(pose, script_->look, driver.views))
            return place;
    }
    return std::nullopt;
}

bool Director::Puppet::is_next_action_due(const DriverState& driver, glm::vec2 place,
                                          Tick now) const {
    return next_action_ < script_->actions.size() &&
           fires(script_->actions[next_action_].when, driver.car, place, now, last_action_);
}

void Director::Puppet::take_due_actions(const DriverState& driver, glm::vec2 place, Tick now,
                                        Orders& orders) {
    for (; is_next_action_due(driver, place, now); last_action_ = now) {
        const ScriptedVehicle::Action& action = script_->actions[next_action_++];
        if (action.path) orders.goals = *action.path;
        if (action.change_lane != Side::neither) orders.change_lane = action.change_lane;
        if (action.speed || action.braking) {
            orders.speed = action.speed.value_or(0);
            orders.braking = action.braking.value_or(Orders().braking);
        }
        orders.breaks_rules = action.ignores_lights.value_or(orders.breaks_rules);
        if (action.is_hazard) ++times_a_hazard_;
    }
}

}  // namespace malecon
