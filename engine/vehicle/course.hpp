// The lanes ahead of a car that steers by itself: through given roads, and then wherever chance
// says.
#pragma once

#include <malecon/traffic/fleet.hpp>

#include <deque>

#include "city/city.hpp"

namespace malecon {

/// The shortest way from a lane to any lane of a road, both ends included; empty if there is none.
/// Where it changes lane, the lane that it leaves is left out.
std::vector<LaneId> way_to(const RoadNetwork& network, LaneId from, RoadId goal);

class Course {
public:
    struct Turn {
        Side side;
        float metres;  // ahead
        RoadId onto;
    };

    /// `city` must outlive it.
    Course(const City& city, Random random) : city_(&city), random_(random) {}

    /// From the next `follow` on.
    void go_through(std::span<const RoadId> roads);
    /// Keeps up with a car, and plans afresh if it has strayed. False if no lane is near.
    bool follow(const Pose& pose);
    /// Moves over, if there is a lane on that side.
    void change_lane(Side side);

    /// Of those given, the ones not yet reached.
    std::vector<RoadId> roads_left() const { return {roads_.begin(), roads_.end()}; }

    /// These need a `follow` that succeeded.
    LanePlace ahead(float metres) const;
    /// The first to either side, on the way through the given roads.
    std::optional<Turn> next_turn() const;
    /// Metres a second, up to `wish`, that the bends and the `traffic` allow.
    float speed_for_the_way(const Car& car, float wish, std::span<const Car> traffic) const;
    /// The same for lights and stop signs.
    float speed_for_signals(const Car& car, float wish, Tick now);

private:
    void plan_from(LanePlace place);

    const City* city_;
    Random random_;
    std::deque<RoadId> roads_;  // still to be reached
    std::deque<LaneId> lanes_;  // from the one that the car is on
    float offset_ = 0;          // metres along that
    bool has_stopped_ = false;  // at its end
};

}  // namespace malecon
