// A lidar with one ring of beams, which follows the lie of the land: it passes over or under only
// what is clearly on another level.
#pragma once

#include "vicinity.hpp"

namespace malecon {

class Lidar {
public:
    Lidar(int beams, float range);

    /// Gives each beam the metres from the middle of the car to the first box, or else the range.
    void scan(const Pose& pose, std::span<const Obstacle> boxes, std::span<float> metres) const;

private:
    std::vector<glm::vec2> directions_;
    float range_;
};

}  // namespace malecon
