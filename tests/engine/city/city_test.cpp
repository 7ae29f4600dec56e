#include <doctest/doctest.h>
#include <malecon/engine/error.hpp>
#include <malecon/traffic/car.hpp>

#include <algorithm>

#include "city/roads/streets.hpp"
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
    CHECK(city.pvs_scene.blocks().occluders().size() > 50);
    Random random(3);
    for (const Prism& prism : city.pvs_scene.blocks().occluders())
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

TEST_CASE("the area that two polygons share is that of their intersection") {
    Random random(5);
    const auto random_shape = [&] {
        Ring ring;
        for (int i = 0; i < 6; ++i)
            ring.emplace_back(std::round(random.between(0, 12)), random.between(0, 12));
        return Region(Polygon{{ring}}).polygons();
    };
    int overlapping = 0;
    for (int i = 0; i < 100; ++i)
        for (const Polygon& one : random_shape()) {
            REQUIRE(std::abs(area_shared(one, one) - area_of(one)) < 1e-3f);
            for (const Polygon& other : random_shape()) {
                const float area = (Region(one) & Region(other)).area();
                overlapping += area > 1 ? 1 : 0;
                REQUIRE(std::abs(area_shared(one, other) - area) < 1e-3f);
            }
        }
    CHECK(overlapping > 50);
}

TEST_CASE("no strip of road reaches a place that is said to be clear of them") {
    const City city = build_city(random_town(2));
    Random random(2);
    int clear = 0;
    for (int i = 0; i < 1500; ++i) {
        const glm::vec2 near = random.one_of(city.network.plan().junctions).position;
        const Rect area =
            Rect::around(near + glm::vec2{random.between(-20, 20), random.between(-20, 20)}, 2);
        if (may_meet_a_strip(city, area)) continue;
        ++clear;
        for (const Strip& strip : strips_near(city, area))
            REQUIRE((strip.region() & Region(polygon_of(area))).empty());
    }
    CHECK(clear > 200);
}

TEST_CASE(
    "turns have the same points in whatever order they are shaped and keep within their bounds") {
    const RoadNetwork backward(random_town(4).roads);
    for (auto i = static_cast<std::uint32_t>(backward.lanes().size()); i-- > 0;)
        backward.points(LaneId{i});
    const City city = build_city(random_town(4));
    for (std::uint32_t i = 0; i < backward.lanes().size(); ++i) {
        const std::span<const LanePoint> points = city.network.points(LaneId{i});
        REQUIRE(points.back().distance == backward.lane(LaneId{i}).length);
        for (std::size_t k = 0; k < points.size(); ++k) {
            REQUIRE(points[k].pose.position == backward.points(LaneId{i})[k].pose.position);
            REQUIRE(city.lane_index.rect(i).contains(points[k].pose.position));
        }
    }
}

}  // namespace
}  // namespace malecon
