// The traffic, the scenario and the measures around a driver, who may be live or recorded.
#pragma once

#include <malecon/session/stage.hpp>

#include "scenario/director.hpp"
#include "scenario/measures/detection_task.hpp"
#include "scenario/measures/examiner.hpp"
#include "tick_record.hpp"

namespace malecon {

class SimulatedRun {
public:
    /// `stage` must outlive it.
    SimulatedRun(const Stage& stage, const SessionOptions& options);

    /// Fills in the rest of a record that has the driver of the next tick.
    void tick(TickRecord& record);
    /// Fills in the cars around the driver, for the last tick.
    void look_around(TickRecord& record) const;

    /// For the autopilot, if it has a course.
    std::optional<Guidance> guidance(float metres);

    Simulation& simulation() { return simulation_; }
    const Simulation& simulation() const { return simulation_; }
    /// Null without a scenario.
    const Director* director() const { return director_ ? &*director_ : nullptr; }

private:
    /// Keeps the autopilot or a simulated driver on a course, and a person off one.
    void guide(const DriverState& driver);

    const City& city_;
    Simulation simulation_;
    Tick warmup_;
    std::optional<Scenario> scenario_;  // the stage's, as the session's options change it
    std::optional<Director> director_;
    std::optional<Examiner> examiner_;
    std::optional<DetectionTask> detection_task_;
};

}  // namespace malecon
