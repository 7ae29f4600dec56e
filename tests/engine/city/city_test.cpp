#include <doctest/doctest.h>
#include <malecon/engine/error.hpp>
#include <malecon/traffic/car.hpp>

#include <algorithm>

#include "mesh/scenery.hpp"
#include "support/scenes.hpp"

namespace malecon {
namespace {

void check_meshes_keep_their_bounds(const City& city, std::uint32_t stride) {
    std::size_t vertices = 0;
    for (std::uint32_t i = 0; i < city.objects.size(); i += stride) {
        const Box& box = city.objects[i].bounds;
        for (const std::vector<Vertex>& some : mesh_of(city, ObjectId{i}).vertices)
            for (const Vertex& vertex : some) {
                constexpr float rounding = 0.001f;
                REQUIRE(box.ground.grown(rounding).contains(vertex.position));
                REQUIRE(vertex.position.z <= box.top + rounding);
                REQUIRE(vertex.position.z >= box.bottom - rounding);
                ++vertices;
            }
    }
    CHECK(vertices > 1000);
}

TEST_CASE("bahia is a harbour city of about 3 by 2 km") {
    const City city = build_city(built_in_city("bahia").value());
    Rect streets;
    for (const Junction& junction : city.network.plan().junctions) streets.add(junction.position);
    CHECK(streets.size().x == doctest::Approx(3000).epsilon(0.15));
    CHECK(streets.size().y == doctest::Approx(2000).epsilon(0.15));
    CHECK(city.buildings.size() > 5000);
    CHECK(std::ranges::any_of(city.network.plan().roads, &Road::is_roundabout));
    for (const Cover cover : {Cover::water, Cover::park, Cover::square})
        CHECK(std::ranges::count(city.areas, cover, &Area::cover) > 0);
    check_meshes_keep_their_bounds(city, 7);
}

TEST_CASE("a grid city has N by N blocks and refuses any other N") {
    const CityPlan plan = built_in_city("grid:3").value();
    CHECK(plan.buildings.size() == 9);
    CHECK(plan.roads.roads.size() == 24);
    for (const char* name : {"grid:0", "grid:", "grid:3x", "grid:-2", "grid:99999"})
        CHECK_THROWS_AS(built_in_city(name), InputError);
}

TEST_CASE("every triangle lies within the bounds by which it is culled") {
    check_meshes_keep_their_bounds(build_city(random_town(1)), 1);
}

TEST_CASE("occluders lie well inside the buildings") {
    const City city = build_city(random_town(3));
    CHECK(city.pvs_scene.occluders().size() > 50);
    Random random(3);
    for (const Prism& prism : city.pvs_scene.occluders())
        for_each_edge(prism.footprint, [&](glm::vec2 from, glm::vec2 to) {
            const glm::vec2 stray =
                Pose{{}, random.between(0, 6.3f)}.forward() * (occluder_margin - 0.02f);
            REQUIRE(is_in_building(
                city, {glm::mix(from, to, random.unit()) + stray, prism.height * random.unit()}));
        });
}

TEST_CASE("a building over a road gets a passage") {
    const City city = city_of({house({{-20, -320}, {20, -280}}, 20)});
    CHECK_FALSE(is_in_building(city, {0, -301.6f, traffic_height}));
    CHECK(is_in_building(city, {0, -301.6f, 10}));
    CHECK(is_in_building(city, {0, -290, 1}));
}

}  // namespace
}  // namespace malecon
