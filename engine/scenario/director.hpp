// Plays a scenario: fires its triggers, moves its actors, and keeps to its route.
#pragma once

#include <malecon/engine/driver_state.hpp>

#include "cues.hpp"
#include "hazard.hpp"
#include "route_guide.hpp"
#include "scenario/actors/puppet.hpp"
#include "sim/simulation.hpp"

namespace malecon {

class Director {
public:
    /// `city` and `scenario` must outlive it.
    Director(const City& city, const Scenario& scenario);
    Director(const Director&) = delete;
    Director& operator=(const Director&) = delete;
    ~Director() = default;

    /// To be called before each tick of the fleet. Cues may change `settings`. Returns how
    /// many of its people the player has just knocked down.
    std::size_t direct(const DriverState& driver, Simulation& simulation, Settings& settings);
    /// To be called after it.
    void find_hazards(Simulation& simulation);

    const Scenario& scenario() const { return scenario_; }
    std::span<const Hazard> hazards() const { return hazards_; }
    /// The view from the camera's path, between its first key and its last.
    std::optional<View> camera_at(Tick tick, View lens) const;
    const Directions& directions() const { return directions_; }
    float range_for(float clear_range) const { return cues_.range_for(clear_range); }
    /// Those that have had their turn, but have not fired.
    std::vector<const Trigger*> awaited() const;
    const Firings& firings() const { return firings_; }
    const RouteGuide& route() const { return route_; }
    bool is_over() const {
        return directions_.has_arrived.value_or(false) || now_ >= to_ticks(scenario_.time_limit);
    }

private:
    std::size_t move_actors(const DriverState& driver, Guests& guests, Weather weather);
    void give_directions(const Situation& situation);

    const City& city_;
    const Scenario& scenario_;
    Tick now_ = 0;
    std::vector<Puppet> puppets_;
    HidingPlaces hiding_places_;
    std::vector<Hazard> hazards_;
    Eyesight eyesight_;
    Cues cues_;
    std::vector<Hazard> cued_hazards_;
    RouteGuide route_;
    Directions directions_;
    Firings firings_;
};

}  // namespace malecon
