// What hills and tunnels hide.
#include <doctest/doctest.h>
#include <malecon/import/load.hpp>

#include "sight/audit.hpp"
#include "sight/baking.hpp"
#include "sim/drive_audit.hpp"
#include "sim/simulation.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"
#include "vehicle/tour.hpp"

namespace malecon {
namespace {

DriveAudit::Tally audited_drive(const City& city, const Settings& settings, TourKind kind,
                                float seconds) {
    Simulation simulation(city, settings, 1);
    Tour tour(city, kind, 1);
    DriveAudit audit(city);
    for (Tick i = 0; i < to_ticks(seconds); ++i)
        audit.watch(simulation.fleet(), simulation.tick(std::array{tour.next()}));
    CHECK(audit.tally().in_sight > 100);
    CHECK(audit.tally().wrongly_hidden == 0);
    CHECK(audit.tally().popped == 0);
    return audit.tally();
}

TEST_CASE("among hills neither PVS hides what a ray can reach") {
    for (const PvsMethod method : {PvsMethod::fused, PvsMethod::prisms}) {
        PvsAudit audit;
        for (std::uint64_t seed = 1; seed <= 3; ++seed) {
            CityPlan plan = random_hill_town(seed);
            if (seed == 3) plan.buildings.resize(20);
            const City city = build_city(std::move(plan));
            Random random(seed);
            for (int i = 0; i < 5; ++i) {
                const Cell cell = random.one_of(road_cells(city));
                audit +=
                    audit_cell(city, cell, pvs_cell(city, cell, method, 600), 600, 3000, random);
            }
        }
        CHECK(audit.sight_lines > 20'000);
        CHECK(audit.wrongly_hidden == 0);
        CHECK(audit.buildings_kept < audit.buildings_in_range * 19 / 20);
    }
}

TEST_CASE("a crest hides the cars beyond it and not those on a higher slope behind") {
    CityPlan plan;
    RoadSketch sketch;
    sketch.add({{-50, 8}, {0, 8}});
    plan.roads = sketch.plan;
    // Level, a rise of 12 m, a hollow, and then a mountain.
    plan.ground = ground_of([](glm::vec2 place) {
        return 12 * (1 - glm::smoothstep(0.0f, 80.0f, std::abs(place.x - 120))) +
               std::max(place.x - 300, 0.0f) / 2 - std::max(-100 - place.x, 0.0f) / 4;
    });
    const City city = build_city(plan);
    const PvsCell kept =
        pvs_cell(city, city.pvs_scene.eye_grid().cell_at({-8, 8}), PvsMethod::fused, 600);
    PatchSet ground(city.grid);
    for (const PvsCell::Ground& some : kept.ground) ground.add(some.cell, some.patches);
    const auto keeps = [&](float x) {
        return ground.touches(PatchRect::fine(city.grid, Rect::around({x, 8}, 0)));
    };
    CHECK(keeps(100));
    CHECK_FALSE(keeps(220));
    CHECK(keeps(480));
    CHECK(keeps(-102));
    CHECK_FALSE(keeps(-300));  // down the hill behind
}

std::size_t cars_drawn_in_a_spin(const City& city, std::uint32_t cars, bool is_occluding) {
    return audited_drive(city,
                         {.algorithm = tbv,
                          .drivers = Drivers::thesis,
                          .cars = cars,
                          .car_occlusion = is_occluding},
                         TourKind::spin, 10)
        .drawn;
}

TEST_CASE("bare hills hide cars and none pops") {
    CityPlan plan = random_hill_town(2);
    plan.buildings.clear();
    const City city = build_city(std::move(plan));
    CHECK(cars_drawn_in_a_spin(city, 60, true) < cars_drawn_in_a_spin(city, 60, false) * 9 / 10);
    audited_drive(city, {.cars = 60}, TourKind::spin, 15);
}

TEST_CASE("tunnel walls hide cars and none pops") {
    const City city = build_city(built_in_city("mine").value());
    CHECK(cars_drawn_in_a_spin(city, 100, true) < cars_drawn_in_a_spin(city, 100, false) / 2);
}

}  // namespace
}  // namespace malecon
