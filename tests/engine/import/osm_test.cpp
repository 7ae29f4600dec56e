#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/engine/error.hpp>
#include <malecon/import/load.hpp>

#include <algorithm>

#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

const char* const village = MALECON_SOURCE "/tests/engine/import/village.osm";

/// The village, with the first `old_text` replaced.
CityPlan village_with(std::string_view old_text, std::string_view new_text) {
    std::string text = read_file(village);
    text.replace(text.find(old_text), old_text.size(), new_text);
    return import_osm(Scratch().write("village.osm", text));
}

TEST_CASE("OpenStreetMap roads keep their lanes and directions and limits") {
    const CityPlan plan = import_osm(village);
    REQUIRE(plan.roads.roads.size() == 3);
    const Road& avenue = plan.roads.roads[0];
    CHECK(avenue.name == "Avenida Martí");
    CHECK(avenue.lanes_forward == 1);
    CHECK(avenue.lanes_backward == 2);
    CHECK(avenue.speed_limit == doctest::Approx(13.41).epsilon(0.001));
    CHECK(length_of(avenue.centre) == doctest::Approx(111.32).epsilon(0.001));

    const Road& one_way = plan.roads.roads[1];
    CHECK(one_way.lanes_backward == 0);
    CHECK(one_way.from == avenue.to);
    CHECK(one_way.centre.back().y > one_way.centre.front().y);
    CHECK(plan.roads.signals.size() == 1);
}

TEST_CASE("OpenStreetMap buildings keep their heights and courtyards") {
    CityPlan plan = import_osm(village);
    REQUIRE(plan.buildings.size() == 2);
    std::ranges::sort(plan.buildings, {},
                      [](const Building& building) { return building.solids.front().top; });
    CHECK(plan.buildings[0].solids.front().top == doctest::Approx(16));
    CHECK(plan.buildings[1].solids.front().top == doctest::Approx(30.48));
    CHECK(plan.buildings[1].solids.front().footprint.rings.size() == 2);
}

TEST_CASE("a sign faces the traffic that its node names or else the nearer junction") {
    const std::string node = R"(<node id="4" lat="0.0010" lon="0.0000"/>)";
    const auto road_with = [&](const std::string& tags) {
        return village_with(node, R"(<node id="4" lat="0.0002" lon="0.0000">)" + tags + "</node>")
            .roads.roads.at(2);
    };
    const Road stop = road_with(R"(<tag k="highway" v="stop"/>)");
    CHECK(stop.sign_at_end == Sign::stop);
    CHECK(stop.sign_at_start == Sign::none);
    const Road give_way =
        road_with(R"(<tag k="highway" v="give_way"/><tag k="direction" v="backward"/>)");
    CHECK(give_way.sign_at_end == Sign::none);
    CHECK(give_way.sign_at_start == Sign::give_way);
}

TEST_CASE("turn restrictions become bans") {
    const auto bans_for = [](const std::string& kind) {
        return village_with("</osm>", R"(<relation id="2"><member type="way" ref="1" role="from"/>
            <member type="node" ref="2" role="via"/><member type="way" ref="2" role="to"/>
            <tag k="type" v="restriction"/><tag k="restriction" v=")" +
                                          kind + R"("/></relation></osm>)")
            .roads.bans;
    };
    CHECK(bans_for("no_left_turn") == std::vector{TurnBan{RoadId{0}, JunctionId{1}, RoadId{1}}});
    CHECK(bans_for("only_left_turn") == std::vector{TurnBan{RoadId{0}, JunctionId{1}, RoadId{0}}});
}

