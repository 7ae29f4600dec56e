// Takes the measures of a driver, tick by tick.
#pragma once

#include <malecon/engine/frame.hpp>

#include "encroachments.hpp"
#include "eyesight.hpp"
#include "following.hpp"
#include "scenario/hazard.hpp"

namespace malecon {

constexpr float lightest_brake = 0.1f;  // of the pedal's travel

/// On one tick.
bool is_colliding(const DriverState& driver, const Frame& frame);

class Examiner {
public:
    /// `city` must outlive it.
    explicit Examiner(const City& city) : city_(city), eyesight_(city) {}

    /// To be called after each tick.
    const Measures& watch(const DriverState& driver, const Frame& frame,
                          std::span<const Hazard> hazards, Weather weather = Weather::clear);

private:
    /// Notes an event once its condition has held for `patience`, and again only after a break as
    /// long as `rest`.
    void note_if(DriverEvent event, bool holds, Tick patience, Tick rest);
    void watch_the_motion(const Car& car);
    void watch_the_lane(const Car& car, const Frame& frame);
    void watch_hazards(const Viewer& viewer, Tick now, std::span<const Hazard> hazards);

    struct Spell {
        Tick held = 0;
        Tick rested = 0;
        bool is_noted = false;
    };

    struct Watched {
        std::uint32_t number;
        std::optional<Tick> seen{};
        bool has_been_ahead = false;
    };

    const City& city_;
    Measures measures_;
    Eyesight eyesight_;
    Encroachments encroachments_;
    std::optional<Car> before_;
    std::map<std::pair<std::optional<CarId>, int>, Watched> hazards_;  // each with its occasion
    std::array<Spell, driver_event_count> spells_{};
    std::optional<LaneId> approach_;  // the lane whose stop line its nose has yet to cross
};

}  // namespace malecon
