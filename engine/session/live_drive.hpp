// A drive that is happening now.
#pragma once

#include "simulated_run.hpp"
#include "vehicle/player_driver.hpp"

namespace malecon {

class LiveDrive {
public:
    /// `stage` must outlive it.
    LiveDrive(const Stage& stage, const SessionOptions& options);

    /// Turns the record of the last tick into that of the next.
    void advance(TickRecord& record, const Seat& seat, const Input& input);
    bool is_over() const { return run.director() != nullptr && run.director()->is_over(); }

    SimulatedRun run;
    PlayerDriver driver;
    bool is_frozen = false;
};

}  // namespace malecon
