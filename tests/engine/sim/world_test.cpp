#include <doctest/doctest.h>
#include <malecon/engine/world.hpp>

#include "sim/simulation.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"
#include "vehicle/tour.hpp"

namespace malecon {
namespace {

TEST_CASE("roads meet where they share a point and not where they only cross") {
    const std::array roads{
        Road{.centre = {{0, 0, 0}, {50, 0, 0}, {50, 0, 0}, {80, 0, 0}, {100, 0, 0}},
             .sign_at_end = Sign::stop},
        Road{.centre = {{50.001f, 0, 0}, {50, 60, 0}}},
        Road{.centre = {{90, -20, 0}, {90, 20, 0}}}};
    const RoadPlan plan = join_roads(roads);
    REQUIRE(plan.roads.size() == 4);
    CHECK(plan.junctions.size() == 6);
    CHECK(plan.roads[0].to == plan.roads[1].from);
    CHECK(plan.roads[0].to == plan.roads[2].from);
    CHECK(plan.roads[1].centre.size() == 3);
    CHECK(plan.roads[0].sign_at_end == Sign::none);
    CHECK(plan.roads[1].sign_at_end == Sign::stop);
}

TEST_CASE("a world shows what the simulation does and numbers buildings as the plan did") {
    CityPlan plan = random_town(3);
    plan.buildings[0].solids.clear();  // so that the city drops it
    const City city = build_city(plan);
    Simulation simulation(city, {.cars = 60}, 5);
    World world(plan, {.cars = 60}, 5);
    Tour tour(city, TourKind::spin, 1);
    std::size_t cars = 0;
    for (Tick i = 0; i < to_ticks(10); ++i) {
        const std::array views{tour.next()};
        const Scene& scene = world.tick(views);
        REQUIRE(std::ranges::equal(scene.cars, simulation.tick(views).cars, {}, &Car::speed,
                                   &Car::speed));
        cars += scene.cars.size();
        REQUIRE(scene.buildings.size() < plan.buildings.size() / 2);
        for (const std::uint32_t index : scene.buildings) {
            const Solid& solid = plan.buildings.at(index).solids.front();
            REQUIRE(
                Frustum(views[0]).may_see({bounds_of(solid.footprint).grown(2), 0, solid.top + 2}));
        }
    }
    CHECK(cars > 500);
}

TEST_CASE("a plan that cannot be used is refused with the part and the cause") {
    const auto refusal_after = [](auto spoil) {
        CityPlan plan = random_town(1);
        spoil(plan);
        return refusal_of<InputError>([&] { const World world(plan, {}); });
    };
    CHECK(mentions(refusal_after([](CityPlan& plan) { plan.roads.roads[3].to = JunctionId{999}; }),
                   "road 3 ends at a junction"));
    CHECK(mentions(refusal_after([](CityPlan& plan) { plan.roads.roads[2].centre[0].y = 5e6f; }),
                   "road 2 has a point"));
    CHECK(mentions(refusal_after([](CityPlan& plan) { plan.roads.roads[0].lanes_forward = 0; }),
                   "lanes_forward is 0"));
    CHECK(mentions(refusal_after([](CityPlan& plan) {
                       std::ranges::reverse(plan.buildings[4].solids[0].footprint.rings[0]);
                   }),
                   "building 4 runs clockwise"));
    CHECK(building_on({{0, 0}, {10, 10}, {10, 0}, {0, 10}}, 5).solids.size() == 2);
}

}  // namespace
}  // namespace malecon
