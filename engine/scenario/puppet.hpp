// A scripted vehicle. It steers along its lanes and keeps its distance, but gives way to nobody.
#pragma once

#include "director.hpp"

namespace malecon {

/// `subject` is where distances are measured to if the trigger has no place. `last` is when the one
/// before it fired.
bool fires(const Trigger& trigger, const Car& player, glm::vec2 subject, Tick now, Tick last);

class Director::Puppet {
public:
    Puppet(const City& city, const ScriptedVehicle& script, CarId id, std::uint64_t seed);

    /// Advances to the tick after the fleet's, among the other scripted vehicles.
    void act(const DriverState& driver, const Fleet& fleet, std::span<const Car> others);

    bool is_on_the_road() const { return is_on_the_road_; }
    int times_a_hazard() const { return times_a_hazard_; }
    const Car& car() const { return car_; }

private:
    void try_to_enter(const DriverState& driver, std::span<const Car> traffic);
    bool is_hidden(const Pose& pose, std::span<const View> views);
    void perform(const ScriptedVehicle::Action& action);
    void drive(std::span<const Car> traffic, Tick now);

    const City* city_;
    const ScriptedVehicle* script_;
    Car car_;
    Course course_;
    bool is_due_ = false;
    bool is_on_the_road_ = false;
    int times_a_hazard_ = 0;
    bool ignores_lights_ = false;
    float wish_;  // metres a second
    std::optional<float> braking_;
    std::size_t next_action_ = 0;
    Tick last_action_ = 0;
    std::optional<Cell> eye_cell_;
    std::vector<PvsCell::Ground> seen_from_there_;
};

}  // namespace malecon
