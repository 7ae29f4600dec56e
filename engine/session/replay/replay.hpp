// Plays a recording, as it was or through a new simulation, and shows it from any camera.
#pragma once

#include <malecon/session/session.hpp>

#include "replay_scenery.hpp"
#include "session/drive_file/recording.hpp"
#include "session/simulated_run.hpp"
#include "spectator.hpp"
#include "vehicle/player_driver.hpp"

namespace malecon {

class Replay {
public:
    /// `stage` must outlive it.
    Replay(const Stage& stage, const SessionOptions& options);

    const ReplayStatus& status() const { return status_; }
    /// If that starts or stops a simulation, `go_before` must come next.
    void change(const ReplayOptions& options);
    /// Turns the record of the last tick into that of the next.
    void advance(TickRecord& record);
    /// Gives the record of the last tick the objects that the present options keep.
    void cull_again(TickRecord& record);
    /// Makes `tick` the next. A simulation can go only before the first.
    void go_before(Tick tick, TickRecord& record, Summary& summary);

    /// Aims its camera at the last tick, which it may be shown more than once.
    void show(TickRecord& record, Seat seat);
    /// Null for the recorded camera, which sees the frame as it is.
    const Frame* shown_frame() const { return spectator_ ? &spectator_->frame() : nullptr; }
    const DriverState& shown_driver() const { return shown_driver_; }

    /// One of these two is in use.
    SimulatedRun* run() { return run_ ? &*run_ : nullptr; }
    ReplayScenery& scenery() { return *scenery_; }

    std::optional<float> buildings_hidden(const TickRecord& record);
    std::uint64_t recorded_hash(const TickRecord& record) const;

private:
    const TickRecord& recorded_at(Tick tick);
    void start();

    const Stage& stage_;
    const Recording& recording_;
    SessionOptions options_;
    ReplayStatus status_;
    Segment segment_;  // the last that was read
    std::optional<SimulatedRun> run_;
    std::optional<ReplayScenery> scenery_;

    Cameras cameras_;
    std::optional<Spectator> spectator_;  // unless the camera is the recorded one
    DriverState shown_driver_;
};

}  // namespace malecon
