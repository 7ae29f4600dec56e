// Roads, buildings and water among hills.
#include "support/hills.hpp"

#include <doctest/doctest.h>
#include <malecon/import/load.hpp>

#include <algorithm>

#include "city/roads/coverage.hpp"
#include "city/roads/structures.hpp"
#include "mesh/scenery.hpp"
#include "support/osm_sketch.hpp"
#include "support/scenes.hpp"

namespace malecon {
namespace {

/// A loop whose south side runs along the x axis, and has `tags` for 150 m to either side.
City crossing_of(std::string_view tags, float ridge_height) {
    OsmSketch map;
    map.way({{-150, 0}, {0, 0}, {150, 0}}, tags);
    map.way({{150, 0}, {400, 0}, {400, 400}, {-400, 400}, {-400, 0}, {-150, 0}},
            "highway=secondary");
    CityPlan plan = map.plan();
    const glm::vec2 middle =
        (plan.roads.roads.front().centre.front() + plan.roads.roads.front().centre.back()) / 2.0f;
    plan.ground = ground_of([&](glm::vec2 place) {
        return 100 +
               ridge_height * (1 - glm::smoothstep(0.0f, 170.0f, glm::distance(place, middle)));
    });
    return build_city(std::move(plan));
}

void check_lanes_lie_on_what_is_drawn(const City& city) {
    const Scenery scenery(city, city.grid.bounds().grown(-600));
    Random random(1);
    for (int i = 0; i < 300; ++i) {
        const Pose pose = city.network.pose_at(city.network.random_place(random));
        const auto at = [&](float ahead, float up) {
            return pose.position + glm::vec3(pose.forward() * ahead, up);
        };
        REQUIRE(scenery.blocks(at(0, 0.12f), at(0, -0.11f)));
        REQUIRE_FALSE(scenery.blocks(at(-1, 0.5f), at(1, traffic_height)));
    }
}

TEST_CASE("on rough hills the roads are smooth and lanes lie on what is drawn") {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const City city = build_city(random_hill_town(seed));
        const Profile profile = profile_of(city.network);
        CHECK(profile.heights.high - profile.heights.low > 12);
        CHECK(profile.share_over_20_percent < 0.01);
        CHECK(profile.hardest_crest < gravity);
        check_lanes_lie_on_what_is_drawn(city);
    }
}

TEST_CASE("a bridge spans a valley on piers and a tunnel goes through a hill") {
    for (const auto& [tags, height] : {std::pair{"highway=secondary bridge=yes", -45.0f},
                                       {"highway=secondary tunnel=yes layer=-1", 45.0f}}) {
        const City city = crossing_of(tags, height);
        const Polyline& centre = city.network.plan().roads.front().centre;
        const glm::vec3 middle = centre[centre.size() / 2];
        CHECK(std::abs(middle.z - 100) < 8);
        CHECK(city.ground().at(middle) == doctest::Approx(100 + height).epsilon(0.03));
        CHECK(std::ranges::any_of(city.slabs, is_roofed) == (height > 0));
        CHECK(city.buildings.empty() == (height > 0));
        check_lanes_lie_on_what_is_drawn(city);
    }
}

TEST_CASE("buildings on a slope neither float nor sink") {
    const CityPlan plan = random_hill_town(4);
    const City city = build_city(plan);
    int checked = 0;
    for (std::size_t i = 0; i < city.planned_as.size(); ++i) {
        const Solid& planned = plan.buildings[city.planned_as[i]].solids.front();
        const Solid& built = city.buildings[i].solids.front();
        if (!planned.stands_on_ground() || city.buildings[i].solids.size() > 1) continue;
        ++checked;
        for (const glm::vec2 corner : built.footprint.rings.front()) {
            CHECK(built.base <= city.ground().at(corner));
            CHECK(built.top > city.ground().at(corner) + std::min(planned.top, 3.0f) - 0.01f);
        }
    }
    CHECK(checked > 50);
}

TEST_CASE("among hills every mesh lies within the bounds by which it is culled") {
    CityPlan plan = random_hill_town(5);
    plan.areas = {{polygon_of({{-300, -300}, {-100, 100}}), Cover::wood},
                  {polygon_of({{-420, -100}, {-320, 100}}), Cover::water}};
    for (const City& city :
         {build_city(plan), crossing_of("highway=secondary tunnel=yes layer=-1", 45),
          crossing_of("highway=secondary bridge=yes", -45)})
        for (std::uint32_t i = 0; i < city.objects.size(); ++i) {
            const Box& box = city.objects[i].bounds;
            if (box.ground.distance_to(glm::vec2()) > 700) continue;
            float worst = 0;
            for (const std::vector<Vertex>& vertices : mesh_of(city, ObjectId{i}).vertices)
                for (const Vertex& vertex : vertices)
                    worst = std::max(
                        worst, glm::distance(glm::clamp(vertex.position, box.min(), box.max()),
                                             vertex.position));
            INFO("kind ", index_of(city.objects[i].kind));
            REQUIRE(worst < 0.01f);
        }
}

TEST_CASE("a lake on a slope lies level within its banks") {
    CityPlan plan = random_town(1);
    const Rect lake{{-600, -100}, {-400, 100}};
    plan.areas = {{polygon_of(lake), Cover::water}};
    plan.ground = ground_of([](glm::vec2 place) { return 50 + place.y / 25; });
    const City city = build_city(plan);
    const float level = city.land.water_at(lake.centre()).value();
    CHECK(std::abs(level - 50) < 4);
    for (const glm::vec2 corner : lake.grown(-5).corners())
        CHECK(city.land.water_at(corner) == level);
    for (const glm::vec2 corner : lake.grown(5).corners()) CHECK(city.ground().at(corner) > level);
}

TEST_CASE("sierra has sea and heights and a viaduct and a tunnel with traffic on all its roads") {
    const City city = build_city(built_in_city("sierra").value());
    const Profile profile = profile_of(city.network);
    CHECK(profile.heights.high - profile.heights.low > 300);
    CHECK(profile.share_over_20_percent < 0.01);
    CHECK(profile.hardest_crest < gravity);
    CHECK(city.land.water_at({0, -8000}) == 0);
    CHECK(std::ranges::any_of(city.slabs, [](const Slab& slab) { return slab.rise.low > 30; }));
    CHECK(std::ranges::any_of(city.slabs, [](const Slab& slab) { return slab.rise.high < -50; }));
    CHECK(std::ranges::count(coverage_of(city.network), Coverage::driven) ==
          std::ssize(city.network.plan().roads));
    for (const Road& lane : city.craft.front().lanes.roads)
        for (const glm::vec2 point : lane.centre)
            REQUIRE(city.ground().range_in(Rect::around(point, 15)).high < 0);
}

}  // namespace
}  // namespace malecon