TEST_CASE("a building that the file cuts through has the walls that are known and no other") {
    const CityPlan plan = import_osm(Scratch().write("cut.osm", R"(<osm>
        <node id="1" lat="0" lon="0"/><node id="2" lat="0" lon="0.0003"/>
        <node id="3" lat="0.0003" lon="0.0003"/>
        <way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="4"/><nd ref="1"/>
        <tag k="building" v="yes"/></way></osm>)"));
    REQUIRE(plan.buildings.size() == 1);
    CHECK(area_of(plan.buildings[0].solids.at(0).footprint) ==
          doctest::Approx(2 * 33.3 * 0.4).epsilon(0.02));
}

TEST_CASE("what JOSM marks as deleted is absent") {
    CHECK(village_with(R"(<way id="2">)", "<way id='2' action='delete'>").roads.roads.size() == 2);
    CHECK(village_with(R"(<way id="2">)", "<way id='-2' action='modify'>").roads.roads.size() == 3);
}

TEST_CASE("Overpass may give coordinates within ways and relations") {
    const auto square = [](const char* low, const char* high) {
        return fmt::format(
            "<nd lat='{0}' lon='{0}'/><nd lat='{0}' lon='{1}'/><nd lat='{1}' lon='{1}'/><nd "
            "lat='{1}' lon='{0}'/><nd lat='{0}' lon='{0}'/>",
            low, high);
    };
    const CityPlan plan = import_osm(Scratch().write(
        "Geom.OSM", fmt::format(R"(<osm><note>From Overpass</note>
        <way id="1"><bounds/><nd ref="1" lat="0" lon="0"/><nd ref="2" lat="0" lon="0.001"/><tag k="highway" v="primary"/></way>
        <relation id="1"><member type="way" ref="8" role="outer">{}</member><member type="way" ref="9" role="inner">{}</member>
        <tag k="type" v="multipolygon"/><tag k="building" v="yes"/></relation></osm>)",
                                square("0.0002", "0.0006"), square("0.0003", "0.0005"))));
    CHECK(length_of(plan.roads.roads.at(0).centre) == doctest::Approx(111.32).epsilon(0.001));
    CHECK(plan.buildings.at(0).solids.at(0).footprint.rings.size() == 2);
}

TEST_CASE("a box keeps what lies within it and refuses to keep nothing") {
    const CityPlan south = import_osm(village, {.box = GeoBox{-1, -1, 1, 0.00065}});
    CHECK(south.roads.roads.size() == 1);
    CHECK(south.buildings.size() == 1);
    CHECK(mentions(refusal_of<InputError>([] {
                       import_osm(village, {.box = GeoBox{10, 10, 11, 11}});
                   }),
                   "nothing within that box"));
    CHECK(mentions(refusal_of<InputError>([] { load_plan("grid:1", {.box = GeoBox{}}); }),
                   "Leave out --bbox"));
}

TEST_CASE("one street's driving side is not the town's") {
    const std::string_view tag = R"(<tag k="lanes" v="3"/>)";
    CHECK(village_with(tag, R"(<tag k="driving_side" v="left"/>)").roads.side ==
          DrivingSide::right);
    CHECK(import_osm(village, {DrivingSide::left}).roads.side == DrivingSide::left);
}

TEST_CASE("a roundabout tells the driving side") {
    const std::string_view way = R"(<nd ref="3"/><nd ref="4"/><nd ref="1"/>)";
    const std::string tag = R"(<tag k="junction" v="roundabout"/>)";
    CHECK(village_with(way, std::string(way) + tag).roads.side == DrivingSide::right);
    CHECK(village_with(way, R"(<nd ref="1"/><nd ref="4"/><nd ref="3"/>)" + tag).roads.side ==
          DrivingSide::left);
}

TEST_CASE("a map cut off anywhere is refused by name") {
    const std::string text = read_file(village);
    const Scratch scratch;
    for (std::size_t size = 0; size < text.size() - 1; size += 13) {
        const std::string path = scratch.write("cut.osm", text.substr(0, size));
        REQUIRE(mentions(refusal_of<InputError>([&] { load_plan(path); }), path));
    }
}

}  // namespace
}  // namespace malecon
