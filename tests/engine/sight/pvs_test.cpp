#include <doctest/doctest.h>

#include <algorithm>

#include "sight/audit.hpp"
#include "sight/baking.hpp"
#include "sim/simulation.hpp"
#include "support/scenes.hpp"

namespace malecon {
namespace {

constexpr float range = 600;
constexpr std::array pvs_methods{PvsMethod::fused, PvsMethod::prisms};

/// What the cell from (0, 0) to (16, 16) keeps of some buildings.
class Outlook {
public:
    Outlook(std::vector<Building> buildings, PvsMethod method)
        : city_(city_of(std::move(buildings))),
          cell_(city_.pvs_scene.eye_grid().cell_at({8, 8})),
          kept_(pvs_cell(city_, cell_, method, range)) {
        Random random(1);
        CHECK(audit_cell(city_, cell_, kept_, range, 2000, random).wrongly_hidden == 0);
    }

    bool keeps(std::uint32_t building) const {
        return std::ranges::binary_search(kept_.objects, ObjectId{building});
    }
    bool keeps_traffic_at(glm::vec2 point) const {
        PatchSet ground(city_.grid);
        for (const PvsCell::Ground& some : kept_.ground) ground.add(some.cell, some.patches);
        return ground.touches(PatchRect::fine(city_.grid, Rect::around(point, 0)));
    }

private:
    City city_;
    Cell cell_;
    PvsCell kept_;
};

const Building far_house = house({{100, 2}, {110, 12}}, 10);

PvsAudit audit_random_towns(PvsMethod method) {
    PvsAudit audit;
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        const City city = build_city(random_town(seed));
        const std::vector<Cell> cells = road_cells(city);
        Random random(seed);
        for (int i = 0; i < 6; ++i) {
            const Cell cell = random.one_of(cells);
            audit +=
                audit_cell(city, cell, pvs_cell(city, cell, method, range), range, 4000, random);
        }
    }
    return audit;
}

TEST_CASE("neither PVS hides what a ray can reach in random towns and fusion hides more") {
    const PvsAudit fused = audit_random_towns(PvsMethod::fused);
    const PvsAudit prisms = audit_random_towns(PvsMethod::prisms);
    CHECK(fused.sight_lines > 70'000);
    CHECK(fused.wrongly_hidden == 0);
    CHECK(prisms.wrongly_hidden == 0);
    CHECK(fused.buildings_kept < fused.buildings_in_range * 2 / 3);
    CHECK(fused.buildings_kept < prisms.buildings_kept);
    CHECK(prisms.buildings_kept < prisms.buildings_in_range * 9 / 10);
}

TEST_CASE("a sight line that meets the very edge of a roof gets no farther") {
    const Ring ring{{96.3f, 41.7f}, {118.9f, 44.1f}, {117.2f, 63.4f}, {95.1f, 60.9f}};
    const City city = city_of({building_on(ring, 9)});
    Random random(1);
    for (int i = 0; i < 20'000; ++i) {
        const glm::vec3 eye(random.between(-200, 0), random.between(30, 70), 60);
        const glm::vec3 edge(glm::mix(ring[3], ring[0], random.between(0.3f, 0.7f)), 9);
        const std::optional<Hit> hit = first_hit(city, eye, glm::mix(eye, edge, 2.0f));
        REQUIRE(hit.value_or(Hit{1, {}}).share == doctest::Approx(0.5).epsilon(1e-4));
    }
}

TEST_CASE("the audit catches a cell that belongs elsewhere") {
    const City city = build_city(random_town(1));
    Random random(1);
    const Cell cell = city.pvs_scene.eye_grid().cell_at(city.start.position);
    const PvsCell wrong = bake_fused(city.pvs_scene, cell + 3, range);
    CHECK(audit_cell(city, cell, wrong, range, 1000, random).wrongly_hidden > 10);
}

TEST_CASE("a gap of 5 cm between two houses shows what two that touch would hide") {
    const auto with_gap = [](float gap, PvsMethod method) {
        return Outlook(
            {far_house, house({{30, -60}, {45, 7}}, 20), house({{30, 7 + gap}, {45, 60}}, 20)},
            method);
    };
    for (const PvsMethod method : pvs_methods) {
        CHECK(with_gap(0.05f, method).keeps(0));
        CHECK(with_gap(0.05f, method).keeps_traffic_at({80, 7.025f}));
    }
    CHECK_FALSE(with_gap(0, PvsMethod::fused).keeps(0));
    CHECK_FALSE(with_gap(0, PvsMethod::fused).keeps_traffic_at({80, 7.025f}));
    CHECK(with_gap(0, PvsMethod::prisms).keeps(0));  // neither house hides it alone
}

TEST_CASE("an eye on the very edge of its cell sees round a corner") {
    const auto wall_up_to = [](float y, PvsMethod method) {
        return Outlook({house({{100, 6}, {110, 16}}, 10), house({{30, -60}, {45, y}}, 20)}, method);
    };
    for (const PvsMethod method : pvs_methods) {
        CHECK(wall_up_to(15.99f, method).keeps(0));
        CHECK_FALSE(wall_up_to(20, method).keeps(0));
    }
}

TEST_CASE("a bus shows above a low wall") {
    const auto behind_wall_of = [](float height, PvsMethod method) {
        return Outlook({house({{30, -60}, {36, 60}}, height)}, method).keeps_traffic_at({50, 8});
    };
    for (const PvsMethod method : pvs_methods) {
        CHECK(behind_wall_of(2, method));
        CHECK(behind_wall_of(3.1f, method));
        CHECK_FALSE(behind_wall_of(5, method));
    }
}

TEST_CASE("a tower shows above a house") {
    for (const PvsMethod method : pvs_methods) {
        const Outlook outlook(
            {far_house, house({{120, 2}, {130, 12}}, 80), house({{30, -60}, {45, 60}}, 12)},
            method);
        CHECK_FALSE(outlook.keeps(0));
        CHECK(outlook.keeps(1));
    }
}

TEST_CASE("a courtyard is open to those in it and closed to the street") {
    const auto court_around = [](glm::vec2 middle, PvsMethod method) {
        Building block = house(Rect::around(middle, 45), 15);
        Ring& court = block.solids.front().footprint.rings.emplace_back(
            polygon_of(Rect::around(middle, 30)).rings.front());
        std::ranges::reverse(court);
        return Outlook({house(Rect::around(middle + 20.0f, 2), 4), block, far_house}, method);
    };
    for (const PvsMethod method : pvs_methods) {
        CHECK(court_around({8, 8}, method).keeps(0));
        CHECK(court_around({8, 8}, method).keeps_traffic_at({-15, 30}));
    }
    CHECK_FALSE(court_around({8, 8}, PvsMethod::fused).keeps(2));
    CHECK_FALSE(court_around({-80, 8}, PvsMethod::fused).keeps(0));
}

TEST_CASE("a concave footprint does not hide what stands in its bay") {
    Building horseshoe = house({}, 20);
    horseshoe.solids.front().footprint = {
        {{{30, -40}, {80, -40}, {80, 56}, {30, 56}, {30, 41}, {65, 41}, {65, -25}, {30, -25}}}};
    for (const PvsMethod method : pvs_methods) {
        const Outlook outlook({house({{55, 6}, {59, 10}}, 4), horseshoe, far_house}, method);
        CHECK(outlook.keeps(0));
        CHECK(outlook.keeps_traffic_at({50, 30}));
        CHECK_FALSE(outlook.keeps(2));
    }
}

TEST_CASE("a camera above the baked eye height is shown everything") {
    const City city = city_of({far_house, house({{30, -60}, {45, 60}}, 12)});
    for (const PvsMethod method : pvs_methods) {
        Simulation simulation(city, {.pvs_method = method}, 1);
        const auto draws_far_house = [&](float height) {
            return simulation.tick(std::array{View{.eye = {8, 8, height}}}).objects.front() ==
                   ObjectId{0};
        };
        CHECK_FALSE(draws_far_house(pvs_highest_eye));
        CHECK(draws_far_house(pvs_highest_eye + 0.01f));
        CHECK(draws_far_house(40));
        CHECK_FALSE(draws_far_house(1.2f));
    }
}

}  // namespace
}  // namespace malecon
