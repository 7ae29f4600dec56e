// The shapes of lanes and turns.
#pragma once

#include <malecon/traffic/road_network.hpp>

namespace malecon {

float heading_of(glm::vec2 direction);
/// The signed angle from one heading to another, within half a turn.
float turn_between(float from, float to);

/// `line` with an arc at each corner, none tighter than `least_radius`. Corners that leave no room
/// for one are dropped. The ends stay.
Polyline round_corners(Polyline line, float least_radius);

/// A smooth curve that leaves `from` and reaches `to` along their headings.
Polyline curve_between(const Pose& from, const Pose& to);

/// With heights that change evenly from the one end to the other.
Polyline line_through(glm::vec3 from, std::span<const glm::vec2> path, glm::vec3 to);

/// As `curve_between`, but round the island of a mini-roundabout wherever that is in the way.
Polyline curve_round(const Pose& from, const Pose& to, glm::vec3 island, DrivingSide side);

/// Whether a car could follow that curve: it has no cusp, and no bend far too tight.
bool is_drivable(const Pose& from, const Pose& to);

/// Appends the points of a lane that follows `line`.
void append_lane_points(const Polyline& line, std::vector<LanePoint>& points);

}  // namespace malecon
