#include <malecon/session/session.hpp>

#include <utility>

#include "base/journal.hpp"
#include "base/stopwatch.hpp"
#include "live_drive.hpp"
#include "session/outputs/meters.hpp"
#include "session/outputs/writers.hpp"
#include "session/replay/replay.hpp"
#include "session_limits.hpp"
#include "sim/lights.hpp"
#include "sim/soundness.hpp"
#include "stage_parts.hpp"

namespace malecon {
namespace {

SessionOptions completed(SessionOptions options, const Stage& stage) {
    if (!stage.is_recording()) options.settings.people_out = people_out_at(options.hour);
    check_options(options);
    if (stage.is_recording()) options.keeps_history = false;
    options.measures = options.measures || options.simulated || options.has_detection_task ||
                       !options.files.udp.empty() || stage.title() || stage.is_recording() ||
                       !options.files.log.empty() || !options.files.recording.empty();
    return options;
}

}  // namespace

struct Session::Parts {
    Parts(Stage given_stage, SessionOptions given_options)
        : stage(std::move(given_stage)),
          options(completed(std::move(given_options), stage)),
          first_seat(options.seat),
          history(options.keeps_history),
          writers(stage, options) {
        record.settings = options.settings;
        if (stage.is_recording())
            replay.emplace(stage, options);
        else
            record.driver = live.emplace(stage, options).driver.state();
    }

    Tick now() const { return record.frame.tick; }
    SimulatedRun* run() { return live ? &live->run : replay->run(); }
    Replay& the_replay() {
        if (!replay) throw InputError("This session is not a replay.");
        return *replay;
    }

    void advance(const Input& input) {
        live ? live->advance(record, options.seat, input) : replay->advance(record);
        if (furthest == 0) startup_seconds = stage.parts().opening_seconds + age.seconds();
        // A replay may pass a tick twice, but it counts once.
        if (now() > furthest) {
            furthest = now();
            if (writers.is_recording() && run() != nullptr) run()->look_around(record);
            writers.add(record, summary);
            meters.add(record.frame, now() > options.warmup, [&] {
                return live ? live->run.simulation().buildings_hidden()
                            : replay->buildings_hidden(record);
            });
        }
        if (now() == 1) timeline = {};
        if (!options.measures || now() <= options.warmup) return;
        summary.add(now(), record.driver.car.speed, record.measures);
        if (now() == (timeline.moments.empty() ? options.warmup + 1 : timeline.end()))
            timeline.add(now(), record.driver, record.measures, record.directions);
    }

    void show() {
        if (replay && now() > 0) replay->show(record, options.seat);
    }

    /// Does something to a live drive. A replay takes no notice.
    template <class Deed>
    void steer(const Deed& deed) {
        if (live) history.perform(*this, deed);
    }

    /// With which to drive it again.
    SessionOptions first_options() const {
        SessionOptions first = options;
        first.seat = first_seat;
        first.files = {};
        return first;
    }

