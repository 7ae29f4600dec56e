#include <doctest/doctest.h>
#include <malecon/import/load.hpp>

#include <algorithm>

#include "mesh/scenery.hpp"
#include "sight/audit.hpp"
#include "sight/baking.hpp"
#include "sim/drive_audit.hpp"
#include "sim/simulation.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"
#include "vehicle/player.hpp"
#include "vehicle/tour.hpp"

namespace malecon {
namespace {

constexpr const char* bridge = R"(<tag k="bridge" v="yes"/>)";
constexpr const char* tunnel = R"(<tag k="tunnel" v="yes"/><tag k="layer" v="-1"/>)";

CityPlan crossing(const char* tags, float half_length) {
    return import_osm(Scratch().write("eight.osm", figure_of_eight(tags, half_length)));
}

/// With a tall wall across the tunnel or a low one under the bridge, and houses beside it.
City built_up_crossing(const char* tags) {
    CityPlan plan = crossing(tags, 150);
    plan.buildings = {house({{-40, -60}, {-15, 60}}, tags == tunnel ? 30 : 4.2f),
                      house({{15, 15}, {230, 40}}, 5), house({{-230, -40}, {-60, -15}}, 20)};
    return build_city(std::move(plan));
}

float height_near(const Road& road, glm::vec2 place) {
    return std::ranges::min(road.centre, {},
                            [&](glm::vec2 point) { return glm::distance(point, place); })
        .z;
}

TEST_CASE("a bridge passes over and a tunnel under with ramps that a car can take") {
    for (const auto& [tags, sign] : {std::pair{bridge, 1.0f}, {tunnel, -1.0f}})
        for (const float half_length : {12.0f, 150.0f}) {
            const std::vector<Road> roads = crossing(tags, half_length).roads.roads;
            REQUIRE(roads.size() == 2);
            CHECK(height_near(roads[0], {}) * sign > 5.3f);
            CHECK(height_near(roads[1], {0, 250}) == 0);
            CHECK(roads[0].centre.back() == roads[1].centre.front());
            for (const Road& road : roads)
                for (std::size_t i = 1; i < road.centre.size(); ++i)
                    CHECK(std::abs(glm::normalize(road.centre[i] - road.centre[i - 1]).z) < 0.1f);
        }
}

TEST_CASE("a passage through a building stays on the ground") {
    const CityPlan plan = crossing(R"(<tag k="tunnel" v="building_passage"/>)", 150);
    CHECK(build_city(plan).slabs.empty());
}

TEST_CASE("every lane has a floor under it and nothing across it") {
    for (const char* tags : {bridge, tunnel}) {
        const City city = built_up_crossing(tags);
        const Scenery scenery(city);
        int off_the_ground = 0;
        Random random(1);
        for (int i = 0; i < 400; ++i) {
            const Pose pose = city.network.pose_at(city.network.random_place(random));
            const auto at = [&](float ahead, float up) {
                return pose.position + glm::vec3(pose.forward() * ahead, up);
            };
            off_the_ground += pose.position.z != 0 ? 1 : 0;
            REQUIRE(scenery.blocks(at(0, 0.05f), at(0, -0.05f)));
            REQUIRE_FALSE(scenery.blocks(at(-3, 0.5f), at(3, traffic_height)));
        }
        CHECK(off_the_ground > 30);

        for (std::uint32_t i = 0; i < city.objects.size(); ++i)
            for (const std::vector<Vertex>& vertices : mesh_of(city, ObjectId{i}).vertices)
                CHECK(std::ranges::all_of(
                    vertices, [&box = city.objects[i].bounds](const Vertex& vertex) {
                        return box.ground.contains(vertex.position) &&
                               vertex.position.z >= box.bottom && vertex.position.z <= box.top;
                    }));
    }
}

TEST_CASE("the PVS keeps what shows on a bridge or down a tunnel") {
    for (const char* tags : {bridge, tunnel}) {
        const City city = built_up_crossing(tags);
        const Scenery scenery(city);
        for (const PvsMethod method : {PvsMethod::fused, PvsMethod::prisms}) {
            int hidden = 0;
            int shown_off_the_ground = 0;
            for (const glm::vec3 eye :
                 {glm::vec3(-165, 0, 2.9f), {-240, 1, 2.9f}, {100, 60, 1.2f}, {0, -200, 1}}) {
                PatchSet kept(city.grid);
                for (const auto& [cell, patches] :
                     pvs_cell(city, *city.pvs_scene.cell_of(eye), method, 600).ground)
                    kept.add(cell, patches);
                for (int x = -150; x < 150; x += 6) {
                    const glm::vec2 place(x, 1);
                    const float road = height_near(city.network.road(RoadId{0}), place);
                    const bool shows = !scenery.blocks(eye, {place, road + 0.3f}) ||
                                       !scenery.blocks(eye, {place, road + 3});
                    const bool is_kept =
                        kept.touches(PatchRect::fine(city.grid, Rect::around(place, 0)));
                    REQUIRE((is_kept || !shows));
                    hidden += is_kept ? 0 : 1;
                    shown_off_the_ground += shows && std::abs(road) > 5.3f ? 1 : 0;
                }
            }
            CHECK(hidden > 5);
            CHECK(shown_off_the_ground > 0);
        }
    }
}

TEST_CASE("no car pops for a driver who goes over and under") {
    for (const char* tags : {bridge, tunnel}) {
        const City city = built_up_crossing(tags);
        Simulation simulation(city, {.cars = 25}, 1);
        Tour tour(city, TourKind::spin, 1);
        DriveAudit audit(city);
        float farthest = 0;
        for (Tick tick = 0; tick < to_ticks(150); ++tick) {
            const View view = tour.next();
            audit.watch(simulation.fleet(), simulation.tick({&view, 1}));
            farthest = std::max(farthest, std::abs(tour.pose().position.z));
        }
        CHECK(farthest > 5);
        CHECK(audit.tally().in_sight > 1000);
        CHECK(audit.tally().wrongly_hidden + audit.tally().popped == 0);
    }
}

TEST_CASE("the player drives over and under and cannot leave by the side") {
    for (const auto& [tags, sign] : {std::pair{bridge, 1.0f}, {tunnel, -1.0f}}) {
        const City city = built_up_crossing(tags);
        PlayerCar car(city, {{-200, -1.5f, 0}, 0});
        for (Tick tick = 0; tick < to_ticks(40) && car.pose().position.x < 0; ++tick) {
            car.drive(car.pedals_for(12 - car.speed()));
            REQUIRE(car.impact() == 0);
        }
        REQUIRE(car.pose().position.x >= 0);
        CHECK(car.pose().position.z * sign > 5.3f);

        float blows = 0;
        for (Tick tick = 0; tick < to_ticks(3); ++tick) {
            car.drive({.throttle = 1, .steering = -1});
            blows += car.impact();
            REQUIRE(std::abs(car.pose().position.y) < 3.5f);
        }
        CHECK(blows > 1);

        PlayerCar crossing_car(city, {{1.5f, -30, 0}, 1.5708f});
        for (Tick tick = 0; tick < to_ticks(6); ++tick) crossing_car.drive({.throttle = 1});
        CHECK(crossing_car.pose().position.y > 30);
        CHECK(crossing_car.pose().position.z == 0);
    }
}

}  // namespace
}  // namespace malecon
