// Directions on the ground as numbers that sort like angles, with no trigonometry: from -2,
// straight behind on the right, through 0 ahead, to 2.
#pragma once

#include <malecon/culling/view.hpp>

#include <algorithm>

namespace malecon {

struct Arc {
    float from = -2;
    float to = 2;

    bool empty() const { return from > to; }
    bool holds(const Arc& other) const { return from <= other.from && to >= other.to; }
    Arc operator&(const Arc& other) const {
        return {std::max(from, other.from), std::min(to, other.to)};
    }
    /// With any gap between them.
    Arc operator|(const Arc& other) const {
        return {std::min(from, other.from), std::max(to, other.to)};
    }
};

constexpr Arc no_arc{3, -3};

class Bearings {
public:
    explicit Bearings(const View& view)
        : eye_(view.eye),
          ahead_(glm::vec2(view.forward) == glm::vec2() ? glm::vec2(1, 0)
                                                        : glm::normalize(glm::vec2(view.forward))) {
    }

    float of(glm::vec2 point) const {
        const float ahead = glm::dot(ahead_, point - eye_);
        const float left = cross(ahead_, point - eye_);
        return point == eye_ ? 0
                             : std::copysign(1 - ahead / (std::abs(ahead) + std::abs(left)), left);
    }
    /// The whole circle if `rect` holds the eye or lies straight behind it.
    Arc of(const Rect& rect) const {
        Arc arc = no_arc;
        for (const glm::vec2 corner : rect.corners()) arc = arc | Arc{of(corner), of(corner)};
        return arc.to - arc.from >= 2 || rect.contains(eye_) ? Arc() : arc;
    }

private:
    glm::vec2 eye_;
    glm::vec2 ahead_;
};

}  // namespace malecon
