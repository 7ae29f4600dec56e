// Extra tests, on real maps and with an independent judge, both from the folder MALECON_SHARED.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "city/region.hpp"
#include "judge.hpp"
#include "render/models/models.hpp"
#include "support/pictures.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

std::string map_of(std::string_view city) {
    return fmt::format("'{}/maps/cities/{}.osm.pbf'", MALECON_SHARED, city);
}

TEST_CASE("real cities have their known size and driving side") {
    struct Known {
        const char* city;
        double road_km;  // private roads included, which are not imported
        double buildings;
        const char* side;
    };
    for (const Known& known : {Known{"manhattan", 191, 8085, "right"},
                               {"london", 64, 2155, "left"},
                               {"porto", 187, 11404, "right"},
                               {"monaco", 68, 1285, "right"},
                               {"chiang-mai", 142, 2056, "left"},
                               {"bad-hersfeld", 314, 11280, "right"},
                               {"heidelberg", 13, 1371, "right"}}) {
        INFO(std::string(known.city));
        const Outcome outcome = malecon("info --json " + map_of(known.city));
        CHECK(outcome.number("road_km") == doctest::Approx(known.road_km).epsilon(0.1));
        CHECK(outcome.number("buildings") == doctest::Approx(known.buildings).epsilon(0.02));
        CHECK(outcome.text("driving_side") == known.side);
    }
}

TEST_CASE("files as people save them give their known results") {
    const auto info_of = [](const char* file) {
        return malecon(fmt::format("info --json '{}/maps/awkward/{}'", MALECON_SHARED, file));
    };
    const Outcome exported = info_of("osm-org-export-lower-east-side.osm");
    const Outcome with_geometry = info_of("derived-out-geom-lower-east-side.osm");
    CHECK(exported.number("buildings") == 115);
    CHECK(with_geometry.number("buildings") == 115);
    CHECK(with_geometry.number("road_km") ==
          doctest::Approx(exported.number("road_km")).epsilon(0.001));
    CHECK(info_of("josm-negative-ids.osm").number("buildings") == 51);
    CHECK(info_of("osmosis-west-oakland.osm.bz2").number("buildings") == 23);
    CHECK(info_of("overpass-ways-before-nodes-tolmin.osm").number("road_km") > 20);
    CHECK(info_of("overpass-roads-only-shibuya.osm").text("driving_side") == "left");
    CHECK(mentions(info_of("courtyard-no-roads-barcelona.osm").err, "no drivable road"));
}

TEST_CASE("SUMO networks have their known buildings and sides and can be driven") {
    for (const auto& [file, buildings, side] : {std::tuple{"erlangen.net.xml", 743, "right"},
                                                {"bologna.net.xml", 0, "right"},
                                                {"chiang-mai.net.xml.gz", 2041, "left"}}) {
        const std::string path = fmt::format("'{}/maps/sumo/{}'", MALECON_SHARED, file);
        const Outcome outcome = malecon("info --json " + path);
        CHECK(outcome.number("buildings") == doctest::Approx(buildings).epsilon(0.02));
        CHECK(outcome.text("driving_side") == side);
        CHECK(malecon("run --json --seconds 20 " + path).number("mean_drawn") > 1);
    }
}

TEST_CASE("an independent judge sees no car pop or go missing in London") {
    const Scratch scratch;
    REQUIRE(malecon(fmt::format("export {} -o {}", map_of("london"), scratch.path("city.obj")))
                .status == 0);
    for (const std::string algorithm : {"basic", "tbv", "tbv+relocation"}) {
        REQUIRE(
            malecon(
                fmt::format(
                    "run {} --drivers thesis --tour spin --seconds 30 --algorithm {} --trace {}",
                    map_of("london"), algorithm, scratch.path(algorithm)))
                .status == 0);
        const Outcome verdict = shell(fmt::format(
            "'{}/sightlines/sightlines' {} {} {}", MALECON_SHARED, scratch.path("city.obj"),
            scratch.path(algorithm), algorithm == "tbv" ? "--truth " + scratch.path("basic") : ""));
        CHECK_MESSAGE(verdict.status == 0, verdict.err);
    }
}

