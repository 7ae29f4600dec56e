// The autopilot's hands and feet. Its head is that of any driver in the traffic: see guests.hpp.
#pragma once

#include <malecon/traffic/guests.hpp>

#include "player.hpp"

namespace malecon {

class Autopilot {
public:
    /// Metres ahead of the car's middle at which it wants its guidance to aim.
    static float aim_distance(float speed);

    /// With no guidance, it feels its way back to the nearest lane, between the cars around it.
    Controls drive(const PlayerCar& car, const std::optional<Guidance>& guidance, const City& city,
                   std::span<const Car> around);

private:
    Controls follow(const PlayerCar& car, const Guidance& guidance, bool is_blocked);

    float acceleration_ = 0;
    bool has_begun_ = false;
    Tick stuck_for_ = 0;
    Tick backing_ = 0;  // ticks left
};

}  // namespace malecon
