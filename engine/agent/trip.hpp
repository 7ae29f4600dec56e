// An episode's account of the car: how it moves, how far it has come, and what has gone wrong.
#pragma once

#include <malecon/agent/episode.hpp>

#include "course.hpp"

namespace malecon {

class Trip {
public:
    /// Of a session that has had its first tick. It is cut short after `ticks`.
    Trip(const Session& session, Tick ticks);

    /// Drives for one step.
    void step(Session& session, AgentAction action);

    const Course& course() const { return course_; }
    const Observation::Outcome& outcome() const { return outcome_; }
    const Observation::Motion& motion() const { return motion_; }
    /// Radians to the left of the route's.
    float heading() const { return heading_; }

private:
    void take_stock(const Session& session);

    Course course_;
    Tick end_;
    Observation::Outcome outcome_{};
    Observation::Motion motion_{};
    float heading_ = 0;
};

}  // namespace malecon
