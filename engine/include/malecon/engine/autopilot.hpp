#pragma once

#include <malecon/engine/player.hpp>

#include <deque>

namespace malecon {

/// Works the player's controls: it follows lanes, keeps its distance, and stops at lights and
/// signs.
class Autopilot {
public:
    /// `city` must outlive it.
    Autopilot(const City& city, std::uint64_t seed) : city_(city), random_(seed, 0xa070) {}

    /// For the tick after `now`.
    Controls drive(const PlayerCar& car, std::span<const Car> traffic, Tick now);

private:
    bool find_place(const Pose& pose);
    LanePlace ahead(float metres) const;
    float speed_allowed(const PlayerCar& car, std::span<const Car> traffic, Tick now);

    const City& city_;
    Random random_;
    std::deque<LaneId> lanes_;  // from the one that the car is on
    float offset_ = 0;          // metres along that
    bool has_stopped_ = false;  // at its end
};

}  // namespace malecon
