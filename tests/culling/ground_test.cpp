#include <doctest/doctest.h>
#include <malecon/culling/ground.hpp>

#include <map>

#include "city/ground/noise.hpp"
#include "support/scenes.hpp"

namespace malecon {
namespace {

constexpr CellRange worked_cells{{-3, -3}, {2, 2}};
constexpr CellRange watched_cells{{-8, -8}, {7, 7}};

float wished_at(glm::vec2 place) {
    return 0.1f * place.x + 2 * noise_at(place, 11) * std::max(1 - glm::length(place) / 48, 0.0f);
}

Ground worked_ground(float tolerance) {
    Ground ground(ground_of([](glm::vec2 place) { return 0.1f * place.x; }), Rect::around({}, 320));
    std::vector<Ground::Wish> wishes;
    worked_cells.for_each([&](Cell cell) {
        Ground::Wish& wish = wishes.emplace_back(Ground::Wish{cell});
        wish.tolerances.fill(tolerance);
        for (std::size_t i = 0; i < Ground::points_in_cell; ++i)
            wish.heights[i] = wished_at(Ground::place_of(cell, i));
    });
    ground.work(std::move(wishes));
    return ground;
}

std::vector<Triangle> triangles_of(const Ground& ground) {
    std::vector<Triangle> triangles;
    watched_cells.for_each([&](Cell cell) { ground.add_triangles(cell, triangles); });
    return triangles;
}

TEST_CASE("worked ground is as wished and has fewer triangles where it may stray more") {
    for (const float tolerance : {0.02f, 0.4f}) {
        const Ground ground = worked_ground(tolerance);
        worked_cells.for_each([&](Cell cell) {
            for (std::size_t i = 0; i < Ground::points_in_cell; ++i) {
                const glm::vec2 place = Ground::place_of(cell, i);
                REQUIRE(std::abs(ground.at(place) - wished_at(place)) <= tolerance + 1e-4f);
            }
        });
    }
    CHECK(triangles_of(worked_ground(0.4f)).size() < triangles_of(worked_ground(0.02f)).size() / 2);
}

TEST_CASE("the ground's triangles leave no crack and are the very surface that it reports") {
    const Ground ground = worked_ground(0.2f);
    const Rect inside = Rect::around({}, 127);
    Random random(1);
    std::map<std::array<float, 6>, int> edges;
    for (const auto& [a, b, c] : triangles_of(ground)) {
        const glm::vec3 point = glm::mix(glm::mix(a, b, random.unit()), c, random.unit());
        REQUIRE(std::abs(ground.rise_of(point)) < 1e-3f);
        const HeightRange range = ground.range_in(Rect::around(point, 1));
        REQUIRE(std::clamp(point.z, range.low, range.high) == doctest::Approx(point.z));
        for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}})
            if (inside.contains((from + to) / 2.0f)) {
                ++edges[{from.x, from.y, from.z, to.x, to.y, to.z}];
                --edges[{to.x, to.y, to.z, from.x, from.y, from.z}];
            }
    }
    CHECK(edges.size() > 2 * 6 * 15 * 15);  // about twice what unworked ground has
    for (const auto& [edge, unmatched] : edges) REQUIRE(unmatched == 0);
}

}  // namespace
}  // namespace malecon
