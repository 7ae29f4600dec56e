// Where a freely driven car is on the lanes, and what it follows along them.
#pragma once

#include <malecon/engine/city.hpp>
#include <malecon/traffic/fleet.hpp>

namespace malecon {

constexpr float on_a_lane = 2.5f;  // metres from its middle

/// The lane that a car at `pose` is driving along, if any.
std::optional<LanePlace> lane_under(const City& city, const Pose& pose, LaneKind kind,
                                    float within);
/// Metres.
float left_of_lane(const RoadNetwork& network, LanePlace place, const Pose& pose);

/// The nearest vehicle in a car's way.
struct Following {
    float gap;      // metres between the bumpers
    float closing;  // metres a second

    /// Seconds, unless the car stands still or is not closing in.
    std::optional<float> headway(float speed) const {
        return speed > slowest ? std::optional(gap / speed) : std::nullopt;
    }
    std::optional<float> time_to_collision() const {
        return closing > slowest ? std::optional(gap / closing) : std::nullopt;
    }

    static constexpr float slowest = 0.1f;  // metres a second
};

/// Along the lanes straight on, as far to the side of them as the car is now; off the lanes, dead
/// ahead.
std::optional<Following> find_following(const City& city, const Car& car,
                                        std::span<const Car> traffic);

}  // namespace malecon
