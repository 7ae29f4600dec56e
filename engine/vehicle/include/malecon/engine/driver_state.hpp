// What the person at the wheel does, and what comes of it.
#pragma once

#include <malecon/culling/view.hpp>
#include <malecon/traffic/car.hpp>

#include <optional>
#include <vector>

namespace malecon {

struct Controls {
    float throttle = 0;  // from 0 to 1
    float brake = 0;     // from 0 to 1; held at a standstill, it reverses, unless as below
    float steering = 0;  // from -1, full right, to 1, full left
    bool handbrake = false;
    /// Steering is in proportion, with one lock at all speeds. Otherwise the lock shrinks with
    /// speed, for keys and sticks.
    bool has_wheel = false;
    /// The brake only brakes, and the wheels may spin. Otherwise the car helps, as keys are all or
    /// nothing.
    bool has_pedals = false;
    bool shifts_by_hand = false;  // the brake then only brakes, too
    int shift = 0;  // 1 up or -1 down, once. An automatic gearbox goes between drive and reverse
    bool indicates_left = false;
    bool indicates_right = false;
    bool horn = false;
    bool main_beam = false;
    bool operator==(const Controls&) const = default;
};

enum class RoadState : std::uint8_t { dry, wet, icy };

/// For one tick.
struct Input {
    Controls controls{};
    float look = 0;               // radians to the left
    bool presses_button = false;  // the response button, once for each press
};

/// The screens before the driver, in metres. With three, the middle one faces the driver.
struct Screens {
    int count = 3;           // 1 or 3
    float width = 0.6f;      // of one's picture
    float distance = 0.55f;  // from the eye to the middle one
    float bezel = 0.02f;     // between two pictures
    /// Radians by which the outer ones are turned in. By default they too face the driver.
    std::optional<float> angle{};

    bool operator==(const Screens&) const = default;
};

/// How the drive is seen.
struct Seat {
    View lens{};                 // of which only the field, the aspect and the range count
    bool is_in_cockpit = false;  // or else the camera chases the car
    bool has_mirrors = false;
    /// They set the field of view. The aspect of the lens is then that of them all together.
    std::optional<Screens> screens{};
};

/// What each of a driver's views is: the middle screen, then any to its left and right, and then
/// any mirrors.
struct ViewLayout {
    std::size_t screens = 1;
    /// The part of the left view's width that its screen shows, from -1 at the left to 1. It is
    /// less than all where that screen does not face the driver.
    glm::vec2 left_part{-1, 1};

    bool is_mirror(std::size_t view) const { return view >= screens; }
    glm::vec2 part_of(std::size_t view) const {
        if (view == 0 || is_mirror(view)) return {-1, 1};
        return view == 1 ? left_part : glm::vec2(-left_part.y, -left_part.x);
    }
};

/// A test camera, which moves by itself in place of the player's car.
enum class TourKind : std::uint8_t {
    glide,   // follows lanes near the speed limit
    spin,    // the same, with the head turning smoothly and abruptly, all the way round
    parked,  // still, beside a main road, looking along it
};

/// The driver's car and views on one tick. With the settings, it decides the traffic.
struct DriverState {
    std::vector<View> views;  // as `layout` says
    Car car{};                // the player's, or the one that a tour would be riding in
    bool is_tour = false;     // which the traffic ignores
    bool is_in_cockpit = false;
    bool is_on_autopilot = false;
    Controls controls{};
    float head_yaw = 0;  // radians to the left
    glm::vec2 lean{};    // of the body on its springs, in radians: to the right, and nose down
    int gear = 1;        // 0 in neutral, and -1 in reverse
    float throttle = 0;  // from 0 to 1, forward or in reverse
    float revs = 0;      // from 0, idling, to 1, at the limit
    float skid = 0;      // metres a second at which the tyres slide
    float impact = 0;    // metres a second that a collision took on this tick
    float rpm = 0;       // of the engine
    float steering_force =
        0;  // with which the wheel turns the driver's hands to the left, from -1 to 1
    std::vector<Car> struck{};  // the cars that a crash has moved on this tick
    ViewLayout layout{};
    float steering_wheel = 0;  // radians to the left
    bool presses_button = false;
    /// Metres a second at which a simulated driver means to go; 0 for any other.
    float simulated_pace = 0;

    std::optional<Car> player() const { return is_tour ? std::nullopt : std::optional(car); }
};

}  // namespace malecon
