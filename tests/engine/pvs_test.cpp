#include <doctest/doctest.h>
#include <malecon/engine/audit.hpp>

#include "scenes.hpp"

namespace malecon {
namespace {

constexpr float range = 600;

/// Outside the buildings, and often on the cell's very edge or at the limits of its heights.
std::vector<glm::vec3> eyes_in(const City& city, Cell cell, Random& random) {
    const Rect square = city.pvs_scene.eye_grid().rect_of(cell);
    const auto share = [&] { return glm::clamp(random.between(-0.3f, 1.3f), 0.0f, 1.0f); };
    std::vector<glm::vec3> eyes;
    for (int i = 0; i < 200; ++i) {
        const glm::vec3 eye =
            glm::mix(glm::vec3(square.min, 0.1f), glm::vec3(square.max, pvs_highest_eye),
                     glm::vec3{share(), share(), share()});
        if (!is_in_building(city, eye)) eyes.push_back(eye);
    }
    return eyes;
}

TEST_CASE("the PVS never hides what a ray can reach in random towns") {
    PvsAudit audit;
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        const City city = build_city(random_town(seed));
        Random random(seed);
        for (int i = 0; i < 6; ++i) {
            const Cell cell = city.pvs_scene.eye_grid().cell_at(
                city.network.pose_at(city.network.random_place(random)).position);
            audit += audit_cell(city, bake_fused(city.pvs_scene, cell, range),
                                eyes_in(city, cell, random), range, 2000, random);
        }
    }
    CHECK(audit.sight_lines > 70'000);
    CHECK(audit.wrongly_hidden == 0);
    CHECK(audit.buildings_kept < audit.buildings_in_range * 2 / 3);
}

TEST_CASE("the audit catches a cell that belongs elsewhere") {
    const City city = build_city(random_town(1));
    Random random(1);
    const Cell cell = city.pvs_scene.eye_grid().cell_at(city.start.position);
    const PvsCell wrong = bake_fused(city.pvs_scene, cell + 3, range);
    CHECK(audit_cell(city, wrong, eyes_in(city, cell, random), range, 1000, random).wrongly_hidden >
          10);
}

}  // namespace
}  // namespace malecon
