#pragma once

#include "course.hpp"
#include "player.hpp"

namespace malecon {

/// Works the player's controls: it follows lanes, keeps its distance, stops at lights and signs,
/// and backs off from a car that it blocks.
class Autopilot {
public:
    /// It goes through the roads of `route` first. `city` must outlive it.
    Autopilot(const City& city, std::uint64_t seed, std::span<const RoadId> route = {});

    /// For the tick after `now`.
    Controls drive(const PlayerCar& car, std::span<const Car> traffic, Tick now);

private:
    const RoadNetwork& network_;
    Course course_;
    Tick stood_ = 0;
    Tick yields_until_ = 0;
};

}  // namespace malecon
