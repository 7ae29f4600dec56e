#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/session/session.hpp>

#include "import/city_file/plan_records.hpp"
#include "sight/audit.hpp"
#include "support/osm_sketch.hpp"
#include "support/outing.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"
#include "town/road_surgery.hpp"
#include "town/town_file.hpp"

namespace malecon {
namespace {

using doctest::Approx;

const std::string crossroads = R"(format = 1
road = [{ points = [[-150, 0], [0, 0], [150, 0]], lanes = [2, 2], speed = 60 },
        { points = [[0, -150], [0, 0], [0, 150]] }]
)";

CityPlan plan_of(const std::string& text) {
    const Scratch scratch;
    return load_city(scratch.write("a.town", text), {}, "");
}

/// The turns out of the kerbside lane at a place.
std::span<const Lane> turns_from(const City& city, glm::vec2 place, float heading) {
    const Lane& lane = city.network.lane(
        nearest_lane(city, {{place, 0}, heading}, LaneKind::road_lane_with_traffic, 9)
            .value()
            .lane);
    return city.network.lanes().subspan(index_of(lane.first_exit), lane.exit_count);
}

TEST_CASE("the least that a town may hold makes a city with traffic") {
    const CityPlan plan = plan_of(R"(format = 1
[[road]]
points = [[0, 0], [200, 0], [200, 200]]
lanes = [1, 1]
speed = 50

[[building]]
outline = [[20, 20], [60, 20], [60, 50], [20, 50]]
height = 12
)");
    const City city = build_city(plan);
    const Road& road = plan.roads.roads.front();
    CHECK(length_of(road.centre) == 400);
    CHECK(road.speed_limit == Approx(50 / 3.6));
    CHECK(city.buildings.at(0).solids.at(0).top == 12);
    CHECK(area_of(city.buildings.at(0).solids.at(0).footprint) == 1200);
    CHECK(city.network.traffic_metres() > 700);
    CHECK(city.warnings.empty());
}

TEST_CASE("a junction has the lights and the priority and the turns that it is given") {
    const City lit = build_city(
        plan_of(crossroads +
                "junction = [{ at = [1, 1], lights = true, greens = [30, 8], first_green = 2 }]"));
    const Signal main = turns_from(lit, {-50, -5}, 0).front().signal;
    CHECK(main.green == to_ticks(30));
    CHECK(main.cycle == to_ticks(30 + 8 + 2 * 4.5f));
    CHECK(main.phase_at(to_ticks(2)) == 0);
    CHECK(turns_from(lit, {2, -50}, 1.57f).front().signal.green == to_ticks(8));

    const City plain = build_city(plan_of(crossroads));
    const City signed_up = build_city(plan_of(
        crossroads +
        "junction = [{ at = [0, 0], priority = [90, -90], sign = 'stop', bans = [[-90, 180]] }]"));
    CHECK(turns_from(signed_up, {-50, -5}, 0).front().must_stop);
    CHECK_FALSE(turns_from(signed_up, {2, -50}, 1.57f).front().must_stop);
    CHECK(std::ranges::count(turns_from(plain, {2, -50}, 1.57f), Side::left, &Lane::side) > 0);
    CHECK(std::ranges::count(turns_from(signed_up, {2, -50}, 1.57f), Side::left, &Lane::side) == 0);
}

TEST_CASE("a town's road joins its map and a bridge goes over it") {
    const CityPlan plan = plan_of(R"(base = "grid:2"
road = [{ points = [[50, 0.4], [50, 100]], lanes = [0, 1] },
        { points = [[-50, -100], [-50, -60], [-50, 60], [-50, 100]], structure = "bridge" }])");
    CHECK(arms_of(plan.roads, junction_near(plan.roads, {50, 0}).value()).size() == 3);
    CHECK_FALSE(junction_near(plan.roads, {-50, 0}));
    const City city = build_city(plan);
    CHECK(city.warnings.empty());
    CHECK(city.network.pose_at(nearest_lane(city, {{50, 50, 0}}, LaneKind::with_traffic, 5).value())
              .forward()
              .y < -0.99f);
    CHECK(city.network
              .pose_at(nearest_lane(city, {{-49, 0, 6}, 1.57f}, LaneKind::with_traffic, 5).value())
              .position.z > 4.8f);
}

TEST_CASE("what is amiss in a town is named with its place") {
    const auto warns = [](const std::string& more, const char* words) {
        return is_warned_of(plan_of("base = 'grid:2'\n" + more).warnings, words);
    };
    CHECK(warns("road = [{ points = [[30, 30], [70, 70]] }]",
                "[[road]] number 1, at [30, 30]: This road joins no other"));
    CHECK(warns("road = [{ points = [[50, 100], [50, 5]] }]",
                "at [50, 5]: This road ends beside another"));
    CHECK(warns("road = [{ points = [[50, 100], [50, -100]] }]",
                "at [50, 0]: This road crosses another"));
    CHECK(warns("junction = [{ at = [50, 50] }]", "No roads meet here"));
    CHECK(warns("junction = [{ at = [0, 0], priority = [45] }]", "no road at one of the headings"));
    CHECK(is_warned_of(build_city(plan_of(crossroads + "car = [{ at = [40, 2] }]")).warnings,
                       "in the way of a lane"));

    for (const auto& [text, words] :
         {std::pair("format = 2", "newer"),
          {"format = 1", "has no road"},
          {"road = [{ points = [[0, 0]] }]", "2 different points"},
          {"road = [{ points = [0, 0, 9, 9] }]", "list of lists"},
          {"road = [{ points = [[0, 0], [9, 9]], lanes = [1.5, 1] }]", "whole numbers"},
          {"building = [{ outline = [[0, 0], [5, 5], [9, 9]] }]", "round some ground"},
          {"copy = [{ object = 'lost', at = [0, 0] }]", "the name of an [[object]]"},
          {"base = 'a.town'", "not another town"}})
        CHECK_MESSAGE(mentions(refusal_of<InputError>([file = text] { plan_of(file); }), words),
                      text);
}

TEST_CASE("strokes raise the ground and smooth it") {
    const std::string hill =
        crossroads + "[[ground]]\npoints = [[80, 80]]\nradius = 48\nraise = 10\n";
    const auto height_at = [](const std::string& text, glm::vec2 place) {
        return height_in(plan_of(text).ground, place);
    };
    CHECK(height_at(hill, {80, 80}) == Approx(10));
    CHECK(height_at(hill, {104, 80}) == Approx(5));
    CHECK(height_at(hill, {128, 80}) == 0);
    CHECK(height_at(hill + "[[ground]]\npoints = [[80, 80]]\nsmooth = true", {80, 80}) < 6);
}

TEST_CASE("a solid object hides things and never more than its triangles do") {
    const auto city_with = [](const char* solid, const char* more) {
        return build_city(plan_of(crossroads + fmt::format(R"(copy = [
    {{ object = "thing", at = [45, 45], heading = 20 }}, {{ object = "thing", at = [-45, 45], scale = 0.8 }},
    {{ object = "thing", at = [-50, -50], heading = 200 }}, {{ object = "thing", at = [50, -50], heading = 90 }}]
car = [{{ at = [12, 90], model = "van" }}]
{}
[[object]]
name = "thing"
solid = {}
part = [
    {{ shape = "box", at = [-12, -12, 0], size = [20, 20, 9] }},
    {{ shape = "roof", at = [12, -12, 0], size = [20, 20, 14] }},
    {{ shape = "cylinder", at = [12, 12, 0], size = [20, 14, 12] }},
    {{ shape = "extrusion", outline = [[-22, 2], [-2, 2], [-2, 8], [-16, 8], [-16, 22], [-22, 22]], size = [1, 1, 8] }},
    {{ shape = "box", at = [0, 0, 15], size = [40, 40, 1] }},
])",
                                                           more, solid)));
    };
    CHECK(city_with("false", "").pvs_scene.blocks().prisms().empty());
    for (const char* ground : {"", "ground = [{ points = [[60, 60]], radius = 90, raise = 9 }]"}) {
        const City city = city_with("true", ground);
        CHECK(city.pvs_scene.blocks().prisms().size() >= 12);
        // Any line through a prism meets a triangle.
        const Scenery scenery(city, Rect::around({}, 100));
        Random random(2);
        for (const Prism& prism : city.pvs_scene.blocks().prisms())
            for (const glm::vec2 corner : prism.footprint.rings.front()) {
                const glm::vec3 inside(corner, random.between(prism.height - 1, prism.height));
                CHECK(scenery.blocks(inside + glm::vec3(0, 0, 0.001f),
                                     {corner, 14.9f + city.ground().at(corner) + 9}));
                for (const float heading : {0.0f, 2.0f, 4.0f})
                    CHECK(scenery.blocks(
                        inside, inside + glm::vec3(Pose{{}, heading}.forward() * 45.0f, 0)));
            }
        Outing(city, {.cars = 60}, TourKind::spin, 1).go(20).check_nothing_noticed();
    }
}

TEST_CASE("a baked town keeps its objects and its lights and its sky") {
    const CityPlan plan =
        plan_of(crossroads + R"(junction = [{ at = [0, 0], lights = true, greens = [9] }]
car = [{ at = [30, 30] }]
style = { sky.noon = { zenith = "#102030", haze = 2 } })");
    const CityPlan kept = decode(encode(plan), city_format);
    CHECK(kept.buildings.at(0).facets.size() == plan.buildings.at(0).facets.size());
    CHECK(kept.buildings.at(0).facets.size() > 20);
    CHECK(kept.roads.junctions.at(1).greens == std::vector{9.0f});
    CHECK(kept.style.sky.back().zenith == Colour::hex(0x102030));
    CHECK(kept.style.sky.back().haze == 2);
}

}  // namespace
}  // namespace malecon
