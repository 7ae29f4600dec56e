// All that is solid round an agent's car, as upright boxes.
#pragma once

#include <malecon/agent/episode.hpp>

#include <shared_mutex>

#include "vehicle/obstacles.hpp"

namespace malecon {

/// The obstacles of the cells that any episode has come near.
class Venue::Fixtures {
public:
    using InCell = std::shared_ptr<const std::vector<Obstacle>>;
    InCell in(const City& city, Cell cell);

private:
    std::shared_mutex mutex_;
    std::unordered_map<std::size_t, InCell> cells_;
};

/// Places as a car has them: forward, and to its left.
struct CarFrame {
    explicit CarFrame(const Pose& pose) : origin(pose.position), forward(pose.forward()) {}

    glm::vec2 direction_of(glm::vec2 direction) const {
        return {glm::dot(direction, forward), cross(forward, direction)};
    }
    glm::vec2 place_of(glm::vec2 place) const { return direction_of(place - glm::vec2(origin)); }

    glm::vec3 origin;
    glm::vec2 forward;
};

Obstacle box_of(const Car& car);

class Vicinity {
public:
    /// Of the session's last tick, within `range` of its car; and the road users that it draws.
    void gather(const Venue& venue, const Session& session, float range);

    /// Vehicles, people and props, nearest first.
    std::span<const Car> users() const { return users_; }
    /// Those of the users, in their order, and then the fixtures.
    std::span<const Obstacle> boxes() const { return boxes_; }

private:
    CellRange range_{{0, 0}, {-1, -1}};
    std::vector<Venue::Fixtures::InCell> cells_;  // of that
    std::vector<Car> users_;
    std::vector<Car> people_;
    std::vector<Obstacle> boxes_;
};

}  // namespace malecon
