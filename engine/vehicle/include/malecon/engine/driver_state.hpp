// What the person at the wheel does, and what comes of it.
#pragma once

#include <malecon/culling/view.hpp>
#include <malecon/traffic/car.hpp>

#include <optional>
#include <vector>

namespace malecon {

struct Controls {
    float throttle = 0;  // from 0 to 1
    float brake = 0;     // from 0 to 1; held at a standstill, it reverses
    float steering = 0;  // from -1, full right, to 1, full left
    bool handbrake = false;
    bool operator==(const Controls&) const = default;
};

/// For one tick.
struct Input {
    Controls controls{};
    float look = 0;  // radians to the left
};

/// How the drive is seen.
struct Seat {
    View lens{};                 // of which only the field, the aspect and the range count
    bool is_in_cockpit = false;  // or else the camera chases the car
    bool has_mirrors = false;
};

/// A test camera, which moves by itself in place of the player's car.
enum class TourKind : std::uint8_t {
    glide,   // follows lanes near the speed limit
    spin,    // the same, with the head turning smoothly and abruptly, all the way round
    parked,  // still, beside a main road, looking along it
};

/// The driver's car and views on one tick. With the settings, it decides the traffic.
struct DriverState {
    std::vector<View> views;  // the driver's, and then any mirrors
    Car car{};                // the player's, or the one that a tour would be riding in
    bool is_tour = false;     // which the traffic ignores
    bool is_in_cockpit = false;
    bool is_on_autopilot = false;
    Controls controls{};
    float head_yaw = 0;  // radians to the left
    glm::vec2 lean{};    // of the body on its springs, in radians: to the right, and nose down
    int gear = 1;        // -1 in reverse
    float throttle = 0;  // from 0 to 1, forward or in reverse
    float revs = 0;      // from 0, idling, to 1, at the limit
    float skid = 0;      // metres a second at which the tyres slide
    float impact = 0;    // metres a second that a collision took on this tick

    std::optional<Car> player() const { return is_tour ? std::nullopt : std::optional(car); }
};

}  // namespace malecon
