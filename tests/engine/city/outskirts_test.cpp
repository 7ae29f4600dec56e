// Traffic on the roads that leave a map.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <set>

#include "city/roads/coverage.hpp"
#include "sim/drive_audit.hpp"
#include "sim/simulation.hpp"
#include "support/drive.hpp"
#include "support/osm_sketch.hpp"
#include "support/scenes.hpp"
#include "vehicle/tour.hpp"

namespace malecon {
namespace {

void add_motorway(OsmSketch& map, float y, std::string_view tags = {}) {
    map.way({{-400, y}, {700, y}}, fmt::format("highway=motorway name=Eastward {}", tags));
    map.way({{700, y + 15}, {-400, y + 15}},
            fmt::format("highway=motorway name=Westward {}", tags));
}

void check_all_is_driven(const City& city) {
    const std::vector<Coverage> coverage = coverage_of(city.network);
    CHECK(std::ranges::count(coverage, Coverage::driven) == std::ssize(coverage));
}

TEST_CASE("a motorway has traffic whether it is alone or passes a town") {
    for (const char* tags : {"", "bridge=yes", "tunnel=yes"}) {
        OsmSketch map;
        add_motorway(map, -200, tags);
        check_all_is_driven(map.city());
        for (int i = 0; i < 12; ++i) map.ring(200 + 100 * static_cast<float>(i));
        const City city = map.city();
        CHECK(coverage_of(city.network)[index_of(road_named(city.network.plan(), "Eastward"))] ==
              Coverage::driven);
    }
}

TEST_CASE("one-way streets that a map cuts off all have traffic in random grids") {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        Random random(seed);
        const glm::vec2 east = Pose{{}, random.between(0, 6)}.forward();
        const int count = 1 + static_cast<int>(seed);
        OsmSketch map;
        for (int street = 0; street < count; ++street)
            for (const bool is_across : {false, true}) {
                std::vector<glm::vec2> points;
                for (int i = -1; i <= count; ++i) {
                    const glm::vec2 at =
                        glm::vec2(is_across ? glm::ivec2(street, i) : glm::ivec2(i, street)) *
                        90.0f;
                    points.push_back(east * at.x + left_of(east) * at.y);
                }
                map.way(points, fmt::format("highway=tertiary oneway={}",
                                            random.chance(0.5f) ? "yes" : "-1"));
            }
        const City city = map.city();
        check_all_is_driven(city);
        CHECK(drive(*waking_fleet(city.network, 20, seed), 30).mean_speed() > 5);
    }
}

TEST_CASE("a road is carried on past buildings and not at all where the map says that it ends") {
    OsmSketch map;
    map.way({{0, 0}, {300, 0}}, "highway=primary");
    map.node({0, 0}, "highway=turning_circle");
    map.way({{450, -20}, {480, -20}, {480, 20}, {450, 20}, {450, -20}}, "building=yes");
    const City city = map.city();
    REQUIRE(city.network.plan().roads.size() == 2);
    const Road& beyond = city.network.road(RoadId{1});
    CHECK(beyond.is_beyond_map);
    CHECK(length_of(beyond.centre) > View().range);
    REQUIRE(city.buildings.at(0).solids.size() == 1);
    CHECK(area_of(city.buildings[0].solids[0].footprint) == doctest::Approx(1200).epsilon(0.01));
}

TEST_CASE("a tour stays on the map where that has a circuit") {
    OsmSketch map;
    map.ring(300);
    map.way({{300, 150}, {400, 150}}, "highway=primary");
    const City city = map.city();
    REQUIRE(city.network.plan().roads.back().is_beyond_map);
    Rect town = city.road_index.rect(0);
    town.add(city.road_index.rect(1));
    Tour tour(city, TourKind::glide, 1);
    bool has_strayed = false;
    for (Tick i = 0; i < to_ticks(600); ++i)
        has_strayed = has_strayed || !town.contains(tour.next().eye);
    CHECK_FALSE(has_strayed);
}

TEST_CASE("no car pops for a camera at the map's edge however far it sees") {
    OsmSketch map;
    add_motorway(map, 0);
    const City city = map.city();
    const Road& road = city.network.road(road_named(city.network.plan(), "Eastward"));
    for (const Drivers drivers : {Drivers::idm, Drivers::thesis})
        for (const float range : {600.0f, 1500.0f}) {
            Simulation simulation(city, {.drivers = drivers, .cars = 40}, 1, range);
            DriveAudit audit(city);
            View view;
            view.eye = road.centre.back() + glm::vec3(0, -6, 1.2f);
            view.forward = {1, 0, 0};
            view.range = range;
            std::set<CarId> seen;
            for (Tick i = 0; i < to_ticks(40); ++i) {
                const Frame& frame = simulation.tick(std::span(&view, 1));
                audit.watch(simulation.fleet(), frame);
                for (const Car& car : frame.cars) seen.insert(car.id);
            }
            CHECK(seen.size() > 8);
            CHECK(audit.tally().popped == 0);
            CHECK(audit.tally().wrongly_hidden == 0);
        }
}

}  // namespace
}  // namespace malecon
