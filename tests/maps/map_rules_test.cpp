// Extra tests, on the maps in the folder MALECON_SHARED: traffic goes where they say, and only
// there.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/import/load.hpp>

#include "city/city.hpp"
#include "city/roads/coverage.hpp"
#include "city/roads/outskirts.hpp"
#include "support/marshal.hpp"
#include "support/program.hpp"

namespace malecon {
namespace {

TEST_CASE("nine tenths of every real map's through roads have traffic") {
    for (const char* folder : {"cities", "sumo"})
        for (const auto& file : std::filesystem::directory_iterator(
                 fmt::format("{}/maps/{}", MALECON_SHARED, folder))) {
            if (file.path().string().find(".poly.") != std::string::npos) continue;
            CityPlan plan = load_plan(file.path());
            add_outskirts(plan);
            const RoadNetwork network(plan.roads);
            const std::vector<Coverage> coverage = coverage_of(network);
            std::map<Coverage, double> metres;
            for (std::size_t i = 0; i < coverage.size(); ++i)
                if (const Road& road = plan.roads.roads[i];
                    !road.is_beyond_map && road.road_class != RoadClass::service)
                    metres[coverage[i]] += length_of(road.centre);
            CHECK_MESSAGE(metres[Coverage::driven] > 9 * metres[Coverage::cut_off], file.path());
        }
}

TEST_CASE("nobody starves in the tunnels of Monaco or the streets of Helsinki") {
    for (const char* run : {"monaco.osm.pbf' --algorithm basic --seconds 1200",
                            "helsinki.osm.pbf' --cars 471 --seed 2 --seconds 1200"})
        CHECK_MESSAGE(
            malecon(fmt::format("run --tour parked --json '{}/maps/cities/{}", MALECON_SHARED, run))
                    .number("longest_wait_s") < 180,
            std::string(run));
}

TEST_CASE("the made-up faults give their right figures") {
    for (const auto& [file, key, value] : {std::tuple{"mid-block-signal.osm", "signals", 1.0},
                                           {"bollard.osm", "traffic_km", 1.6},
                                           {"farm-road.osm", "no_traffic_km/closed", 0.4},
                                           {"speed-zone.osm", "limits/60", 3.2},
                                           {"speed-each-way.osm", "limits/70", 1.6},
                                           {"one-lane-two-way.osm", "lane_km", 1.6},
                                           {"motorway-only.osm", "traffic_km", 2},
                                           {"straight-highway.net.xml", "traffic_km", 0.986},
                                           {"one-street-60deg.osm", "traffic_km", 0.8},
                                           {"duplicate-way.osm", "traffic_km", 0.8},
                                           {"antimeridian.osm", "traffic_km", 1},
                                           {"under-levels0.osm", "tallest_m", 0},
                                           {"height-zero.osm", "tallest_m", 32},
                                           {"roof.osm", "tallest_m", 9.6},
                                           {"flyover-open.net.xml", "ground_m/most", 7}})
        CHECK_MESSAGE(malecon(fmt::format("info --json '{}/maps/faults/{}'", MALECON_SHARED, file))
                              .number(key) == doctest::Approx(value).epsilon(0.02).scale(0.1),
                      file);
}

/// By the angle of the turn alone. A fork may count as straight on or as a turn, and so may a bend.
bool points_along(Arrows arrows, float angle) {
    const bool is_left =
        arrows.has(Arrow::left) || arrows.has(Arrow::slight_left) || arrows.has(Arrow::reverse);
    const bool is_right = arrows.has(Arrow::right) || arrows.has(Arrow::slight_right);
    return (is_left && angle > -0.6f) || (is_right && angle < 0.6f) ||
           (arrows.has(Arrow::through) && std::abs(angle) < 1.2f);
}

TEST_CASE("in Manhattan no car turns against its lane's arrows and only buses use bus lanes") {
    const RoadNetwork network(load_plan(MALECON_SHARED "/maps/cities/manhattan.osm.pbf").roads);
    const auto count_lanes = [&](auto is_counted) {
        return std::ranges::count_if(network.lanes(), [&](const Lane& lane) {
            return !lane.is_turn && is_counted(network.rule(lane));
        });
    };
    CHECK(count_lanes([](LaneRule rule) { return rule.use == LaneUse::buses; }) > 240);
    CHECK(count_lanes([](LaneRule rule) { return !rule.arrows.empty(); }) > 500);

    const std::unique_ptr<Fleet> fleet = waking_fleet(network, 1500, 1);
    std::map<CarId, LaneId> lanes;
    int turned_by_arrows = 0;
    int buses_in_their_lanes = 0;
    while (fleet->now() < to_ticks(120)) {
        for (int i = 0; i < 10; ++i) fleet->advance();
        for (const CarId car : fleet->awake()) {
            const LaneId id = fleet->place_of(car).lane;
            if (std::exchange(lanes[car], id) == id) continue;
            const Lane& lane =
                network.lane(network.lane(id).is_turn ? network.entries(id).front() : id);
            const bool is_in_bus_lane = network.rule(lane).use == LaneUse::buses;
            REQUIRE(network.rule(lane).use != LaneUse::closed);
            REQUIRE((!is_in_bus_lane || fleet->look_of(car).vehicle().is_bus));
            buses_in_their_lanes += is_in_bus_lane ? 1 : 0;
            const Arrows arrows = network.rule(lane).arrows;
            if (!network.lane(id).is_turn || arrows.empty() ||
                network.lane(id).side == Side::neither)
                continue;
            const std::span<const LanePoint> points = network.points(id);
            ++turned_by_arrows;
            CHECK_MESSAGE(
                points_along(arrows, points.back().pose.heading - points.front().pose.heading),
                network.road(lane.road).name);
        }
    }
    CHECK(turned_by_arrows > 200);
    CHECK(buses_in_their_lanes > 10);
}

}  // namespace
}  // namespace malecon
