#include <doctest/doctest.h>

#include <algorithm>

#include "support/scenes.hpp"

namespace malecon {
namespace {

const Grid grid = Grid::covering(Rect::around({}, 300), 32);

Rect random_rect(Random& random, float largest) {
    const glm::vec2 corner{random.between(-300, 250), random.between(-300, 250)};
    return {corner, corner + glm::vec2{random.unit(), random.unit()} * largest};
}

TEST_CASE("the cell index rounds down on both sides of the origin") {
    const Grid tens{{-20, -20}, 10, {4, 4}};
    CHECK(tens.cell_at({-20, -0.01f}) == Cell(0, 1));
    CHECK(tens.cell_at({0, 19.9f}) == Cell(2, 3));
    CHECK(tens.cell_at({-20.1f, 0}) == Cell(-1, 2));
}

TEST_CASE("the sweep finds just the cells that testing them all finds") {
    Random random(3);
    std::size_t found = 0;
    constexpr int views = 2000;
    for (int i = 0; i < views; ++i) {
        const GroundFrustum frustum(random_view(random, grid.bounds().grown(150)));
        std::vector<Cell> all;
        grid.cells_in(grid.bounds()).for_each([&](Cell cell) {
            if (frustum.may_see(grid.rect_of(cell))) all.push_back(cell);
        });
        std::vector<Cell> swept;
        sweep(grid, frustum, swept);
        std::ranges::sort(swept, {}, [](Cell cell) { return grid.index_of(cell); });
        REQUIRE(swept == all);
        found += swept.size();
    }
    CHECK(found > 10 * views);
    CHECK(found < views * grid.cell_count() / 4);
}

TEST_CASE("the index finds each overlapping rectangle once") {
    Random random(4);
    std::vector<Rect> rects(300);
    for (Rect& rect : rects) rect = random_rect(random, 50);
    const RectIndex index(grid, rects);
    for (int i = 0; i < 100; ++i) {
        const Rect area = random_rect(random, 200);
        std::vector<int> visits(rects.size());
        index.for_each_in(area, [&](std::uint32_t item) { ++visits[item]; });
        for (std::size_t item = 0; item < rects.size(); ++item)
            REQUIRE(visits[item] == (rects[item].overlaps(area) ? 1 : 0));
    }
}

TEST_CASE("a frustum's patches hold all that it shows") {
    Random random(5);
    int partial = 0;
    for (int i = 0; i < 5000; ++i) {
        const View view = random_view(random, grid.bounds());
        const glm::vec2 point = point_in(view, random);
        const Cell cell = grid.cell_at(point);
        if (!grid.contains(cell)) continue;
        const PatchMask mask = mask_of(GroundFrustum(view), grid.rect_of(cell));
        REQUIRE((mask & PatchRect::fine(grid, Rect::around(point, 0)).mask_in(cell)) != 0);
        partial += mask != all_patches ? 1 : 0;
    }
    CHECK(partial > 1000);
}

TEST_CASE("a set of patches touches a rectangle as its members do") {
    Random random(6);
    PatchSet set(grid);
    int touched = 0;
    for (int i = 0; i < 2000; ++i) {
        const Rect member = random_rect(random, 0);
        const PatchRect patch = PatchRect::fine(grid, member);
        set.clear();
        set.add(patch.cells().first, patch.mask_in(patch.cells().first));
        const Rect area = random_rect(random, 400);
        const bool finely = set.touches(PatchRect::fine(grid, area));
        if (area.overlaps(member)) REQUIRE(finely);
        if (!area.grown(4).overlaps(member)) REQUIRE_FALSE(finely);
        if (finely) REQUIRE(set.touches(PatchRect::covering(grid, area)));
        touched += finely ? 1 : 0;
    }
    CHECK(touched > 50);
}

}  // namespace
}  // namespace malecon
