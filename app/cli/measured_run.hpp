// A simulation as the options describe it: with its scenario, a stopwatch, and the files it writes.
#pragma once

#include <malecon/engine/recording.hpp>

#include <functional>

#include "driver_log.hpp"
#include "options.hpp"
#include "samples.hpp"

namespace malecon {

Tick ticks_in(double seconds);

class MeasuredRun {
public:
    /// `city` must outlive it.
    MeasuredRun(const City& city, const Options& options);

    /// Ticks of the warm-up are recorded, but not measured, traced or logged.
    const Frame& tick(const Moment& moment);
    bool is_warming_up() const { return simulation_.fleet().now() < warmup_; }
    Tick ticks_measured() const { return static_cast<Tick>(step_ms_.size()); }
    double last_step_ms() const { return last_step_ms_; }

    Simulation& simulation() { return simulation_; }
    const Simulation& simulation() const { return simulation_; }
    /// Null without a scenario.
    const Director* director() const { return director_ ? &*director_ : nullptr; }
    /// Of the driver, if there is a scenario, a log or a replay.
    Report findings() const;
    Report finish();

private:
    void measure(const Frame& frame);
    void examine(const Moment& moment, const Frame& frame);

    Simulation simulation_;
    Tick warmup_;
    std::optional<Scenario> scenario_;
    std::optional<Director> director_;
    std::optional<Examiner> examiner_;
    std::optional<OutputFile> trace_;
    std::optional<DriverLog> log_;
    std::optional<Recorder> recorder_;

    double last_step_ms_ = 0;
    Tally step_ms_;
    Tally awake_;
    Tally drawn_;
    Tally objects_;
    Tally buildings_hidden_;
    double pvs_wait_ms_ = 0;
    Tick longest_wait_ = 0;
    std::uint64_t relocations_ = 0;
};

/// Takes `run` along the options' tour, and shows each frame to `watch`.
void take_tour(
    MeasuredRun& run, const City& city, const Options& options,
    const std::function<void(const Frame&)>& watch = [](const Frame&) {});

}  // namespace malecon
