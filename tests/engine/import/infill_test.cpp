#include "import/infill.hpp"

#include <doctest/doctest.h>

#include "support/osm_sketch.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

TEST_CASE("invented buildings keep off all that the map has and are owned up to") {
    OsmSketch map;
    map.ring(300, "highway=secondary");
    map.way({{150, 0}, {110, 140}, {150, 300}}, "highway=residential");
    map.way({{20, 12}, {60, 12}, {60, 40}, {20, 40}, {20, 12}}, "building=yes");
    map.way({{200, 20}, {280, 20}, {280, 120}, {200, 120}, {200, 20}}, "leisure=park");
    CityPlan plan = map.plan();
    const City mapped = build_city(plan);
    fill_blocks(plan);
    REQUIRE(plan.buildings.size() > 200);
    CHECK(is_warned_of(plan.warnings, "invented"));
    CHECK(mentions(plan.credit, "invented"));
    CHECK(std::ranges::count(plan.buildings, true, &Building::is_counted) == 1);

    int clashes = 0;
    for (const Building& invented : std::span(plan.buildings).subspan(1))
        for_each_edge(invented.solids.front().footprint, [&](glm::vec2 from, glm::vec2 to) {
            for (const float share : {0.0f, 0.25f, 0.5f, 0.75f}) {
                const glm::vec2 place = glm::mix(from, to, share);
                const auto holds_it = [&](const Building& other) {
                    return &other != &invented && contains(other.solids.front().footprint, place);
                };
                if (std::ranges::any_of(plan.buildings, holds_it) ||
                    contains(plan.areas.at(0).shape, place) ||
                    is_near_lane(mapped, {place, 0}, 3, 1))
                    ++clashes;
            }
        });
    CHECK(clashes == 0);
}

}  // namespace
}  // namespace malecon
