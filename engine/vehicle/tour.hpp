// Cameras that move by themselves, for measuring. A tour and the traffic ignore each other, so its
// path depends on the city and the seed alone.
#pragma once

#include <malecon/engine/driver_state.hpp>

#include "city/city.hpp"

namespace malecon {

class Tour {
public:
    /// `lens` gives every view its field, aspect and range. `start`, on a lane with traffic, is by
    /// default left to chance. `city` must outlive the tour.
    Tour(const City& city, TourKind kind, std::uint64_t seed, const View& lens = {},
         std::optional<LanePlace> start = {});

    /// The view of the next tick.
    View next();
    /// Of the car that it would be riding in.
    const Pose& pose() const { return pose_; }
    float speed() const { return speed_; }
    float slope() const { return slope_; }

private:
    void park();
    void drive();
    void turn_head();
    LaneId choose_exit(LaneId lane);
    float safe_speed(LaneId lane) const;

    const City& city_;
    TourKind kind_;
    View lens_;
    Random route_;
    Random whim_;

    LanePlace place_;
    LaneId next_lane_{};
    float speed_ = 0;
    Pose pose_;
    float slope_ = 0;

    float yaw_ = 0;  // of the head
    float pitch_ = 0;
    float yaw_rate_ = 0;
    float next_whim_ = 0;  // seconds
};

}  // namespace malecon
