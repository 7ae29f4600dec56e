#include <doctest/doctest.h>
#include <malecon/engine/error.hpp>
#include <malecon/import/load.hpp>

#include "city/city.hpp"
#include "city/roads/coverage.hpp"
#include "city/roads/structures.hpp"
#include "import/city_file/city_file.hpp"
#include "support/osm_sketch.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

const char* const loop = MALECON_SOURCE "/tests/engine/import/loop.net.xml";

std::string loop_with(std::string_view old_text, std::string_view new_text) {
    std::string text = read_file(loop);
    return text.replace(text.find(old_text), old_text.size(), new_text);
}

TEST_CASE("a SUMO network's footways and crossings are kept") {
    const Scratch scratch;
    const CityPlan plan = load_plan(scratch.write("a.net.xml", loop_with("</net>", R"(
        <edge id="steps" from="p" to="q" type="highway.steps">
            <lane id="steps_0" allow="pedestrian" width="3" shape="500100,5000010 500100,5000030"/>
        </edge>
        <edge id="rails"><lane id="rails_0" allow="tram" shape="500100,5000010 500100,5000050"/></edge>
        <edge id=":c0" function="crossing">
            <lane id=":c0_0" allow="pedestrian" shape="500120,4999995 500120,5000005"/>
        </edge>
        <junction id="q" x="500100" y="5000034"/></net>)")));
    REQUIRE(plan.footways.size() == 1);
    CHECK(plan.footways[0].centre == std::vector<glm::vec2>{{10, 10}, {10, 30}, {10, 34}});
    CHECK(plan.footways[0].has_steps);
    CHECK(plan.crossings.at(0).position.x == doctest::Approx(30));
}

TEST_CASE("a SUMO network keeps its lanes and classes and connections and lights") {
    const Scratch scratch;
    write_city_file(load_plan(loop), scratch.path("loop.city"));
    for (const std::string& path : {std::string(loop), scratch.path("loop.city")}) {
        const RoadNetwork network(load_plan(path).roads);
        REQUIRE(network.plan().roads.size() == 2);
        CHECK(network.road(RoadId{0}).name == "Calle Martí");
        CHECK(network.road(RoadId{1}).speed_limit == doctest::Approx(8.33));

        // The origin is the first point of the file, (500090, 5000000).
        const Lane& for_buses = network.lane(LaneId{0});
        const Lane& for_cars = network.lane(LaneId{1});
        CHECK(network.points(LaneId{0}).back().pose.position.y == doctest::Approx(-3.2));
        CHECK(network.points(LaneId{1}).back().pose.position.y == doctest::Approx(0));
        CHECK_FALSE(for_buses.carries_traffic());
        REQUIRE(for_cars.exit_count == 1);
        CHECK(network.lane(network.lane(LaneId{2}).first_exit).must_stop);

        const Signal& signal = network.lane(for_cars.first_exit).signal;
        for (const auto& [second, light] : {std::pair{14, Light::green},
                                            {16, Light::amber},
                                            {19, Light::red},
                                            {44, Light::red},
                                            {46, Light::green},
                                            {74, Light::green}})
            CHECK(signal.light_at(second * ticks_per_second) == light);
    }
}

TEST_CASE("SUMO's buildings come from beside the network in metres or in degrees") {
    const Scratch scratch;
    const std::string net = scratch.write("Town.NET.xml", read_file(loop));
    CHECK(mentions(load_plan(net).warnings.at(0), "--buildings"));
    scratch.write("Town.poly.xml", R"(<additional>
        <poly id="1" type="building.yes" shape="500020,5000020 500040,5000020 500040,5000040 500020,5000040"><param key="height" value="21"/></poly>
        <poly id="2" type="amenity.parking" shape="500050,5000020 500060,5000020 500060,5000040"/></additional>)");
    const CityPlan plan = load_plan(net);
    REQUIRE(plan.buildings.size() == 1);
    CHECK(plan.buildings[0].solids.at(0).top == 21);
    CHECK(bounds_of(plan.buildings[0].solids[0].footprint).centre() == glm::vec2(-60, 30));

    // Northing 5,000,000 on this zone's meridian is at latitude 45.153477.
    const std::string degrees =
        scratch.write("other.xml", R"(<shapes><poly id="1" type="building" geo="1"
        shape="3,45.153477 3.0002,45.153477 3.0002,45.1537"/></shapes>)");
    const Rect bounds =
        bounds_of(load_plan(net, {.buildings = degrees}).buildings.at(0).solids.at(0).footprint);
    CHECK(glm::distance(bounds.min, {-90, 0}) < 0.1f);
}

CityPlan plan_of_loop_with(std::string_view old_text, std::string_view new_text) {
    return load_plan(Scratch().write("loop.net.xml", loop_with(old_text, new_text)));
}

TEST_CASE("a SUMO signal program runs the phases that next leads to") {
    const auto signal_with = [](std::string_view next) {
        return plan_of_loop_with(R"(state="r")", std::string(R"(state="r" )").append(next))
            .roads.connections.at(0)
            .signal;
    };
    CHECK(signal_with(R"(next="0")").cycle == to_ticks(40));
    CHECK(signal_with(R"(next="0 3")").green == to_ticks(10));
    CHECK(mentions(refusal_of<InputError>([&] { signal_with(R"(next="4")"); }), "next"));
}

TEST_CASE("a SUMO link that is never green stays shut") {
    const CityPlan plan = plan_of_loop_with(R"(state="r")", R"(state="r" next="2")");
    CHECK(is_warned_of(plan.warnings, "never green"));
    CHECK(build_city(plan).network.traffic_metres() == 0);
}

TEST_CASE("a SUMO lane keeps its heights") {
    const City city =
        build_city(plan_of_loop_with("500100.00,5000100.00 500000.00,5000100.00",
                                     "500100.00,5000100.00,6 500000.00,5000100.00,6"));
    CHECK(city.network.pose_at(city.network.place_at(LaneId{2}, 140)).position.z ==
          doctest::Approx(6));
    CHECK_FALSE(city.slabs.empty());
    CHECK(
        is_warned_of(plan_of_loop_with("500000.00,5000100.00", "500000.00,5000100.00,90").warnings,
                     "laid flat"));
}

TEST_CASE("a deck carries the cars over a SUMO junction that is off the ground") {
    const City city = build_city(load_plan(Scratch().write("deck.net.xml", R"(<net>
        <edge id="up" from="a" to="b"><lane speed="14" shape="0,0,0 100,0,6"/></edge>
        <edge id="down" from="b" to="c"><lane speed="14" shape="120,0,6 220,0,0"/></edge>
        <connection from="up" to="down" fromLane="0" toLane="0"/></net>)")));
    for (int x = 100; x <= 120; ++x) CHECK(floor_at(city, {x, 0, 6}).value_or(0) > 5.8f);
}

TEST_CASE("a SUMO road with open ends has traffic") {
    const City city = build_city(plan_of_loop_with(
        R"(<connection from="round" to="south" fromLane="0" toLane="2" dir="l" state="s"/>)", ""));
    const std::vector<Coverage> coverage = coverage_of(city.network);
    CHECK(coverage.at(0) == Coverage::driven);
    CHECK(coverage.at(1) == Coverage::driven);
    CHECK_FALSE(city.network.lane(LaneId{0}).carries_traffic());
}

TEST_CASE("polyconvert's default types give parks and lakes but a stream is no lake") {
    const Scratch scratch;
    const std::string net = scratch.write("town.net.xml", read_file(loop));
    scratch.write("town.poly.xml", R"(<additional>
        <poly id="stream" type="water" fill="0" shape="500020,5000020 500040,5000020 500040,5000040"/>
        <poly id="park" type="tourism" fill="1" shape="500050,5000020 500060,5000020 500060,5000040 500050,5000020"/>
        <poly id="wood" type="forest" fill="1" shape="500050,5000050 500060,5000050 500060,5000070 500050,5000050"/>
        <poly id="lake" type="water" fill="1" shape="500070,5000020 500080,5000020 500080,5000040 500070,5000020"/></additional>)");
    const CityPlan plan = load_plan(net);
    CHECK(std::ranges::count(plan.areas, Cover::park, &Area::cover) == 2);
    CHECK(std::ranges::count(plan.areas, Cover::water, &Area::cover) == 1);
    CHECK(is_warned_of(plan.warnings, "streams"));
}

TEST_CASE("a SUMO network says its own side and its own encoding") {
    const Scratch scratch;
    const std::string left =
        scratch.write("left.net.xml", loop_with("<net ", "<net lefthand='true' "));
    CHECK(load_plan(left).roads.side == DrivingSide::left);
    CHECK(mentions(refusal_of<InputError>([&] { load_plan(left, {DrivingSide::right}); }),
                   "other side"));

    std::string latin = loop_with("UTF-8", "ISO-8859-1");
    latin.replace(latin.find("í"), 2, "\xed");
    CHECK(load_plan(scratch.write("latin.net.xml", latin)).roads.roads.at(0).name == "Calle Martí");
}

TEST_CASE("a SUMO network that is cut off or garbled anywhere is opened or refused by name") {
    const std::string text = read_file(loop);
    const Scratch scratch;
    Random random(1);
    int refused = 0;
    for (int i = 0; i < 400; ++i) {
        std::string garbled = text;
        garbled[random.below(text.size())] = random.one_of(std::string_view("09-.,\" <x"));
        const std::string path = scratch.write(
            "bad.net.xml", i % 4 == 0 ? text.substr(0, random.below(text.size() - 2)) : garbled);
        const std::string refusal = refusal_of<InputError>([&] { build_city(load_plan(path)); });
        REQUIRE((refusal.empty() ? i % 4 != 0 : mentions(refusal, path)));
        refused += refusal.empty() ? 0 : 1;
    }
    CHECK(refused > 150);
}

}  // namespace
}  // namespace malecon
