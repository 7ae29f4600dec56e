// Every way of culling, held to one standard.
#include <doctest/doctest.h>
#include <malecon/import/load.hpp>

#include "sim/simulation.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"
#include "vehicle/tour.hpp"

namespace malecon {
namespace {

constexpr std::array methods{Culling::pvs,    Culling::frustum, Culling::grid,
                             Culling::octree, Culling::bsp,     Culling::tunnels};

using Drawn = std::map<Culling, std::size_t>;

/// Casts rays against every triangle, from views along a tour and from others blended toward them.
Drawn check_conformance(const City& city, int view_count, float share_flying) {
    const Scenery scenery(city, city.grid.bounds());
    std::vector<Simulation> simulations;
    for (const Culling method : methods)
        simulations.emplace_back(city, Settings{.car_occlusion = false, .culling = method}, 1, 400);
    Tour tour(city, TourKind::spin, 1, {.range = 400});
    Random random(1);
    Drawn drawn;
    for (int i = 0; i < view_count; ++i) {
        for (int tick = 0; tick < 170; ++tick) tour.next();
        const View view =
            random.chance(share_flying) ? random_view(random, city.grid.bounds()) : tour.next();
        View before = view;
        before.eye -= glm::vec3(tour.pose().forward() * 0.95f, 0);
        if (scenery.blocks(before.eye, view.eye)) before = view;

        std::vector<ObjectId> met;
        for (int ray = 0; ray < 120; ++ray) {
            const View from = blend(before, view, random.unit());
            glm::vec3 to = point_in(from, random);
            if (ray % 2 == 0 && view.eye.z < 2) {
                // Most of what shows from a road lies near the horizon.
                to = from.eye + (to - from.eye) * 0.2f +
                     (from.forward * from.range) * random.unit() * 0.79f;
                to.z = glm::mix(to.z, from.eye.z, std::abs(from.forward.z) < 0.01f ? 0.95f : 0);
            }
            if (const std::optional<ObjectId> object = scenery.first_met(from.eye, to))
                met.push_back(*object);
        }
        for (Simulation& simulation : simulations) {
            simulation.tick(std::array{before});
            const Frame& frame = simulation.tick(std::array{view});
            const Culling method = simulation.settings().culling;
            drawn[method] += frame.objects.size();
            INFO("method ", index_of(method), ", view ", i);
            for (const ObjectId object : met)
                REQUIRE(std::ranges::binary_search(frame.objects, object));
        }
    }
    for (const auto& [method, count] : drawn)
        CHECK(count < view_count * city.objects.size() * 2 / 3);
    return drawn;
}

TEST_CASE("no method of culling leaves out what a ray reaches in a town") {
    Drawn drawn = check_conformance(build_city(random_town(11)), 60, 0.3f);
    CHECK(drawn[Culling::grid] == drawn[Culling::octree]);
    CHECK(drawn[Culling::frustum] <= drawn[Culling::grid]);
    CHECK(drawn[Culling::bsp] < drawn[Culling::frustum] * 3 / 4);
}

TEST_CASE("no method of culling leaves out what a ray reaches in a tunnel or out of its mouth") {
    const Scratch scratch;
    CityPlan plan = load_plan(scratch.write(
        "a.osm", figure_of_eight(R"(<tag k="tunnel" v="yes"/><tag k="layer" v="-1"/>)", 200)));
    CellRange{{-4, -4}, {3, 3}}.for_each([&](Cell cell) {
        plan.buildings.push_back(house(Rect::around((glm::vec2(cell) + 0.5f) * 80.0f, 12), 20));
    });
    Drawn drawn = check_conformance(build_city(plan), 70, 0);
    CHECK(drawn[Culling::tunnels] < drawn[Culling::frustum]);
}

TEST_CASE("no method of culling leaves out what a ray reaches among hills") {
    Drawn drawn = check_conformance(build_city(random_hill_town(11)), 30, 0);
    CHECK(drawn[Culling::pvs] < drawn[Culling::frustum] * 3 / 4);
}

TEST_CASE("no method of culling leaves out what a ray reaches in the mine") {
    const City city = build_city(built_in_city("mine").value());
    CHECK(city.network.plan().roads.size() == 66);
    CHECK(city.objects.size() == 720);
    Drawn drawn = check_conformance(city, 30, 0);
    CHECK(drawn[Culling::tunnels] < drawn[Culling::frustum] / 4);
    CHECK(drawn[Culling::bsp] < drawn[Culling::frustum] / 2);
    CHECK(drawn[Culling::pvs] == drawn[Culling::tunnels]);
}

TEST_CASE("all homes for volumes give the same traffic even when changed in mid-drive") {
    const City city = build_city(random_town(12));
    const auto hash_with = [&](const std::vector<TbvHome>& homes) {
        Settings settings{.cars = 120, .car_occlusion = false, .culling = Culling::frustum};
        Simulation simulation(city, settings, 3);
        Tour tour(city, TourKind::spin, 3, {.range = 100});
        std::size_t revisits = 0;
        for (const TbvHome home : homes) {
            settings.tbv.home = home;
            simulation.change(settings);
            for (Tick i = 0; i < to_ticks(20) / homes.size(); ++i)
                revisits += simulation.tick(std::array{tour.next()}).revisited;
        }
        const Survey survey = simulation.survey(city.grid.bounds());
        CHECK(survey.cars.size() == simulation.fleet().size());
        CHECK(revisits > 200);
        return mix(simulation.fleet().state_hash(), revisits);
    };
    const std::uint64_t in_grid = hash_with({TbvHome::grid});
    CHECK(hash_with({TbvHome::octree}) == in_grid);
    CHECK(hash_with({TbvHome::bsp}) == in_grid);
    CHECK(hash_with({TbvHome::bsp, TbvHome::grid, TbvHome::octree, TbvHome::grid}) == in_grid);
}

TEST_CASE("boats and aeroplanes sleep out of view and are never hidden by the cars' PVS") {
    CityPlan plan = random_town(13);
    plan.craft = built_in_city("bahia").value().craft;
    for (CraftRoutes& routes : plan.craft) {
        for (Junction& junction : routes.lanes.junctions) junction.position.y -= 700;
        for (Road& lane : routes.lanes.roads)
            for (glm::vec3& point : lane.centre) point.y -= 700;
    }
    const City city = build_city(plan);
    Simulation lazy(city, {}, 4);
    Simulation plain(city, {.algorithm = {false, false}, .culling = Culling::frustum}, 4);
    Tour tour(city, TourKind::spin, 4);
    std::array<std::size_t, 2> in_view{};
    std::size_t asleep = 0;
    for (Tick i = 0; i < to_ticks(25); ++i) {
        const std::array views{tour.next()};
        const Frame& frame = lazy.tick(views);
        plain.tick(views);
        asleep += std::ranges::count(lazy.survey(Rect::around({}, 0)).craft, Reason::out_of_view,
                                     &Survey::Car::reason);
        for (const Survey::Car& truth : plain.survey(Rect::around({}, 0)).craft) {
            const glm::vec3 at = truth.pose.position;
            if (!Frustum(views[0]).may_see({Rect::around(at, craft_radius / 2), at.z, at.z}))
                continue;
            ++in_view[at.z > 0 ? 1 : 0];
            REQUIRE(std::ranges::any_of(
                frame.craft, [&](const Craft& craft) { return craft.motion.pose.position == at; }));
        }
    }
    CHECK(std::ranges::min(in_view) > 50);
    CHECK(asleep > to_ticks(25) * 5);
}

TEST_CASE("bahia's boats keep to the water") {
    const CityPlan plan = built_in_city("bahia").value();
    for (const Road& lane : plan.craft.front().lanes.roads)
        for (const glm::vec2 point : lane.centre)
            for (const glm::vec2 corner : Rect::around(point, craft_radius).corners())
                REQUIRE(std::ranges::any_of(plan.areas, [&](const Area& area) {
                    return area.cover == Cover::water && contains(area.shape, corner);
                }));
}

}  // namespace
}  // namespace malecon
