#include "hiding_places.hpp"

#include <algorithm>
#include <utility>

#include "sight/baking.hpp"
#include "sight/crests.hpp"

namespace malecon {

bool HidingPlaces::hides(const Pose& pose, Look look, std::span<const View> views) {
    const Rect body = Rect::around(pose.position, look.radius());
    const PatchRect patches = PatchRect::fine(city_->grid, body);
    float longest = View().range;
    for (const View& view : views) longest = std::max(longest, view.range);
    return std::ranges::all_of(views, [&](const View& view) {
        if (!GroundFrustum(view).may_see(body)) return true;
        if (!city_->ground().is_flat() &&
            is_behind_crest(*city_, view.eye, view.eye, {.pose = pose, .look = look}))
            return true;
        const std::optional<Cell> cell = city_->pvs_scene.cell_of(view.eye);
        if (!cell || is_in_building(*city_, view.eye)) return false;
        if (std::exchange(eye_cell_, cell) != cell)
            seen_from_there_ = pvs_cell(*city_, *cell, PvsMethod::fused, longest).ground;
        const CellRange cells = patches.cells();
        return std::ranges::none_of(seen_from_there_, [&](const PvsCell::Ground& ground) {
            return glm::clamp(ground.cell, cells.first, cells.last) == ground.cell &&
                   (ground.patches & patches.mask_in(ground.cell)) != 0;
        });
    });
}

}  // namespace malecon
