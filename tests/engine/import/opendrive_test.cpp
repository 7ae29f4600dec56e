#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/engine/city_map.hpp>
#include <malecon/import/load.hpp>

#include <numbers>

#include "import/city_file/city_file.hpp"
#include "import/opendrive/reference_line.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

constexpr const char* tee_file = MALECON_SOURCE "/tests/engine/import/tee.xodr";

std::string xodr_lane(int id, std::string_view widths, std::string_view more = "") {
    return fmt::format(R"(<lane id="{}" type="driving"><width sOffset="0" {}/>{}</lane>)", id,
                       widths, more);
}

std::string xodr_section(double s, std::string_view left, std::string_view right,
                         std::string_view more = "") {
    return fmt::format(R"(<laneSection s="{}" {}>{}<right>{}</right></laneSection>)", s, more,
                       left.empty() ? "" : fmt::format("<left>{}</left>", left), right);
}

/// It begins at (10, 20), heading east.
std::string xodr_road(std::string_view shape, double length, std::string lanes = "",
                      std::string_view more = "", std::string_view attributes = "") {
    if (lanes.empty())
        lanes = xodr_section(0, xodr_lane(1, R"(a="3.5")"), xodr_lane(-1, R"(a="3.5")"));
    return fmt::format(
        R"(<OpenDRIVE><header revMajor="1" revMinor="8"/><road id="1" junction="-1" length="{1}" {4}><planView>)"
        R"(<geometry s="0" x="10" y="20" hdg="0" length="{1}">{0}</geometry></planView><lanes>{2}</lanes>{3}</road></OpenDRIVE>)",
        shape, length, lanes, more, attributes);
}

CityMap map_of_xodr(std::string_view text) {
    const Scratch scratch;
    return CityMap(load_plan(scratch.write("road.xodr", text)));
}

/// One with traffic, whose middle passes through a place.
LaneInfo lane_through(const CityMap& map, glm::vec3 place, float heading) {
    const LanePosition found = map.nearest_lane({place, heading}).value();
    CHECK(glm::distance(found.pose.position, place) < 0.06f);
    CHECK(std::cos(found.pose.heading - heading) > 0.95f);
    CHECK(map.lane(found.lane).has_traffic);
    return map.lane(found.lane);
}

TEST_CASE("each kind of OpenDRIVE geometry ends where its formula does") {
    const Scratch scratch;
    const auto end_of = [&](std::string_view shape, double length, double s) {
        const XmlFile file(scratch.write("a.xodr", xodr_road(shape, length)), "", 1e30);
        return xodr::ReferenceLine(file, file.root().child("road"), {10, 20}).at(s).place;
    };
    const auto is_at = [](glm::dvec2 place, double x, double y) {
        return glm::distance(place, {x, y}) < 0.003;
    };
    constexpr double pi = std::numbers::pi;
    CHECK(is_at(end_of("<line/>", 50, 50), 50, 0));
    CHECK(is_at(end_of(R"(<arc curvature="-0.1"/>)", 10 * pi, 5 * pi), 10, -10));
    // The Fresnel integrals C(1) and S(1).
    CHECK(is_at(end_of(fmt::format(R"(<spiral curvStart="0" curvEnd="{}"/>)", pi / 100), 100, 100),
                77.98934, 43.82591));
    // The parabola y = x * x / 100 is 57.38968 long up to x = 50.
    CHECK(is_at(end_of(R"(<poly3 a="0" b="0" c="0.01" d="0"/>)", 80, 57.38968), 50, 25));
    CHECK(
        is_at(end_of(R"(<paramPoly3 aU="0" bU="100" cU="0" dU="0" aV="0" bV="0" cV="100" dV="0"/>)",
                     147.89429, 57.38968),
              50, 25));
    CHECK(is_at(
        end_of(
            R"(<paramPoly3 pRange="arcLength" aU="0" bU="0.6" cU="0" dU="0" aV="0" bV="0.8" cV="0" dV="0"/>)",
            50, 50),
        30, 40));
}

TEST_CASE("OpenDRIVE lanes lie where their widths and offset put them and on either side") {
    constexpr float pi = std::numbers::pi_v<float>;
    const std::string lanes =
        R"(<laneOffset s="0" a="1" b="0.01" c="0" d="0"/>)" +
        xodr_section(
            0, xodr_lane(1, R"(a="3")"),
            xodr_lane(-1, R"(a="3" b="0.005")") +
                R"(<lane id="-2" type="driving"><border sOffset="0" a="-6"/><speed sOffset="0" max="20"/></lane>)");
    const char* more =
        R"(<type s="0" type="town"><speed max="30" unit="mph"/></type>)"
        R"(<elevationProfile><elevation s="0" a="100" b="0.05" c="0" d="0"/></elevationProfile>)";
    for (const bool keeps_left : {false, true}) {
        const CityMap map =
            map_of_xodr(xodr_road("<line/>", 200, lanes, more, keeps_left ? R"(rule="LHT")" : ""));
        const float east = keeps_left ? pi : 0;
        CHECK((map.side() == DrivingSide::left) == keeps_left);
        CHECK(lane_through(map, {110, 23.5f, 105}, pi - east).speed_limit ==
              doctest::Approx(30 * mile_per_hour));
        lane_through(map, {110, 20.25f, 105}, east);
        CHECK(lane_through(map, {110, 16.25f, 105}, east).speed_limit == 20);
    }
}

