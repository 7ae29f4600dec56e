// Plays a scenario: fires its triggers, drives its vehicles, and keeps to its route.
#pragma once

#include <malecon/engine/driver_state.hpp>

#include "hiding_places.hpp"
#include "route_guide.hpp"
#include "scenario.hpp"
#include "sim/simulation.hpp"

namespace malecon {

/// A scripted vehicle that the driver ought to react to.
struct Hazard {
    std::string_view name;
    Car car;
    int occasion = 1;  // one vehicle may be a hazard several times
};

class Director {
public:
    /// `city` and `scenario` must outlive it.
    Director(const City& city, const Scenario& scenario);
    Director(const Director&) = delete;
    Director& operator=(const Director&) = delete;
    ~Director();

    /// To be called before each tick of the fleet. Cues may change `settings`.
    void direct(const DriverState& driver, Simulation& simulation, Settings& settings);
    /// To be called after it.
    void find_hazards(Simulation& simulation);

    const Scenario& scenario() const { return scenario_; }
    std::span<const Hazard> hazards() const { return hazards_; }
    /// The view from the camera's path, between its first key and its last.
    std::optional<View> camera_at(Tick tick, View lens) const;
    const Directions& directions() const { return directions_; }
    const RouteGuide& route() const { return route_; }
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
    HidingPlaces hiding_places_;
    std::vector<Hazard> hazards_;
    std::size_t next_cue_ = 0;
    Tick last_cue_ = 0;
    RouteGuide route_;
    Directions directions_;
};

}  // namespace malecon
