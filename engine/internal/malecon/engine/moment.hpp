#pragma once

#include <malecon/engine/player.hpp>

namespace malecon {

/// All that comes from the driver on one tick. With the settings, it decides the traffic.
struct Moment {
    std::vector<View> views;  // the driver's, and then any mirrors
    Car car{};                // the player's, or the one that a tour would be riding in
    bool is_tour = false;     // which the traffic ignores
    bool is_in_cockpit = false;
    bool is_on_autopilot = false;
    Controls controls{};
    float head_yaw = 0;  // radians to the left
    // As PlayerCar has them.
    glm::vec2 lean{};
    int gear = 1;
    float throttle = 0;
    float revs = 0;
    float skid = 0;
    float impact = 0;

    std::optional<Car> player() const { return is_tour ? std::nullopt : std::optional(car); }
};

}  // namespace malecon
