// A simulated driver's head and feet. The autopilot steers for it, and drives whenever no hazard is
// at hand.
#pragma once

#include <malecon/session/options.hpp>

#include <deque>

#include "tick_record.hpp"
#include "vehicle/player_driver.hpp"

namespace malecon {

class StandIn {
public:
    /// With `is_a_passenger`, the autopilot is in charge until it has something to react to.
    StandIn(float pace, float reaction, bool is_a_passenger)
        : pace_(pace),
          reaction_(static_cast<Tick>(std::lround(reaction * ticks_per_second))),
          is_a_passenger_(is_a_passenger) {}

    /// Has `driver` do what it would after the `last` tick. Returns whether it presses the button.
    bool react(const TickRecord& last, PlayerDriver& driver);
    /// Says in a state that this is who drove.
    void sign(DriverState& state) const {
        state.simulated_pace = pace_;
        state.is_on_autopilot = state.is_on_autopilot && is_a_passenger_;
    }

private:
    std::optional<Pedals> pedals_after(const TickRecord& last, const PlayerCar& car);

    float pace_;
    Tick reaction_;
    bool is_a_passenger_;
    std::optional<Tick> brakes_at_;
    std::deque<Tick> presses_;
};

}  // namespace malecon
