// The way of an actor who does not follow the lanes.
#pragma once

#include "city/city.hpp"

namespace malecon {

/// The height on which something at `point` stands: the road, a pavement or the ground.
float footing_at(const City& city, glm::vec3 point);

class FixedPath {
public:
    explicit FixedPath(const Pose& start) : points_{{start, 0}} {}

    /// Through `places`, but for corners, which are rounded from `rounding` metres before them.
    void go_through(const City& city, std::span<const glm::vec2> places, float rounding);
    /// Straight to a pose.
    void add(Pose pose);

    float length() const { return points_.back().metres; }
    const Pose& end() const { return points_.back().pose; }
    Pose pose_at(float metres) const;

private:
    struct Point {
        Pose pose;  // headings do not wrap, so they can be interpolated
        float metres;
    };

    std::vector<Point> points_;
};

}  // namespace malecon
