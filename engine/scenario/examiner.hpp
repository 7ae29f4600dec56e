// Takes the measures of a driver, tick by tick.
#pragma once

#include <set>

#include "director.hpp"
#include "following.hpp"

namespace malecon {

class Examiner {
public:
    /// `city` must outlive it.
    explicit Examiner(const City& city) : city_(city) {}

    /// To be called after each tick.
    const Measures& watch(const DriverState& driver, const Frame& frame,
                          std::span<const Hazard> hazards);

private:
    /// Notes an event once its condition has held for `patience`, and again only after a break as
    /// long as `rest`.
    void note_if(DriverEvent event, bool holds, Tick patience, Tick rest);
    void watch_the_lane(const Car& car, Tick now);
    void watch_hazards(const Frame& frame, std::span<const Hazard> hazards);

    struct Spell {
        Tick held = 0;
        Tick rested = 0;
        bool is_noted = false;
    };

    const City& city_;
    Measures measures_;
    const Lane* lane_ = nullptr;                    // the last that the car drove along
    std::set<std::pair<CarId, int>> hazards_seen_;  // each with its occasion
    std::array<Spell, driver_event_count> spells_{};
    std::optional<LaneId> approach_;  // the lane whose stop line its nose has yet to cross
};

}  // namespace malecon
