#include <doctest/doctest.h>

#include "support/osm_sketch.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

TEST_CASE("info counts the map's own roads and says why some have no traffic") {
    OsmSketch map;
    map.ring(500, "highway=residential lanes=1 maxspeed:forward=40");
    map.way({{250, 0}, {250, 500}}, "highway=residential motor_vehicle=forestry");
    map.way({{500, 250}, {900, 250}}, "highway=primary");
    map.way({{0, 250}, {100, 250}}, "highway=service");
    map.way({{0, 0}, {120, 160}}, "highway=residential oneway=yes");
    map.way({{300, 100}, {400, 100}, {400, 300}, {300, 300}, {300, 100}}, "natural=water");
    const Scratch scratch;
    const Outcome outcome = malecon("info --json " + scratch.write("town.osm", map.xml()));
    for (const auto& [key, value] : {std::pair{"road_km", 3.2},
                                     {"lane_km", 2 + 1 + 0.8 + 0.2 + 0.2},
                                     {"traffic_km", 2.4},
                                     {"no_traffic_km/closed", 0.5},
                                     {"no_traffic_km/service", 0.1},
                                     {"no_traffic_km/cut_off", 0.2},
                                     {"beyond_map_km", 0.612},
                                     {"limits/40", 1},
                                     {"limits/50", 0.8},
                                     {"walkway_km", 2 * 3.1},
                                     {"ground_m/most", 0},
                                     {"water_km2", 0.02}})
        CHECK_MESSAGE(outcome.number(key) == doctest::Approx(value).epsilon(0.01).scale(0.01), key);
}

}  // namespace
}  // namespace malecon
