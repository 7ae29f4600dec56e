// A drive in progress: the player or a tour, the cameras, and the traffic.
#pragma once

#include <malecon/engine/autopilot.hpp>
#include <malecon/engine/cameras.hpp>

#include <utility>

#include "cli/measured_run.hpp"
#include "render/picture.hpp"

namespace malecon {

/// What the person at the wheel does during one tick.
struct Input {
    Controls controls{};
    float look = 0;  // radians to the left
};

class Drive {
public:
    /// `city` must outlive it.
    Drive(const City& city, const Options& options);

    /// Runs the warm-up and the first tick. Nothing can be shown before.
    void warm_up();
    void tick(const Input& input);
    /// The moment a `share` of the way from the tick before the last to the last.
    Picture picture(float share) const;

    /// While paused, time passes only by `step`.
    bool is_paused() const { return is_paused_; }
    void toggle_pause() { is_paused_ = !is_paused_; }
    void step() { is_paused_ = step_is_due_ = true; }
    bool take_step() { return std::exchange(step_is_due_, false); }

    /// All of these take effect from the next tick.
    void resize(glm::ivec2 size);
    void change(const Settings& settings) { run_.simulation().change(settings); }
    /// Between A.Básico and A.TBV+Reubicación.
    void flip_algorithm();
    void return_to_road() { player_.return_to_road(frame_->near_player); }
    /// Any pedal or steering also takes the car back from it.
    void toggle_autopilot();
    bool is_frozen = false;  // the driver and the views stand still, and the traffic goes on
    bool is_in_cockpit = false;
    bool has_mirrors = false;

    const City& city() const { return city_; }
    const MeasuredRun& run() const { return run_; }
    const Settings& settings() const { return run_.simulation().settings(); }
    const Frame& frame() const { return *frame_; }
    /// Null on a tour.
    const PlayerCar* player() const { return tour_ ? nullptr : &player_; }
    bool is_on_autopilot() const { return autopilot_.has_value(); }
    const Pose& pose() const { return tour_ ? tour_->pose() : player_.pose(); }
    /// Metres a second.
    float speed() const { return tour_ ? tour_->speed() : player_.speed(); }
    Report finish() { return run_.finish(); }

private:
    void drive_player(Controls controls);
    View next_view(float look);

    const City& city_;
    MeasuredRun run_;
    View lens_;
    std::uint64_t seed_;
    std::optional<Tour> tour_;
    PlayerCar player_;
    std::optional<Autopilot> autopilot_;
    ChaseCamera chase_;
    float yaw_ = 0;  // of the head

    bool is_paused_ = false;
    bool step_is_due_ = false;
    bool was_in_cockpit_ = false;  // on the last tick
    const Frame* frame_ = nullptr;
    std::vector<View> views_;
    std::vector<View> views_before_;
    Pose pose_before_;  // the player's, on the last two ticks
    Car car_;
};

}  // namespace malecon