    Stopwatch age;
    double startup_seconds = 0;
    Stage stage;
    SessionOptions options;
    Seat first_seat;
    Journal<Parts> history;
    Writers writers;
    std::optional<LiveDrive> live;  // one of these two
    std::optional<Replay> replay;
    TickRecord record;  // of the last tick
    Summary summary;
    Timeline timeline;  // in a replay that has skipped, it is brought up to date when asked for
    Meters meters;
    Tick furthest = 0;
};

struct Session::Past {
    Stage stage;
    SessionOptions options;
    Journal<Parts> history;
};

Session::Session(Stage stage, SessionOptions options)
    : parts_(std::make_unique<Parts>(std::move(stage), std::move(options))) {}
Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;
Session::~Session() = default;

const Frame& Session::tick(const Input& input) {
    check_input(input);
    if (parts_->replay && is_over()) return frame();
    parts_->history.perform(*parts_, [input](Parts& parts) { parts.advance(input); });
    parts_->show();
    return frame();
}

bool Session::is_over() const {
    return parts_->live ? parts_->live->is_over()
                        : parts_->now() == parts_->replay->status().length;
}

void Session::reset(std::optional<std::uint64_t> seed) {
    finish();
    SessionOptions options = parts_->options;
    options.seed = seed.value_or(options.seed);
    options.files = {};
    *this = Session(parts_->stage, std::move(options));
}

Session::Snapshot Session::snapshot() const {
    if (parts_->replay) throw InputError("A replay has no snapshots. Use seek.");
    return std::make_shared<const Past>(
        Past{stage(), parts_->first_options(), parts_->history.kept()});
}

void Session::restore(const Snapshot& snapshot) {
    if (!snapshot) throw InputError("The snapshot is null.");
    finish();
    if (!parts_->history.leads_to(snapshot->history))
        *this = Session(snapshot->stage, snapshot->options);
    parts_->history.go_on_to(snapshot->history, *parts_);
}

void Session::save(const std::filesystem::path& recording) const {
    const Snapshot past = snapshot();
    if (parts_->now() == 0 || recording.empty())
        throw InputError("A recording needs a path, and a drive of one tick at least.");
    SessionOptions options = past->options;
    options.files.recording = recording;
    Session again(stage(), std::move(options));
    again.parts_->history.go_on_to(past->history, *again.parts_);
    again.finish();
}

void Session::finish() {
    const bool has_hash = parts_->writers.is_recording() && parts_->now() == parts_->furthest;
    const Recording* replayed = stage().is_recording() ? &*stage().parts().recording : nullptr;
    parts_->writers.finish({has_hash ? std::optional(state_hash()) : std::nullopt,
                            is_over() && (replayed == nullptr || replayed->end().is_complete)});
}

const Frame& Session::frame() const { return parts_->record.frame; }
const DriverState& Session::driver() const { return parts_->record.driver; }
const Directions& Session::directions() const { return parts_->record.directions; }
Light Session::light_of(LaneId turn) const {
    return light_in(frame(), city().network, turn_with_a_light(city().network, turn));
}
const Measures& Session::measures() const { return parts_->record.measures; }
const Summary& Session::summary() const { return parts_->summary; }
Assessment Session::assessment() const { return assess(timeline(), stage().parts().hazards); }
const Timeline& Session::timeline() const {
    if (parts_->run() == nullptr && parts_->timeline.end() != parts_->now() + 1)
        parts_->timeline = stage().parts().recording->timeline_until(parts_->now());
    return parts_->timeline;
}
bool Session::is_measuring() const { return parts_->options.measures; }
Tick Session::ticks_measured() const {
    return parts_->now() - std::min(parts_->now(), parts_->options.warmup);
}
SessionFigures Session::figures() const {
    SessionFigures figures = parts_->meters.figures();
    figures.startup_seconds = parts_->startup_seconds;
    return figures;
}

std::uint64_t Session::state_hash() const {
    return simulation() != nullptr ? simulation()->fleet().state_hash()
                                   : parts_->replay->recorded_hash(parts_->record);
}

std::vector<std::string> Session::warnings() const {
    std::vector<std::string> all = city().warnings;
    if (const std::optional<std::string> crowding =
            simulation() != nullptr ? simulation()->crowding() : std::nullopt)
        all.push_back(*crowding);
    return all;
}

const Stage& Session::stage() const { return parts_->stage; }
const SessionOptions& Session::options() const { return parts_->options; }
const Settings& Session::settings() const {
    return parts_->live ? simulation()->settings() : parts_->record.settings;
}

void Session::change(const Settings& settings) {
    check_settings(settings);
    Settings changed = settings;
    changed.weather = this->settings().weather;  // only a cue can bring it on by degrees
    parts_->steer([changed](Parts& parts) {
        Simulation& live = parts.live->run.simulation();
        const auto culling_of = [](const Settings& some) {
            return std::tuple(some.culling, some.least_size, some.pvs_method);
        };
        const bool culls_otherwise = culling_of(changed) != culling_of(live.settings());
        live.change(changed);
        if (culls_otherwise) live.cull_again(parts.record.frame);
    });
}

void Session::change(const Seat& seat) {
    check_seat(seat);
    parts_->history.perform(*parts_, [seat](Parts& parts) {
        const Seat before = std::exchange(parts.options.seat, seat);
        if (before.lens.aspect != seat.lens.aspect || before.has_mirrors != seat.has_mirrors)
            parts.show();
    });
}

void Session::toggle_autopilot() {
    parts_->steer([](Parts& parts) { parts.live->driver.toggle_autopilot(); });
}

void Session::return_to_road() {
    parts_->steer(
        [](Parts& parts) { parts.live->driver.return_to_road(parts.record.frame.near_player); });
}

void Session::freeze(bool is_frozen) {
    parts_->steer([=](Parts& parts) { parts.live->is_frozen = is_frozen; });
}

void Session::set_bodies(std::span<const HostBody> bodies) {
    parts_->steer([kept = std::vector(bodies.begin(), bodies.end())](Parts& parts) {
        parts.live->run.simulation().set_bodies(kept);
    });
}

void Session::hold_light(LaneId turn, std::optional<Light> light) {
    parts_->steer([=](Parts& parts) { parts.live->run.simulation().hold_light(turn, light); });
}

std::optional<ReplayStatus> Session::replay_status() const {
    return parts_->replay ? std::optional(parts_->replay->status()) : std::nullopt;
}

void Session::change(const ReplayOptions& replay) {
    const bool was_simulated = parts_->the_replay().status().is_simulated;
    parts_->replay->change(replay);
    const bool culls_otherwise =
        std::exchange(parts_->options.replay, replay).culling != replay.culling;
    const bool is_simulated = parts_->replay->status().is_simulated;
    if (is_simulated != was_simulated && parts_->now() > 0) {
        parts_->replay->go_before(is_simulated ? 1 : parts_->now(), parts_->record,
                                  parts_->summary);
        parts_->advance({});
    } else if (culls_otherwise && parts_->now() > 0) {
        parts_->replay->cull_again(parts_->record);
    }
    parts_->show();
}

bool Session::seek(Tick goal, double seconds) {
    const Stopwatch stopwatch;
    Parts& parts = *parts_;
    const ReplayStatus status = parts.the_replay().status();
    goal = std::clamp<Tick>(goal, 1, status.length);
    // A simulation can only begin again, and the files must have every tick.
    Tick next = parts.writers.has_files() ? std::min(goal, parts.furthest + 1) : goal;
    if (status.is_simulated) next = goal < parts.now() ? 1 : parts.now() + 1;
    if (next != parts.now() + 1) parts.replay->go_before(next, parts.record, parts.summary);
    while (parts.now() < goal) {
        parts.advance({});
        if (stopwatch.seconds() > seconds) break;
    }
    parts.show();
    return parts.now() == goal;
}

const Frame& Session::shown_frame() const {
    const Frame* shown = parts_->replay ? parts_->replay->shown_frame() : nullptr;
    return shown != nullptr ? *shown : frame();
}
const DriverState& Session::shown_driver() const {
    return parts_->replay ? parts_->replay->shown_driver() : driver();
}

const Simulation* Session::simulation() const {
    return parts_->run() != nullptr ? &parts_->run()->simulation() : nullptr;
}
const Director* Session::director() const {
    return parts_->run() != nullptr ? parts_->run()->director() : nullptr;
}
Survey Session::survey(const Rect& area) const {
    return simulation() != nullptr ? simulation()->survey(area)
                                   : parts_->replay->scenery().survey(parts_->record, area);
}
std::vector<CullingStep> Session::culling_steps() const {
    return simulation() != nullptr ? simulation()->culling_steps()
                                   : parts_->replay->scenery().culling_steps();
}

}  // namespace malecon
