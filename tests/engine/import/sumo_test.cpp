#include <doctest/doctest.h>
#include <malecon/engine/error.hpp>
#include <malecon/import/load.hpp>

#include "city/city.hpp"
#include "import/city_file/city_file.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

const char* const loop = MALECON_SOURCE "/tests/engine/import/loop.net.xml";

std::string loop_with(std::string_view old_text, std::string_view new_text) {
    std::string text = read_file(loop);
    return text.replace(text.find(old_text), old_text.size(), new_text);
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
