#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <malecon/culling/ground_frustum.hpp>

#include <algorithm>
#include <cmath>

namespace malecon {
namespace {

/// Radians that each of a view's axes may turn between two blended views.
constexpr float blend_turn = 0.04f;

/// The directions from the eye to the corners of the padded picture, at a depth of 1,
/// anticlockwise as the viewer sees them.
std::array<glm::vec3, 4> corner_rays(const View& view, float more_radians) {
    const glm::vec3 right = glm::normalize(glm::cross(view.forward, view.up));
    const glm::vec3 up = glm::cross(right, view.forward);
    const View wide = widened(view, more_radians);
    const glm::vec3 x = right * std::tan(wide.fov_y / 2) * wide.aspect;
    const glm::vec3 y = up * std::tan(wide.fov_y / 2);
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

View widened(const View& view, float more_radians) {
    const float tan_y = std::tan(view.fov_y / 2);
    const float tan_x = tan_y * view.aspect;
    // A turn moves the picture's corners farthest, by this share of a radian for each radian.
    const float stretch = std::sqrt(1 + tan_x * tan_x + tan_y * tan_y);
    const auto half_angle = [&](float tangent) {
        constexpr float widest = 1.55f;  // radians; it must stay short of a right angle
        return std::min(std::atan(tangent) + blend_turn * stretch + more_radians, widest);
    };
    View wide = view;
    wide.fov_y = 2 * half_angle(tan_y);
    wide.aspect = std::tan(half_angle(tan_x)) / std::tan(wide.fov_y / 2);
    return wide;
}

void GroundFrustum::aim(const View& view, Slack slack) {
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
    const float reach = view.range + blend_step + slack.metres;
    const auto rays = corner_rays(view, slack.radians);
    const float narrowest =
        std::min(view.fov_y, 2 * std::atan(std::tan(view.fov_y / 2) * view.aspect));
    const float setback = blend_step / std::sin(narrowest / 2) + slack.metres;
    const glm::vec2 apex = -forward * setback;
    corners_.assign(1, apex);
    for (const glm::vec3 ray : rays)
        corners_.push_back(apex + glm::vec2(ray) * (reach * (1 + slack.radians) + setback));
    make_convex_hull(corners_);

    // Haze is total at one distance all round, so tangents to that circle trim the far corners.
    // The corners between them stand out by this share, and must have room to turn.
    constexpr float cos_30 = 0.8660254f;
    constexpr float standing_out = 0.27f;  // for each radian
    const float trimmed = reach * (1 + standing_out * slack.radians);
    for (const glm::vec2 turn : {glm::vec2(1, 0), glm::vec2(cos_30, 0.5f), glm::vec2(cos_30, -0.5f),
                                 glm::vec2(0.5f, cos_30), glm::vec2(0.5f, -cos_30)})
        clip({heading_ * turn.x + left_of(heading_) * turn.y, trimmed});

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

bool GroundFrustum::holds(const GroundFrustum& other) const {
    float gap = std::numeric_limits<float>::lowest();
    for (const HalfPlane& side : sides_)
        for (const glm::vec2 corner : other.corners_)
            gap = std::max(gap, glm::dot(side.normal, corner) - side.limit);
    return gap <= 0;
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
