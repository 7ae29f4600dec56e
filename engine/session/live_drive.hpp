// A drive that is happening now.
#pragma once

#include "simulated_run.hpp"
#include "stand_in.hpp"

namespace malecon {

class LiveDrive {
public:
    /// `stage` must outlive it.
    LiveDrive(const Stage& stage, const SessionOptions& options);

    /// Turns the record of the last tick into that of the next.
    void advance(TickRecord& record, Seat seat, Input input);
    bool is_over() const { return run.director() != nullptr && run.director()->is_over(); }

    SimulatedRun run;
    PlayerDriver driver;
    bool is_frozen = false;

private:
    void move_driver(TickRecord& record, const Seat& seat, const Input& input);

    RoadState roads_;  // but for rain
    std::optional<StandIn> stand_in_;
};

}  // namespace malecon
