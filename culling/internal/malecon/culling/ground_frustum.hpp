// What a view can see, as it lies on the ground (§1.3.2).
#pragma once

#include <malecon/culling/view.hpp>

namespace malecon {

/// With a field wide enough to hold every direction that a view blended toward it shows.
View widened(const View& view, float more_radians = 0);

/// The points with `dot(normal, point) <= limit`.
struct HalfPlane {
    glm::vec2 normal;
    float limit;

    /// How far outside the rectangle's nearest corner lies; not positive if any of it is inside.
    float gap_to(const Rect& rect) const {
        const glm::vec2 corner = glm::min(normal * rect.min, normal * rect.max);
        return corner.x + corner.y - limit;
    }
};

/// The 2D frustum (§1.3.2): the ground projection of the 3D one, however the camera pitches.
class GroundFrustum {
public:
    /// By which the eye may move and turn, on top of what blending needs.
    struct Slack {
        float metres;
        float radians;
    };

    GroundFrustum() = default;
    explicit GroundFrustum(const View& view) { aim(view); }

    /// Reuses the memory of the previous view.
    void aim(const View& view, Slack slack = {0, 0});

    /// False proves that the view shows nothing above `rect`. True proves nothing.
    bool may_see(const Rect& rect) const {
        if (!bounds_.overlaps(rect)) return false;
        for (const HalfPlane& side : sides_)
            if (side.gap_to(rect) > 0) return false;
        return true;
    }

    bool holds(const GroundFrustum& other) const;

    glm::vec2 eye() const { return eye_; }
    /// The unit direction on the ground along which the camera looks.
    glm::vec2 heading() const { return heading_; }
    /// Convex and anticlockwise.
    const Ring& corners() const { return corners_; }
    std::span<const HalfPlane> sides() const { return sides_; }
    const Rect& bounds() const { return bounds_; }

private:
    void clip(const HalfPlane& keep);

    glm::vec2 eye_{};
    glm::vec2 heading_{1, 0};
    Ring corners_;
    Ring scratch_;
    std::vector<HalfPlane> sides_;
    Rect bounds_;
};

}  // namespace malecon