TEST_CASE("all ways of culling give one picture of Manhattan") {
    CHECK(worst_difference_by_culling(MALECON_SHARED "/maps/cities/manhattan.osm.pbf") <= 0.0002);
}

TEST_CASE("all ways of culling give one picture of Monaco and its tunnels") {
    CHECK(worst_difference_by_culling(MALECON_SHARED "/maps/cities/monaco.osm.pbf") <= 0.0002);
}

TEST_CASE("an independent judge sees no car pop or touch or snap in Monaco's mirrors") {
    check_with_the_judge(map_of("monaco"), "", {"overlapping", "snapped", "through_walls"});
}

TEST_CASE("another maker's models are drawn with their texture") {
    const Scratch scratch;
    const auto shoot = [&](const std::string& name, const std::string& options) {
        return malecon(fmt::format("shot grid:2 --autopilot --size 320x180 --seconds 0 {} -o {}",
                                   options, scratch.path(name)));
    };
    shoot("own.png", "");
    REQUIRE(shoot("theirs.png", "--models '" MALECON_SHARED "/models/kenney'").status == 0);
    CHECK(
        Image::read(scratch.path("theirs.png")).share_unlike(Image::read(scratch.path("own.png"))) >
        0.02);

    std::filesystem::create_directory(scratch.path("bare"));
    for (const char* file : {"sedan.obj", "sedan.mtl"})
        std::filesystem::copy(std::filesystem::path(MALECON_SHARED "/models/kenney") / file,
                              scratch.path("bare"));
    CHECK(mentions(shoot("none.png", "--models " + scratch.path("bare")).err,
                   "colormap.png cannot be read"));
}

TEST_CASE("another maker's rigged man walks and their bus is turned to the front") {
    const Models own = load_models({});
    const Models theirs = load_models(MALECON_SHARED "/models/quaternius");
    const PersonMesh& man = theirs.people.front();
    CHECK(man.levels[1] > 3000);
    CHECK(man.levels[3] - man.levels[2] < 400);
    CHECK(man.cycles[1] == doctest::Approx(1.6).epsilon(0.3));
    CHECK(man.cycles[2] > man.cycles[1]);

    CHECK(theirs.vehicles.front()[0].counts == own.vehicles.front()[0].counts);
    CHECK(theirs.vehicles.back()[0].counts != own.vehicles.back()[0].counts);
    Rect hubs;  // its front wheels are nearer to its end than its back ones
    for (const VehicleVertex& vertex : theirs.vehicles.back()[0].vertices)
        if (vertex.hub.w > 0) hubs.add(glm::vec2(vertex.hub));
    CHECK(hubs.size().x > 4);
    CHECK(hubs.centre().x > 0);
}

TEST_CASE("polygons that defeat GEOS's triangulation are still covered") {
    std::istringstream lines(read_file(MALECON_SHARED "/maps/hard-polygons.wkt"));
    int count = 0;
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("POLYGON")) continue;
        Polygon polygon;
        std::istringstream rings(line.substr(line.find('(')));
        for (std::string text; std::getline(rings, text, ')') && mentions(text, "(");) {
            std::ranges::replace_if(
                text, [](char letter) { return letter == '(' || letter == ','; }, ' ');
            std::istringstream numbers(text);
            Ring& ring = polygon.rings.emplace_back();
            for (glm::vec2 point; numbers >> point.x >> point.y;) ring.push_back(point);
            ring.pop_back();
        }
        const Region region(polygon);
        const std::vector<glm::vec2> corners = region.triangles();
        float area = 0;
        for (std::size_t i = 0; i < corners.size(); i += 3)
            area += signed_area(std::span(corners).subspan(i, 3));
        CHECK(area == doctest::Approx(region.area()).epsilon(0.001));
        ++count;
    }
    CHECK(count == 3);
}

}  // namespace
}  // namespace malecon
