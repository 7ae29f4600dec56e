// A sight line that goes below the ground does so in a trench, and may then pass under any
// building. So whatever is sunken is kept if, seen from above, it lies behind a trench that shows.
#include <malecon/culling/pvs.hpp>

#include <algorithm>
#include <map>

namespace malecon {

void add_sunken(const PvsScene& scene, Cell eye_cell, float range, PvsCell& cell) {
    const Rect eyes = scene.eye_grid().rect_of(eye_cell);
    std::vector<Relief::Sunken> pieces;
    scene.for_each_sunken_in(eyes.grown(range),
                             [&](const Relief::Sunken& piece) { pieces.push_back(piece); });
    if (pieces.empty()) return;

    std::map<std::pair<int, int>, PatchMask> ground;  // by row and column
    for (const PvsCell::Ground& seen : cell.ground)
        ground[{seen.cell.y, seen.cell.x}] = seen.patches;
    const auto for_each_mask = [&](const Rect& rect, auto visit) {
        const PatchRect patches = PatchRect::fine(scene.grid(), rect);
        patches.cells().for_each([&](Cell at) {
            visit(ground[{at.y, at.x}], patches.mask_in(at));
        });
    };

    std::vector<Rect> mouths;
    for (const Relief::Sunken& piece : pieces) {
        PatchMask shows = 0;
        for_each_mask(piece.ground, [&](PatchMask seen, PatchMask own) { shows |= seen & own; });
        if (piece.is_open && shows != 0) mouths.push_back(piece.ground);
    }

    const auto radius_of = [](const Rect& rect) { return glm::length(rect.size()) / 2; };
    for (const Relief::Sunken& piece : pieces) {
        const float stray = std::max(radius_of(eyes), radius_of(piece.ground));
        const auto lies_before = [&](const Rect& mouth) {
            return glm::distance(
                       nearest_on_segment(eyes.centre(), piece.ground.centre(), mouth.centre()),
                       mouth.centre()) <= stray + radius_of(mouth);
        };
        if (std::ranges::none_of(mouths, lies_before)) continue;
        cell.objects.push_back(piece.object);
        for_each_mask(piece.ground, [](PatchMask& seen, PatchMask own) { seen |= own; });
    }

    std::ranges::sort(cell.objects);
    cell.objects.erase(std::unique(cell.objects.begin(), cell.objects.end()), cell.objects.end());
    cell.ground.clear();
    for (const auto& [place, patches] : ground)
        if (patches != 0) cell.ground.push_back({{place.second, place.first}, patches});
}

}  // namespace malecon
