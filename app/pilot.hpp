// Turns what the person at the wheel does into moments; or else a tour or the autopilot drives.
#pragma once

#include <malecon/engine/autopilot.hpp>
#include <malecon/engine/cameras.hpp>
#include <malecon/engine/moment.hpp>

#include "cli/options.hpp"

namespace malecon {

/// What the person at the wheel does during one tick.
struct Input {
    Controls controls{};
    float look = 0;  // radians to the left
};

/// How the drive is seen.
struct Seat {
    explicit Seat(const Options& options)
        : lens(options.lens()),
          is_in_cockpit(options.cockpit.value_or(false)),
          has_mirrors(options.mirrors.value_or(false)) {}

    View lens;
    bool is_in_cockpit;
    bool has_mirrors;
};

/// Sets the views of moments that follow one another.
class CameraCrew {
public:
    /// `city` must outlive it.
    explicit CameraCrew(const City& city) : city_(city) {}
    void shoot(Moment& moment, const Seat& seat);

private:
    const City& city_;
    ChaseCamera chase_;
};

class Pilot {
public:
    /// `city` must outlive it.
    Pilot(const City& city, const Options& options);

    /// That of the tick after `now`, among the `traffic` near the car.
    const Moment& next(const Seat& seat, const Input& input = {}, std::span<const Car> traffic = {},
                       Tick now = 0);
    const Moment& moment() const { return moment_; }

    void return_to_road(std::span<const Car> traffic) { player_.return_to_road(traffic); }
    /// It goes by `route` first. Any pedal or steering also takes the car back from it.
    void toggle_autopilot(std::span<const RoadId> route);

private:
    void glide(const Seat& seat);
    void drive(Controls controls, std::span<const Car> traffic, Tick now);

    const City& city_;
    std::uint64_t seed_;
    std::optional<Tour> tour_;
    PlayerCar player_;
    std::optional<Autopilot> autopilot_;
    CameraCrew crew_;
    Moment moment_;
};

}  // namespace malecon
