#pragma once

#include <glm/geometric.hpp>
#include <malecon/traffic/fleet.hpp>

namespace malecon {

/// The rectangle of ground that a vehicle covers.
struct Footprint {
    glm::vec2 middle;
    glm::vec2 forward;
    glm::vec2 half_size;  // along and across

    static Footprint of(const Pose& pose, Look look, float margin = 0) {
        return {pose.position, pose.forward(),
                glm::vec2(look.vehicle().length, look.vehicle().width) / 2.0f + margin};
    }
    static Footprint of(const Car& car, float margin = 0) {
        return {car.pose.position, car.pose.forward(), glm::vec2(car.size()) / 2.0f + margin};
    }
    float radius() const { return glm::length(half_size); }
    glm::vec2 left() const { return {-forward.y, forward.x}; }

    /// The shortest move that takes it off `other`; nothing if they do not overlap.
    std::optional<glm::vec2> way_off(const Footprint& other) const {
        std::optional<glm::vec2> shortest;
        for (const glm::vec2 axis : {forward, left(), other.forward, other.left()}) {
            const float apart = glm::dot(middle - other.middle, axis);
            const float depth = extent_along(axis) + other.extent_along(axis) - std::abs(apart);
            if (depth <= 0) return std::nullopt;
            if (!shortest || depth < glm::length(*shortest))
                shortest = axis * std::copysign(depth, apart);
        }
        return shortest;
    }

    /// From its middle.
    float extent_along(glm::vec2 axis) const {
        return half_size.x * std::abs(glm::dot(forward, axis)) +
               half_size.y * std::abs(glm::dot(left(), axis));
    }
};

}  // namespace malecon
