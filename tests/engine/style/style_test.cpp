#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/engine/error.hpp>

#include <set>

#include "city/objects/roofs.hpp"
#include "import/city_file/city_file.hpp"
#include "import/city_file/plan_records.hpp"
#include "style/dressing.hpp"
#include "style/style_file.hpp"
#include "style/style_names.hpp"
#include "support/osm_sketch.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

/// One building of 20 by 10 m, longer from west to east.
CityPlan building_in_style(std::string_view tags, const std::string& style = "british") {
    OsmSketch map;
    map.ring(200);
    map.way({{50, 50}, {70, 50}, {70, 60}, {50, 60}, {50, 50}}, tags);
    CityPlan plan = map.plan();
    dress(plan, style_named(style));
    return plan;
}

const Solid& only_solid_of(const CityPlan& plan) { return plan.buildings.at(0).solids.at(0); }

TEST_CASE("each built-in style can build every kind of building and is like no other") {
    std::set<std::string> towns;
    for (const std::string& name : built_in_styles()) {
        const Style style = style_named(name);
        for (const auto& [word, kind] : building_kind_names) {
            const auto builds_it = [wanted = kind](const Design& design) {
                return std::ranges::count(design.kinds, wanted) > 0;
            };
            CHECK_MESSAGE(std::ranges::any_of(style.designs, builds_it), name, word);
        }
        CityPlan plan = random_town(1);
        dress(plan, style);
        plan.style = {};
        towns.insert(encode(plan));
    }
    CHECK(towns.size() == 8);
}

TEST_CASE("a map takes the style of its place") {
    for (const auto& [longitude, latitude, style] : {std::tuple{-82.36, 23.14, "caribbean"},
                                                     {-80.19, 25.76, "north-american"},
                                                     {-73.99, 40.75, "north-american"},
                                                     {-3.19, 55.95, "british"},
                                                     {-9.14, 38.72, "portuguese"},
                                                     {-3.70, 40.42, "mediterranean"},
                                                     {12.50, 41.90, "mediterranean"},
                                                     {14.42, 50.09, "central-european"},
                                                     {18.07, 59.33, "nordic"},
                                                     {105.85, 21.03, "south-east-asian"},
                                                     {15.6, 80.0, "nordic"}})
        CHECK(style_at({longitude, latitude}) == style);
}

TEST_CASE("a style's file changes what it names and keeps the rest of its base") {
    const Scratch scratch;
    const Style own = style_named(scratch.write("pink.toml", R"(
        base = "british"
        streets = { kerb_lines = "none", dash = 1 }
        [[building]]
        kinds = ["house"]
        walls = ["#FFc0cb"]
        roofs = ["pyramidal"]
        pitch = 45)"));
    CHECK(own.name == "pink");
    CHECK_FALSE(own.streets.kerb_lines);
    CHECK(own.streets.dash == 1);
    CHECK(own.paints.buses == style_named("british").paints.buses);

    const CityPlan house = building_in_style("building=house", scratch.path("pink.toml"));
    CHECK(only_solid_of(house).colour == Colour::hex(0xffc0cb));
    CHECK(only_solid_of(house).roof.shape == RoofShape::pyramidal);
    CHECK(only_solid_of(house).roof.height == doctest::Approx(5).epsilon(0.01));
    CHECK(only_solid_of(building_in_style("building=church", scratch.path("pink.toml"))).colour ==
          only_solid_of(building_in_style("building=church")).colour);
}

TEST_CASE("a mistake in a style is refused with its key and its line") {
    const Scratch scratch;
    for (const auto& [text, words] :
         {std::pair{"\n[land]\ngrass = 'green'", "#rrggbb"},
          {"\n[land]\ngrass = '#-12345'", "#rrggbb"},
          {"\n[land]\ntrees = []", "trees"},
          {"\n[signs]\nlamps = 'arm'", "lamps"},
          {"\n\nbase = 'martian'", "nordic"},
          {"[[building]]\nkinds = ['house']\nroofs = ['thatched']", "gabled"},
          {"[[building]]\nkinds = ['house']\nbay = 0", "bay"}}) {
        const std::string path = scratch.write("a.toml", text);
        const std::string refusal = refusal_of<InputError>([&] { style_named(path); });
        CHECK_MESSAGE(mentions(refusal, words), refusal);
        CHECK_MESSAGE(mentions(refusal, "line 3"), refusal);
    }
    CHECK(mentions(refusal_of<InputError>([] { style_named("britsh"); }), "british"));
}

TEST_CASE("a roof stands above a building's levels but within its height") {
    const Solid by_levels = only_solid_of(
        building_in_style("building=house building:levels=2 roof:levels=1 roof:shape=gabled"));
    CHECK(by_levels.roof.shape == RoofShape::gabled);
    CHECK(by_levels.top == doctest::Approx(6.4));
    CHECK(by_levels.roof.height == doctest::Approx(3.2));
    CHECK(std::abs(std::sin(by_levels.roof.facing)) == doctest::Approx(1));

    const Solid by_height = only_solid_of(building_in_style(
        "building=yes height=12 roof:height=4 roof:shape=gabled roof:orientation=across"));
    CHECK(by_height.top == doctest::Approx(8));
    CHECK(by_height.roof.height == doctest::Approx(4));
    CHECK(std::abs(std::cos(by_height.roof.facing)) == doctest::Approx(1));
}

TEST_CASE("what a map says of a building has the last word over any style") {
    for (const std::string& style : built_in_styles()) {
        const CityPlan plan = building_in_style(
            "building=yes height=15 building:colour=#123456 building:material=brick "
            "roof:shape=dome roof:colour=#654321",
            style);
        const Solid& solid = only_solid_of(plan);
        CHECK(solid.colour == Colour::hex(0x123456));
        CHECK(solid.roof.colour == Colour::hex(0x654321));
        CHECK(solid.roof.shape == RoofShape::dome);
        CHECK(solid.top + solid.roof.height == doctest::Approx(15));
        CHECK(plan.style.designs.at(solid.design.value()).masonry == Masonry::brick);
    }
}

TEST_CASE("a building is of the kind that its tags say") {
    using enum BuildingKind;
    for (const auto& [tags, kind] :
         {std::pair{"building=detached", house},
          {"building=cathedral", church},
          {"building=yes height=75 man_made=campanile", church},
          {"building=yes amenity=place_of_worship religion=buddhist", temple},
          {"building=yes amenity=school", school},
          {"building=train_station", station},
          {"building=garages", shed},
          {"building=office", office}})
        CHECK(building_in_style(tags).buildings.at(0).kind == kind);
    const CityPlan plan = building_in_style("building=cathedral");
    CHECK(plan.style.designs.at(only_solid_of(plan).design.value()).windows == Windows::arched);
    CHECK(only_solid_of(plan).roof.rooftop == Rooftop::steeple);
}

TEST_CASE("a baked city keeps its style unless another is asked for") {
    const Scratch scratch;
    const std::string path = scratch.path("a.city");
    const std::string_view tags = "building=yes height=14";
    write_city_file(building_in_style(tags, "nordic"), path);
    CHECK(encode(load_in_style(path, {}, "auto")) == encode(building_in_style(tags, "nordic")));
    CHECK(encode(load_in_style(path, {}, "british")) == encode(building_in_style(tags)));
}

}  // namespace
}  // namespace malecon
