// Where the things of a scenario are.
#pragma once

#include "base/toml_file.hpp"
#include "city/city.hpp"

namespace malecon {

/// `{ x, y }` in metres or `{ lat, lon }` in degrees, with a height `z` that is by default 0.
glm::vec3 read_place(const Keys& place, const std::optional<Georeference>& georeference);
/// The same, with its height from the sea and not from the ground.
glm::vec3 read_point(const Keys& place, const City& city);
/// On the lane with traffic that is nearest to `place` and, if that is given, heads for `toward`.
LanePlace read_lane_place(const Keys& place, const std::optional<Keys>& toward, const City& city);
/// The roads that a list of places lie on.
std::vector<RoadId> read_roads(const Keys& keys, std::string_view key, const City& city);
/// Refuses a list of places that cannot be driven through in turn, from a lane.
/// Returns a warning for each that takes a long way round.
std::vector<std::string> check_way(const Keys& keys, std::string_view key, LanePlace start,
                                   const City& city);

}  // namespace malecon
