// A scripted vehicle. It turns its script into orders, and the traffic drives it.
#pragma once

#include "director.hpp"

namespace malecon {

/// `subject` is where distances are measured to if the trigger has no place. `last` is when the one
/// before it fired.
bool fires(const Trigger& trigger, const Car& player, glm::vec2 subject, Tick now, Tick last);

class Director::Puppet {
public:
    Puppet(const City& city, const ScriptedVehicle& script, CarId id)
        : network_(&city.network), script_(&script), id_(id) {}

    /// Before the tick `now`.
    void act(const DriverState& driver, Guests& guests, HidingPlaces& hiding_places, Tick now);

    CarId id() const { return id_; }
    int times_a_hazard() const { return times_a_hazard_; }

private:
    std::optional<LanePlace> find_entrance(const DriverState& driver, const Guests& guests,
                                           HidingPlaces& hiding_places) const;
    bool is_next_action_due(const DriverState& driver, glm::vec2 place, Tick now) const;
    void take_due_actions(const DriverState& driver, glm::vec2 place, Tick now, Orders& orders);

    const RoadNetwork* network_;
    const ScriptedVehicle* script_;
    CarId id_;
    bool is_due_ = false;
    bool has_entered_ = false;
    int times_a_hazard_ = 0;
    std::size_t next_action_ = 0;
    Tick last_action_ = 0;
};

}  // namespace malecon