TEST_CASE("an OpenDRIVE lane that opens and closes is joined from the one beside it") {
    const std::string inner = xodr_lane(-1, R"(a="3.5")");
    const char* one_side = R"(singleSide="true")";
    const CityMap map = map_of_xodr(xodr_road(
        "<line/>", 300,
        xodr_section(0, xodr_lane(1, R"(a="3.5")"), inner) +
            xodr_section(50, "", inner + xodr_lane(-2, R"(a="0" b="0.07")"), one_side) +
            xodr_section(100, "", inner + xodr_lane(-2, R"(a="3.5")"), one_side) +
            xodr_section(200, "", inner + xodr_lane(-2, R"(a="3.5" b="-0.07")"), one_side) +
            xodr_section(250, "", inner, one_side)));
    CHECK(lane_through(map, {160, 14.75f, 0}, 0).left.has_value());
    lane_through(map, {100, 15.1f, 0}, 0);
    lane_through(map, {160, 21.75f, 0}, std::numbers::pi_v<float>);
}

void check_the_tee(const CityPlan& plan) {
    const CityMap map(plan);
    constexpr float diagonal = std::numbers::sqrt2_v<float> / 2;
    CHECK(lane_through(map, {-10 + 8.25f * diagonal, -10 + 8.25f * diagonal, 0}, -0.785f).is_turn);
    CHECK(lane_through(map, {-80, -1.75f, 0}, 0).speed_limit ==
          doctest::Approx(50 * kilometres_per_hour));
    CHECK(lane_through(map, {-30, -1.75f, 0}, 0).speed_limit ==
          doctest::Approx(30 * kilometres_per_hour));
    lane_through(map, {160, 1.75f, 0}, 3.14f);  // beyond the direct junction
    CHECK(map.lights().size() == 4);
}

TEST_CASE("an OpenDRIVE junction has its paths, controllers, signs and objects") {
    const CityPlan plan = load_plan(tee_file);
    check_the_tee(plan);
    std::map<std::uint16_t, int> phases;
    for (const Connection& turn : plan.roads.connections) {
        if (turn.signal.exists()) ++phases[turn.signal.offset];
        const Road& road = plan.roads.roads[index_of(turn.from.road)];
        if (road.name == "Side street")
            CHECK((turn.rank <= Rank::minor && road.sign_at_start == Sign::stop));
    }
    CHECK(phases.size() == 2);
    CHECK(plan.roads.signals.size() == 2);

    REQUIRE(plan.buildings.size() == 2);
    CHECK(area_of(plan.buildings[0].solids[0].footprint) == doctest::Approx(200));
    CHECK(bounds_of(plan.buildings[0].solids[0].footprint).centre() == glm::vec2(-60, 15));
    CHECK(area_of(plan.buildings[1].solids[0].footprint) == doctest::Approx(50));
    CHECK(plan.buildings[1].solids[0].top == 7);
    CHECK(std::ranges::count(plan.areas, Cover::car_park, &Area::cover) == 5);
    for (const char* unused : {"<roadMark> of <lane>, not used: 1", "Objects of the type pole",
                               "Signals of the type 101"})
        CHECK_MESSAGE(
            std::ranges::any_of(plan.warnings,
                                [&](const std::string& line) { return mentions(line, unused); }),
            unused);
}

TEST_CASE("a file of format 10 opens whole") {
    const CityPlan kept = read_city_file(MALECON_SOURCE "/tests/engine/import/format-10.city");
    CHECK(kept.roads.is_exact);
    check_the_tee(kept);
}

TEST_CASE("an OpenDRIVE file that makes no sense is refused with the place and the cause") {
    const auto refusal = [](const std::string& text) {
        return refusal_of<InputError>([&] { map_of_xodr(text); });
    };
    CHECK(mentions(refusal(xodr_road(R"(<arc curvature="0,1"/>)", 50)),
                   R"(<arc> in <road> "1": its curvature is not a number)"));
    CHECK(mentions(refusal(xodr_road("<bezier/>", 50)), "no line, arc"));
    CHECK(mentions(refusal(xodr_road("<line/>", -5)), "its length is -5"));
    CHECK(mentions(refusal(xodr_road("<line/>", 1e12)), "the limit is 5,000 km"));
    CHECK(mentions(
        refusal(xodr_road("<line/>", 50, xodr_section(0, "", xodr_lane(-1, R"(a="3" d="1e20")")))),
        "over 50 m wide"));
    CHECK(mentions(refusal("<OpenDRIVE/>"), "no drivable road"));
    CHECK(mentions(refusal(read_file(tee_file).substr(0, 900)), "cut off"));
}

TEST_CASE("an OpenDRIVE file with any one number spoilt opens or is refused") {
    const std::string whole = read_file(tee_file);
    const Scratch scratch;
    int refused = 0;
    int count = 0;
    for (std::size_t at = whole.find("<road"); (at = whole.find("=\"", at)) != std::string::npos;) {
        at += 2;
        std::string text = whole;
        text.replace(at, whole.find('"', at) - at,
                     std::array{"0", "-7", "1e25", "", "0.001"}.at(count++ % 5));
        refused += refusal_of<InputError>([&] { load_plan(scratch.write("a.xodr", text)); }).empty()
                       ? 0
                       : 1;
    }
    CHECK(refused > 20);
    CHECK(refused < count / 2);
}

}  // namespace
}  // namespace malecon
