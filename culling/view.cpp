#include <malecon/culling/view.hpp>

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace malecon {
namespace {

constexpr float blend_step = 1.0f;   // metres that an eye may move between two blended views
constexpr float blend_turn = 0.04f;  // radians that each of its axes may turn

/// The directions from the eye to the corners of the padded picture, at a depth of 1,
/// anticlockwise as the viewer sees them.
std::array<glm::vec3, 4> corner_rays(const View& view) {
    const glm::vec3 right = glm::normalize(glm::cross(view.forward, view.up));
    const glm::vec3 up = glm::cross(right, view.forward);
    const float tan_y = std::tan(view.fov_y / 2);
    const float tan_x = tan_y * view.aspect;
    // A turn moves the picture's corners farthest, by this share of a radian for each radian.
    const float stretch = std::sqrt(1 + tan_x * tan_x + tan_y * tan_y);
    const auto widened = [&](float tangent) {
        constexpr float widest = 1.55f;  // radians; a half angle must stay short of a right one
        return std::tan(std::min(std::atan(tangent) + blend_turn * stretch, widest));
    };
    const glm::vec3 x = right * widened(tan_x);
    const glm::vec3 y = up * widened(tan_y);
    return {view.forward - x - y, view.forward + x - y, view.forward + x + y, view.forward - x + y};
}

}  // namespace

glm::mat4 view_projection(const View& view, float near_plane) {
    return glm::perspective(view.fov_y, view.aspect, near_plane, view.range) *
           glm::lookAt(view.eye, view.eye + view.forward, view.up);
}

bool can_blend(const View& before, const View& now) {
    return glm::distance(before.eye, now.eye) <= blend_step &&
           glm::distance(before.forward, now.forward) + glm::distance(before.up, now.up) <=
               blend_turn;
}

View blend(const View& before, const View& now, float share) {
    if (!can_blend(before, now)) return now;
    View between = now;
    between.eye = glm::mix(before.eye, now.eye, share);
    between.forward = glm::normalize(glm::mix(before.forward, now.forward, share));
    between.up = glm::mix(before.up, now.up, share);
    return between;
}

Frustum::Frustum(const View& view) : eye_(view.eye), range_(view.range + blend_step) {
    const auto rays = corner_rays(view);
    for (std::size_t i = 0; i < rays.size(); ++i)
        sides_[i] = glm::normalize(glm::cross(rays[i], rays[(i + 1) % rays.size()]));
}

bool Frustum::may_see(const Box& box) const {
    const glm::vec3 low = glm::vec3(box.ground.min, box.bottom) - eye_;
    const glm::vec3 high = glm::vec3(box.ground.max, box.top) - eye_;
    for (const glm::vec3 normal : sides_) {
        const glm::vec3 corner = glm::min(normal * low, normal * high);
        if (corner.x + corner.y + corner.z > blend_step) return false;
    }
    const glm::vec3 gap = glm::max(glm::max(low, -high), 0.0f);
    return glm::dot(gap, gap) <= range_ * range_;
}

void GroundFrustum::aim(const View& view) {
    constexpr std::size_t most_corners = 16;
    corners_.reserve(most_corners);
    scratch_.reserve(most_corners);
    sides_.reserve(most_corners);
    eye_ = view.eye;
    const glm::vec2 forward = view.forward;
    constexpr float nearly_vertical = 1e-3f;
    heading_ = glm::length(forward) > nearly_vertical ? glm::normalize(forward) : glm::vec2(1, 0);

    // Worked out around the eye, where floats are most exact. The pyramid's apex lies so far behind
    // the eye that it holds every blended eye.
    const float reach = view.range + blend_step;
    const auto rays = corner_rays(view);
    const float narrowest =
        std::min(view.fov_y, 2 * std::atan(std::tan(view.fov_y / 2) * view.aspect));
    const float setback = blend_step / std::sin(narrowest / 2);
    const glm::vec2 apex = -forward * setback;
    corners_.assign(1, apex);
    for (const glm::vec3 ray : rays) corners_.push_back(apex + glm::vec2(ray) * (reach + setback));
    make_convex_hull(corners_);

    // Haze is total at one distance all round, so tangents to that circle trim the far corners.
    constexpr float cos_30 = 0.8660254f;
    for (const glm::vec2 turn : {glm::vec2(1, 0), glm::vec2(cos_30, 0.5f), glm::vec2(cos_30, -0.5f),
                                 glm::vec2(0.5f, cos_30), glm::vec2(0.5f, -cos_30)})
        clip({heading_ * turn.x + left_of(heading_) * turn.y, reach});

    sides_.clear();
    for_each_edge(corners_, [&](glm::vec2 a, glm::vec2 b) {
        constexpr float shortest_side = 0.05f;  // metres; below it, the direction is noise
        if (glm::distance(a, b) < shortest_side) return;
        const glm::vec2 outward = -left_of(glm::normalize(b - a));
        sides_.push_back({outward, glm::dot(outward, a + eye_)});
    });
    for (glm::vec2& corner : corners_) corner += eye_;
    bounds_ = bounds_of(corners_);
}

void GroundFrustum::clip(const HalfPlane& keep) {
    scratch_.clear();
    for_each_edge(corners_, [&](glm::vec2 a, glm::vec2 b) {
        const float gap_a = glm::dot(keep.normal, a) - keep.limit;
        const float gap_b = glm::dot(keep.normal, b) - keep.limit;
        if ((gap_a > 0) != (gap_b > 0)) scratch_.push_back(glm::mix(a, b, gap_a / (gap_a - gap_b)));
        if (gap_b <= 0) scratch_.push_back(b);
    });
    corners_.swap(scratch_);
}

}  // namespace malecon
