// The brute-force twin of TBV and relocation: sight lines cast at every car, on every tick.
#pragma once

#include <malecon/engine/frame.hpp>
#include <malecon/traffic/fleet.hpp>

#include "city/city.hpp"

namespace malecon {

/// Watches every car of a simulation, asleep or not, from its first tick on.
class DriveAudit {
public:
    /// All are summed over the ticks.
    struct Tally {
        std::size_t drawn = 0;
        std::size_t in_sight = 0;
        std::size_t wrongly_hidden = 0;  // in sight, but not drawn
        std::size_t popped = 0;          // came, went, jumped or changed its look in sight
    };

    explicit DriveAudit(const City& city) : city_(city) {}

    /// To be called after each tick: for the cars, or for one kind of people.
    void watch(const Fleet& fleet, const Frame& frame);
    const Tally& tally() const { return tally_; }

private:
    struct Body {
        Pose pose;
        Look look;
    };
    bool is_watched(const std::optional<Body>& body, const Frame& frame) const;

    const City& city_;
    std::vector<std::optional<Body>> bodies_;  // on the tick before
    std::vector<View> views_;
    Tally tally_;
};

}  // namespace malecon
