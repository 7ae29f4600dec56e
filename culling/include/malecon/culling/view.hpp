// A camera, and the volume that it can see (§1.3).
#pragma once

#include <glm/mat4x4.hpp>
#include <malecon/culling/shapes.hpp>

#include <array>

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

}  // namespace malecon
