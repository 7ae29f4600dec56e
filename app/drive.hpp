// A drive in progress: the player or a tour, a camera, and the traffic.
#pragma once

#include <malecon/engine/player.hpp>

#include <utility>

#include "cli/measured_run.hpp"
#include "render/picture.hpp"

namespace malecon {

class Drive {
public:
    /// `city` must outlive it.
    Drive(const City& city, const Options& options);

    /// Runs the warm-up and the first tick. Nothing can be shown before.
    void warm_up();
    void tick(const Controls& controls);
    /// While paused, time passes only by `step`.
    bool is_paused() const { return is_paused_; }
    void toggle_pause() { is_paused_ = !is_paused_; }
    void step() { is_paused_ = step_is_due_ = true; }
    bool take_step() { return std::exchange(step_is_due_, false); }
    /// While frozen, the driver and the view stand still and the traffic goes on.
    void freeze(bool frozen) { is_frozen_ = frozen; }
    /// The moment a `share` of the way from the tick before the last to the last.
    Picture picture(float share) const;

    /// All of these take effect from the next tick.
    void resize(glm::ivec2 size);
    void change(const Settings& settings) { run_.simulation().change(settings); }
    /// Between A.Básico and A.TBV+Reubicación.
    void flip_algorithm();
    void change_camera();
    void return_to_road() { player_.return_to_road(); }

    const City& city() const { return city_; }
    const MeasuredRun& run() const { return run_; }
    const Settings& settings() const { return run_.simulation().settings(); }
    const Frame& frame() const { return *frame_; }
    /// Metres a second.
    float speed() const { return tour_ ? tour_->speed() : player_.speed(); }
    Report finish() { return run_.finish(); }

private:
    View next_view();

    const City& city_;
    MeasuredRun run_;
    View lens_;
    std::optional<Tour> tour_;
    PlayerCar player_;
    std::optional<ChaseCamera> chase_{std::in_place};  // or else the cockpit

    bool is_paused_ = false;
    bool step_is_due_ = false;
    bool is_frozen_ = false;
    const Frame* frame_ = nullptr;
    View view_before_;
    Pose pose_before_;  // the player's, on the last two ticks
    Pose pose_;
};

}  // namespace malecon
