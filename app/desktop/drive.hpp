// A session as a window shows it: paused or running, and drawn between its ticks.
#pragma once

#include <malecon/session/session.hpp>

#include <functional>
#include <utility>

#include "render/picture.hpp"

namespace malecon {

class Drive {
public:
    Drive(Stage stage, SessionOptions options) : session_(std::move(stage), std::move(options)) {}

    Session& session() { return session_; }
    const Session& session() const { return session_; }

    /// Runs the warm-up and the first tick. Nothing can be shown before.
    void warm_up();
    void tick(const Input& input);
    /// Calls `tick_once` for each tick that so many real seconds are worth, or goes toward the
    /// goal. Returns the share of the next tick that has passed.
    float pass_time(double seconds, const std::function<void()>& tick_once);
    /// The moment a `share` of the way from the tick before the last to the last.
    Picture picture(float share) const;
    bool has_ended() const { return session_.is_over() && !drives_on_; }
    /// Goes on after the end of a scenario.
    void drive_on() { drives_on_ = true; }

    /// While paused, time passes only by `step`.
    bool is_paused() const { return is_paused_; }
    void toggle_pause() { is_paused_ = !is_paused_; }
    void step() { is_paused_ = step_is_due_ = true; }

    /// Between A.Básico and A.TBV+Reubicación.
    void flip_algorithm();

    /// These are for a replay. A change comes back to the present tick, if it has to leave it.
    void change(const ReplayOptions& replay);
    /// Goes toward the goal for about `seconds`.
    void seek(double seconds);
    std::optional<Tick> goal;
    double pace = 1;  // simulated seconds for each real one

private:
    Session session_;
    DriverState before_;  // as it was shown on the tick before the last
    double owed_ = 0;     // ticks
    bool is_paused_ = false;
    bool step_is_due_ = false;
    bool drives_on_ = false;
};

}  // namespace malecon
