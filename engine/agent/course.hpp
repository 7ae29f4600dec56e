// The route that an agent is to follow, and where on it the car is. It never ends.
#pragma once

#include <deque>

#include "city/city.hpp"

namespace malecon {

class Course {
public:
    /// It goes through `goals`, and then on by chance, or straight on if there is no `chance`.
    /// `city` must have traffic, and outlive it.
    Course(const City& city, const Pose& start, std::span<const RoadId> goals,
           std::optional<Random> chance);

    /// Keeps up with a car. Returns the metres gained, which may be negative.
    float follow(const Pose& pose);

    const Lane& lane() const { return network_->lane(lanes_.front()); }
    /// Of its middle, up to `reach` beyond the car.
    Pose pose_ahead(float metres) const;

    struct StopLine {
        LaneId turn;  // beyond it
        float metres;
    };
    /// The first that is at least `metres` beyond the car, of a junction that has lights or at
    /// which it must give way.
    std::optional<StopLine> stop_line_after(float metres) const;

    static constexpr float reach = 120;

private:
    void extend();

    const RoadNetwork* network_;
    std::optional<Random> chance_;
    std::deque<LaneId> lanes_;  // from the one that the car is on
    float along_ = 0;           // metres along that
    Trail trail_ = no_trail;    // at the end of the last
};

}  // namespace malecon
