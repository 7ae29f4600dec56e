// One drive: a city and its traffic, a player, and perhaps a scenario or a recording. Controls go
// in, and a frame and the driver's measures come out. It needs no window.
#pragma once

#include <malecon/engine/error.hpp>
#include <malecon/engine/frame.hpp>
#include <malecon/engine/host_body.hpp>
#include <malecon/session/assessment.hpp>
#include <malecon/session/stage.hpp>

namespace malecon {

/// What a session has cost, over the ticks after its warm-up.
struct SessionFigures {
    Tick ticks = 0;
    double step_ms_mean = 0;  // a tick's work, without the wait for the PVS
    double step_ms_p99 = 0;
    double step_ms_max = 0;
    double pvs_wait_ms = 0;  // in all, the warm-up's included
    double mean_awake = 0;
    double mean_drawn = 0;
    double mean_objects = 0;
    double buildings_hidden = 0;  // the mean share of those in range
    std::uint64_t relocations = 0;
    Tick longest_wait = 0;       // that an awake car stood still for
    double startup_seconds = 0;  // opening the stage, and from making the session to its first tick
    double mean_people_drawn = 0;
    std::uint64_t people_hit = 0;  // by the player
};

/// How true to its recording a replay is.
struct ReplayStatus {
    Tick length = 0;
    bool is_whole = true;       // or else it ends where it was cut off or damaged
    bool map_differs = false;   // from the one that a recording of format 1 was made in
    bool is_simulated = false;  // or else the traffic is shown as it was recorded
    bool is_altered = false;    // some tick has been under another algorithm than that recorded
    /// The first tick whose simulated traffic was not that recorded, though its settings were.
    std::optional<Tick> strayed_at{};
};

class Director;
class Simulation;
struct Survey;
struct Timeline;

/// The same stage, options and inputs always give the same drive. A session is for one thread at a
/// time. Whatever cannot be used throws InputError. References last until the next call that is not
/// const.
class Session {
public:
    explicit Session(const Stage& stage) : Session(stage, stage.options()) {}
    Session(Stage stage, SessionOptions options);
    Session(Session&&) noexcept;
    Session& operator=(Session&&) noexcept;
    ~Session();

    /// Advances by 1/60 s. No car appears, vanishes or jumps in the frame's views. A replay takes
    /// no input, and stands still once it has run out.
    const Frame& tick(const Input& input = {});
    /// Whether its scenario has ended, or its recording has run out.
    bool is_over() const;
    /// Finishes its files, and begins again from before the first tick, without them.
    void reset(std::optional<std::uint64_t> seed = {});
    /// Completes its files. If this is left to the destructor, a failure goes unreported.
    void finish();

    struct Past;
    using Snapshot = std::shared_ptr<const Past>;
    /// It needs `keeps_history`. It outlives the session, and any other can restore it.
    Snapshot snapshot() const;
    /// Finishes its files. The same calls then give the same drive as they did. It takes as long as
    /// the ticks up to the snapshot did: from now, if that is ahead, and otherwise from the
    /// beginning.
    void restore(const Snapshot& snapshot);
    /// Writes the drive so far as a .drive file, by driving it again. It needs `keeps_history`.
    void save(const std::filesystem::path& recording) const;

    /// Of the last tick.
    const Frame& frame() const;
    const DriverState& driver() const;
    const Directions& directions() const;
    Light light_of(LaneId turn) const;
    /// Both are empty unless `is_measuring`.
    const Measures& measures() const;
    const Summary& summary() const;
    /// Of the drive so far. It costs in step with its length.
    Assessment assessment() const;
    bool is_measuring() const;
    /// Ticks since the end of the warm-up.
    Tick ticks_measured() const;
    SessionFigures figures() const;
    /// Of the whole fleet, which it visits. A replay that simulates nothing gives the recorded
    /// drive's at its end, and before that one of the cars drawn.
    std::uint64_t state_hash() const;

    /// Those of its stage, and whether the roads take fewer cars than are asked for.
    std::vector<std::string> warnings() const;
    const Stage& stage() const;
    /// As it began, but for the seat and the replay's options.
    const SessionOptions& options() const;
    const Settings& settings() const;

    /// These take effect from the next tick. A replay heeds only the seat.
    void change(const Settings& settings);
    void change(const Seat& seat);
    void toggle_autopilot();
    void return_to_road();
    /// While it is frozen, the driver and the views stand still, and the traffic goes on.
    void freeze(bool is_frozen);
    /// Replaces all your own vehicles and obstacles. A frame lists them only in `near_player`.
    void set_bodies(std::span<const HostBody> bodies);
    /// Has the light of a turn show `light`; with none, it runs again.
    void hold_light(LaneId turn, std::optional<Light> light);

    /// Nothing unless it is a replay. The next three are only for one.
    std::optional<ReplayStatus> replay_status() const;
    /// Takes effect at once, with no tick. If it starts a simulation, that is at its first tick.
    void change(const ReplayOptions& replay);
    /// Goes toward a tick for about `seconds` at most, and says whether it got there. That is
    /// immediate, unless it has to simulate or to write the ticks between.
    bool seek(Tick goal, double seconds = std::numeric_limits<double>::infinity());
    /// What the replay's own camera sees of the last tick. Otherwise, these are as above.
    const Frame& shown_frame() const;
    const DriverState& shown_driver() const;

    /// A look inside, for the program. These types are not installed.
    const City& city() const { return stage().city(); }
    /// Null in a replay that simulates nothing.
    const Simulation* simulation() const;
    /// Null there too, and without a scenario.
    const Director* director() const;
    const Timeline& timeline() const;
    Survey survey(const Rect& area) const;
    std::vector<CullingStep> culling_steps() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace malecon
