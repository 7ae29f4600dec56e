// Plays a scenario: fires its triggers, drives its vehicles, and keeps to its route.
#pragma once

#include <malecon/engine/driver_state.hpp>

#include "scenario.hpp"
#include "sim/simulation.hpp"
#include "vehicle/course.hpp"

namespace malecon {

/// A scripted vehicle that the driver ought to react to.
struct Hazard {
    std::string_view name;
    Car car;
    int occasion = 1;  // one vehicle may be a hazard several times
};

class Director {
public:
    /// Scripted vehicles have ids from this one up.
    static constexpr std::uint32_t first_id = largest_fleet;

    /// `city` and `scenario` must outlive it.
    Director(const City& city, const Scenario& scenario);
    Director(const Director&) = delete;
    Director& operator=(const Director&) = delete;
    ~Director();

    /// To be called before each tick of the fleet. Cues may change `settings`.
    void direct(const DriverState& driver, const Fleet& fleet, Settings& settings);

    const Scenario& scenario() const { return scenario_; }
    /// Those that are on the road.
    std::span<const Car> vehicles() const { return vehicles_; }
    std::span<const Hazard> hazards() const { return hazards_; }
    /// The view from the camera's path, between its first key and its last.
    std::optional<View> camera_at(Tick tick, View lens) const;
    const Directions& directions() const { return directions_; }
    const Course& route() const { return route_; }
    bool is_over() const {
        return directions_.has_arrived.value_or(false) || now_ >= to_ticks(scenario_.time_limit);
    }

private:
    class Puppet;

    void give_cues(const Car& player, Settings& settings);
    void give_directions(const Car& player);

    const City& city_;
    const Scenario& scenario_;
    Tick now_ = 0;
    std::vector<Puppet> puppets_;
    std::vector<Car> vehicles_;
    std::vector<Hazard> hazards_;
    std::size_t next_cue_ = 0;
    Tick last_cue_ = 0;
    Course route_;
    Directions directions_;
};

}  // namespace malecon
