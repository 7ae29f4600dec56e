// Follows a driver along a scenario's route, to say where the next turn is.
#pragma once

#include <deque>

#include "city/city.hpp"

namespace malecon {

class RouteGuide {
public:
    struct Turn {
        Side side;
        float metres;  // ahead
        RoadId onto;
    };

    /// `city` must outlive it.
    RouteGuide(const City& city, std::span<const RoadId> roads)
        : city_(&city), roads_(roads.begin(), roads.end()) {}

    /// Keeps up with a car, and plans afresh if it has strayed.
    void follow(const Pose& pose);
    /// Of those given, the ones not yet reached.
    std::vector<RoadId> roads_left() const { return {roads_.begin(), roads_.end()}; }
    /// The first to either side.
    std::optional<Turn> next_turn() const;

private:
    Pose pose_on_lane() const {
        return city_->network.pose_at(city_->network.place_at(lanes_.front(), offset_));
    }
    void plan_from(LaneId lane);

    const City* city_;
    std::deque<RoadId> roads_;  // still to be reached
    std::deque<LaneId> lanes_;  // from the one that the car is on
    float offset_ = 0;          // metres along that
};

}  // namespace malecon
