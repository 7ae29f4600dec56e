// How a sleeping car goes on: lane by lane, heeding no other car, but with the delays that bends,
// lights, queues and giving way would cause. Its place is a function of time.
#pragma once

#include <malecon/traffic/idm.hpp>

#include "navigator.hpp"

namespace malecon {

/// A sleeper at the start of its present leg.
struct Coast {
    LaneId lane{};
    float offset = 0;  // metres
    float speed = 0;
    Tick time = 0;
    Route route{};
    float crowding = 0;  // cars a second on a lane whose flow is 1
};

/// One sleeper's run along the rest of one lane: speeding up, cruising, braking and waiting.
class Leg {
public:
    struct Traveller {
        Navigator navigator;
        Temperament temperament;
    };

    Leg(const Traveller& traveller, const Coast& start);

    /// The start of the leg after this one.
    const Coast& next() const { return next_; }
    /// At a time before that.
    Coast at(Tick time) const;

private:
    /// Returns the tick of arrival.
    Tick plan(float distance, float cruise, float last_speed);

    Coast start_;
    Coast next_;
    float acceleration_;
    float braking_;
    float distance_ = 0;
    float top_speed_ = 0;
    float last_speed_ = 0;
    float rising_ = 0;  // seconds
    float cruising_ = 0;
    float falling_ = 0;
};

}  // namespace malecon
