// Where a freely driven car is on the lanes, and what it follows along them.
#pragma once

#include <malecon/session/measures.hpp>
#include <malecon/traffic/fleet.hpp>

#include "city/city.hpp"

namespace malecon {

constexpr float on_a_lane = 2.5f;  // metres from its middle

/// The lane that a car at `pose` is driving along, if any.
std::optional<LanePlace> lane_under(const City& city, const Pose& pose, LaneKind kind,
                                    float within);
/// A lane of the street that it is on, whichever way it heads; null off the road.
const Lane* street_under(const City& city, const Pose& pose);
/// Metres.
float left_of_lane(const RoadNetwork& network, LanePlace place, const Pose& pose);

/// Seconds until a front corner would get to the edge of the lane, were the car to go straight on.
/// Nothing if that is over a minute.
std::optional<float> time_to_line(const RoadNetwork& network, LanePlace place, const Car& car);

/// Along the lanes straight on, as far to the side of them as the car is now; off the lanes, dead
/// ahead.
std::optional<Following> find_following(const City& city, const Car& car,
                                        std::span<const Car> traffic);

}  // namespace malecon
