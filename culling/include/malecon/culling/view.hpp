// A camera, and the volumes that it can see (§1.3).
#pragma once

#include <malecon/culling/shapes.hpp>

#include <array>
#include <glm/mat4x4.hpp>

namespace malecon {

struct View {
    glm::vec3 eye{};
    glm::vec3 forward{1, 0, 0};  // unit length
    glm::vec3 up{0, 0, 1};       // any direction not along `forward`
    float fov_y = 1.0f;          // radians
    float aspect = 16.0f / 9.0f;
    float range = 600;  // metres from the eye at which haze hides everything
};

glm::mat4 view_projection(const View& view, float near_plane);

constexpr float blend_step = 1.0f;  // metres that an eye may move between two blended views

/// Whether a renderer may show views between these two, of consecutive ticks. Frustums are padded
/// to cover such views. Anything larger is a cut, to be shown at `now` alone.
bool can_blend(const View& before, const View& now);
/// The view a `share` of the way from `before` to `now`; across a cut, `now`.
View blend(const View& before, const View& now, float share);

/// With a field wide enough to hold every direction that a view blended toward it shows.
View widened(const View& view);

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

enum class Overlap : std::uint8_t { outside, crossing, inside };

/// The 3D frustum of a view (§1.3.1), padded for blending and cut off at the view's range.
class Frustum {
public:
    explicit Frustum(const View& view);

    /// False proves that the view shows nothing of `box`. True proves nothing.
    bool may_see(const Box& box) const { return classify(box) != Overlap::outside; }
    /// Both err only toward `crossing`.
    Overlap classify(const Box& box) const;
    Overlap classify(const Sphere& sphere) const;

private:
    glm::vec3 eye_;
    float range_;
    std::array<Plane, 6> planes_{};  // facing inward, with the eye as their origin
};

/// The 2D frustum (§1.3.2): the ground projection of the 3D one, however the camera pitches.
class GroundFrustum {
public:
    GroundFrustum() = default;
    explicit GroundFrustum(const View& view) { aim(view); }

    /// Reuses the memory of the previous view.
    void aim(const View& view);

    /// False proves that the view shows nothing above `rect`. True proves nothing.
    bool may_see(const Rect& rect) const {
        if (!bounds_.overlaps(rect)) return false;
        for (const HalfPlane& side : sides_)
            if (side.gap_to(rect) > 0) return false;
        return true;
    }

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
