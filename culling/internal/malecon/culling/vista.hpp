// What the walls hide from where an eye really is. The PVS must allow for any eye in a cell, and so
// keeps about half as much road again as can be seen.
//
// This is one sample point of the fused PVS (pvs_fusion.cpp), for traffic alone: the occluders are
// shrunk, so the answer holds for every eye near that point.
#pragma once

#include <malecon/culling/horizon.hpp>
#include <malecon/culling/pvs.hpp>

namespace malecon {

class Vista {
public:
    /// Metres from its point, within which it speaks for an eye.
    static constexpr float leeway = occluder_margin - ray_stray_at(farthest_wall);

    /// Over the half plane toward the unit vector `ahead`, at the walls on `tiles` that are taller
    /// than `top`.
    void look(const PvsScene& scene, std::span<const Cell> tiles, glm::vec2 point, glm::vec2 ahead,
              float top);

    bool speaks_for(glm::vec3 eye) const {
        return eye.z <= top_ && glm::distance(glm::vec2(eye), point_) <= leeway;
    }
    glm::vec2 ahead() const { return ahead_; }
    /// True proves that no eye that it speaks for sees an upright cylinder, if both are above the
    /// ground.
    bool hides(glm::vec2 centre, float radius, float top) const;

private:
    void add(const WallBatch& walls);
    glm::vec2 local(glm::vec2 world) const {
        return {glm::dot(world - point_, ahead_), cross(ahead_, world - point_)};
    }

    glm::vec2 point_{};
    glm::vec2 ahead_{};
    float top_ = std::numeric_limits<float>::lowest();
    Horizon nearest_walls_;
};

}  // namespace malecon
