// The thesis's PVS (§1.7.2.1), after Coorg and Teller, "Real-Time Occlusion Culling for Models with
// Large Occluders". A thing is hidden from a cell if one prism hides all of it: it lies between the
// two lines that support both cell and prism, behind the prism, and under the slope over its top.
#include <malecon/culling/pvs.hpp>

#include <algorithm>

namespace malecon {
namespace {

constexpr float rounding = 0.02f;  // metres by which every shadow is drawn in

/// What one prism hides from every eye in a cell.
struct Shadow {
    std::array<HalfPlane, 3> sides;  // the two supporting lines, and the screen that joins them
    float highest_eye;
    float height;       // of the prism
    float eye_setback;  // of the farthest eye, before the screen

    bool hides(std::span<const glm::vec2, 4> corners, float top) const {
        float behind = std::numeric_limits<float>::max();
        for (const glm::vec2 corner : corners) {
            for (const HalfPlane& side : sides)
                if (glm::dot(side.normal, corner) > side.limit) return false;
            behind = std::min(behind, sides[2].limit - glm::dot(sides[2].normal, corner));
        }
        return (top - highest_eye) * eye_setback <= (height - highest_eye) * (eye_setback + behind);
    }
    bool may_touch(const Rect& rect) const {
        return std::ranges::none_of(sides,
                                    [&](const HalfPlane& side) { return side.gap_to(rect) > 0; });
    }
};

HalfPlane left_of_line(glm::vec2 from, glm::vec2 to) {
    const glm::vec2 outward = -left_of(glm::normalize(to - from));
    return {outward, glm::dot(outward, from) - rounding};
}

std::optional<Shadow> shadow_of(const Prism& prism, const Rect& eyes, float highest_eye) {
    if (prism.height - rounding <= highest_eye) return std::nullopt;
    const Ring& outline = prism.footprint.rings.front();
    Ring both = outline;
    for (const glm::vec2 corner : eyes.corners()) both.push_back(corner);
    make_convex_hull(both);

    // The supporting lines are the edges of that hull that lead from cell to prism, and back.
    Shadow shadow{.sides = {},
                  .highest_eye = highest_eye,
                  .height = prism.height - rounding,
                  .eye_setback = 0};
    std::vector<glm::vec2> right_end;
    std::vector<glm::vec2> left_end;
    for_each_edge(both, [&](glm::vec2 from, glm::vec2 to) {
        if (eyes.contains(from) == eyes.contains(to)) return;
        shadow.sides[eyes.contains(from) ? 0 : 1] = left_of_line(from, to);
        eyes.contains(from) ? right_end.push_back(to) : left_end.push_back(from);
    });
    if (right_end.size() != 1 || left_end == right_end) return std::nullopt;
    HalfPlane& screen = shadow.sides[2] = left_of_line(left_end.front(), right_end.front());
    if (screen.gap_to(eyes) <= 2 * rounding) return std::nullopt;

    // A line that crosses a concave prism's hull meets the prism itself, but perhaps only later.
    Ring hull = outline;
    make_convex_hull(hull);
    if (hull.size() < outline.size() || prism.footprint.rings.size() > 1) {
        if (bounds_of(hull).overlaps(eyes)) return std::nullopt;
        for (const glm::vec2 corner : hull)
            screen.limit = std::min(screen.limit, glm::dot(screen.normal, corner) - rounding);
    }
    for (const glm::vec2 eye : eyes.corners())
        shadow.eye_setback =
            std::max(shadow.eye_setback, glm::dot(screen.normal, eye) - screen.limit);
    return shadow;
}

PatchMask ground_seen(const Rect& square, std::span<const Shadow> shadows, float top) {
    const float patch = square.size().x / patches_per_side;
    PatchMask seen = all_patches;
    for (const Shadow& shadow : shadows) {
        if (!shadow.may_touch(square)) continue;
        if (seen == 0 || shadow.hides(square.corners(), top)) return 0;
        CellRange{{0, 0}, Cell(patches_per_side - 1)}.for_each([&](Cell at) {
            const Rect rect{square.min + glm::vec2(at) * patch,
                            square.min + glm::vec2(at + 1) * patch};
            if ((seen & mask_of(at, at)) != 0 && shadow.hides(rect.corners(), top))
                seen &= ~mask_of(at, at);
        });
    }
    return seen;
}

}  // namespace

PvsCell bake_by_prisms(const PvsScene& scene, Cell eye_cell, float range) {
    const Rect eyes = scene.eye_grid().rect_of(eye_cell);
    const float highest_eye = scene.highest_eye(eye_cell);
    std::vector<Shadow> shadows;
    scene.blocks().for_each_prism_in(eyes.grown(range), [&](const Prism& prism) {
        if (const std::optional<Shadow> shadow = shadow_of(prism, eyes, highest_eye))
            shadows.push_back(*shadow);
    });
    std::ranges::stable_sort(shadows, {}, &Shadow::eye_setback);  // near prisms hide most

    PvsCell result;
    std::vector<std::uint32_t> targets;
    scene.grid().cells_in(eyes.grown(range)).for_each([&](Cell cell) {
        const Rect square = scene.grid().rect_of(cell);
        if (square.distance_to(eyes) > range) return;
        if (const PatchMask seen = ground_seen(square, shadows, scene.traffic_top(cell)); seen != 0)
            result.ground.push_back({cell, seen});
        std::ranges::copy(scene.targets_in(cell), std::back_inserter(targets));
    });
    std::ranges::sort(targets);
    targets.erase(std::unique(targets.begin(), targets.end()), targets.end());

    for (const std::uint32_t index : targets) {
        const PvsTarget& target = scene.target(index);
        if (std::ranges::none_of(shadows, [&](const Shadow& shadow) {
                return shadow.hides(target.corners, target.top);
            }))
            result.objects.push_back(target.object);
    }
    std::ranges::sort(result.objects);
    result.objects.erase(std::unique(result.objects.begin(), result.objects.end()),
                         result.objects.end());
    return result;
}

}  // namespace malecon
