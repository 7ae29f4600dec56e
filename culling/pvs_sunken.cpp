// A sight line that goes below the ground does so in a trench, and may then pass under any
// building. So whatever is sunken is kept if, seen from above, it lies behind a trench that shows.
#include <malecon/culling/pvs.hpp>

#include <algorithm>

namespace malecon {
namespace {

struct Disc {
    explicit Disc(const Rect& rect) : centre(rect.centre()), radius(glm::length(rect.size()) / 2) {}

    glm::vec2 centre;
    float radius;
};

bool lies_between(const Disc& mouth, const Disc& eyes, const Disc& piece) {
    const float reach = std::max(eyes.radius, piece.radius) + mouth.radius;
    const glm::vec2 way = piece.centre - eyes.centre;
    const float aside = cross(way, mouth.centre - eyes.centre);
    return aside * aside <= reach * reach * glm::dot(way, way) &&
           glm::distance(nearest_on_segment(eyes.centre, piece.centre, mouth.centre),
                         mouth.centre) <= reach;
}

}  // namespace

void add_sunken(const PvsScene& scene, Cell eye_cell, float range, PvsCell& cell) {
    const Rect eyes = scene.eye_grid().rect_of(eye_cell);
    const auto for_each_mask = [&](const Rect& rect, auto visit) {
        const PatchRect patches = PatchRect::fine(scene.grid(), rect);
        patches.cells().for_each([&](Cell at) {
            const auto place = std::ranges::lower_bound(
                cell.ground, std::pair(at.y, at.x), {},
                [](const PvsCell::Ground& seen) { return std::pair(seen.cell.y, seen.cell.x); });
            visit(place, place != cell.ground.end() && place->cell == at,
                  PvsCell::Ground{at, patches.mask_in(at)});
        });
    };

    std::vector<Disc> mouths;
    scene.for_each_sunken_in(eyes.grown(range), [&](const Relief::Sunken& piece) {
        if (!piece.is_open) return;
        bool shows = false;
        for_each_mask(piece.ground, [&](auto seen, bool is_there, const PvsCell::Ground& own) {
            shows = shows || (is_there && (seen->patches & own.patches) != 0);
        });
        if (shows) mouths.emplace_back(piece.ground);
    });
    if (mouths.empty()) return;

    const Disc from(eyes);
    scene.for_each_sunken_in(eyes.grown(range), [&](const Relief::Sunken& piece) {
        const Disc to(piece.ground);
        if (std::ranges::none_of(mouths,
                                 [&](const Disc& mouth) { return lies_between(mouth, from, to); }))
            return;
        cell.objects.push_back(piece.object);
        for_each_mask(piece.ground, [&](auto seen, bool is_there, const PvsCell::Ground& own) {
            if (is_there)
                seen->patches |= own.patches;
            else
                cell.ground.insert(seen, own);
        });
    });
    std::ranges::sort(cell.objects);
    cell.objects.erase(std::unique(cell.objects.begin(), cell.objects.end()), cell.objects.end());
}

}  // namespace malecon
