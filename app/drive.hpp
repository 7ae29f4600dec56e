// A drive in progress, live or replayed: who drives, what is seen, and the traffic.
#pragma once

#include <utility>

#include "cli/measured_run.hpp"
#include "playback.hpp"
#include "render/picture.hpp"

namespace malecon {

class Drive {
public:
    /// `city` and `recording`, which is null for a live drive, must outlive it.
    Drive(const City& city, Options options, const Recording* recording = nullptr);

    /// Runs the warm-up and the first tick. Nothing can be shown before.
    void warm_up();
    /// A replay that has run out stands still.
    void tick(const Input& input);
    /// The moment a `share` of the way from the tick before the last to the last.
    Picture picture(float share) const;
    /// Whether its recording has run out, or else its scenario has ended.
    bool has_ended() const;
    /// Goes on after the end of a scenario.
    void drive_on() { drives_on_ = true; }
    /// Takes a replay toward the tick that is sought, for about `seconds`.
    void seek(double seconds);

    /// While paused, time passes only by `step`.
    bool is_paused() const { return is_paused_; }
    void toggle_pause() { is_paused_ = !is_paused_; }
    void step() { is_paused_ = step_is_due_ = true; }
    bool take_step() { return std::exchange(step_is_due_, false); }

    /// All of these take effect from the next tick.
    void resize(glm::ivec2 size);
    void change(const Settings& settings) { run_->simulation().change(settings); }
    /// Between A.Básico and A.TBV+Reubicación.
    void flip_algorithm();
    void return_to_road() { pilot_.return_to_road(frame_->near_player); }
    void toggle_autopilot();
    Seat seat;
    bool is_frozen = false;  // a live driver and the views stand still, and the traffic goes on

    const City& city() const { return city_; }
    const MeasuredRun& run() const { return *run_; }
    const Settings& settings() const { return run_->simulation().settings(); }
    const Frame& frame() const { return *frame_; }
    /// As it is shown.
    const Moment& moment() const { return moment_; }
    const Pose& pose() const { return moment_.car.pose; }
    /// Null for a live drive.
    Playback* playback() { return playback_ ? &*playback_ : nullptr; }
    const Playback* playback() const { return playback_ ? &*playback_ : nullptr; }
    Report finish();

private:
    void tick_live(const Input& input);
    void tick_recorded();
    void show_recorded();
    Tick now() const { return run_->simulation().fleet().now(); }

    const City& city_;
    Options options_;
    Pilot pilot_;
    std::optional<Playback> playback_;
    std::optional<MeasuredRun> run_;  // made anew to go back in time

    bool is_paused_ = false;
    bool step_is_due_ = false;
    bool drives_on_ = false;
    const Frame* frame_ = nullptr;
    const Frame* shown_ = nullptr;  // that, or what a replay's own camera sees of it
    Moment moment_;
    Moment before_;
};

}  // namespace malecon
