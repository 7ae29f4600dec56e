// Elevation files, coasts, and waters that a map's edge cuts.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/engine/error.hpp>
#include <malecon/import/load.hpp>

#include "support/osm_sketch.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

constexpr const char* in_degrees =
    R"(GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]])";

float plane_at(glm::dvec2 degrees) {
    return static_cast<float>(300 + 6000 * degrees.x + 3000 * degrees.y);
}

/// Square, with its south-west corner at `corner`, and a void in the middle.
std::string write_grid(const Scratch& scratch, const std::string& name, glm::dvec2 corner,
                       int size) {
    constexpr double spacing = 0.0005;  // degrees
    std::string text = fmt::format(
        "ncols {0}\nnrows {0}\nxllcorner {1}\nyllcorner {2}\ncellsize {3}\nNODATA_value -9999\n",
        size, corner.x, corner.y, spacing);
    for (int row = size; row-- > 0; text += '\n')
        for (int column = 0; column < size; ++column) {
            const bool is_void =
                std::max(std::abs(row - size / 2), std::abs(column - size / 2)) < 2;
            text += fmt::format(
                "{} ",
                is_void ? -9999 : plane_at(corner + (glm::dvec2(column, row) + 0.5) * spacing));
        }
    scratch.write(name + ".prj", in_degrees);
    return scratch.write(name + ".asc", text);
}

CityPlan ring_on(const std::vector<std::filesystem::path>& files) {
    OsmSketch map;
    map.ring(400);
    CityPlan plan = map.plan();
    add_terrain(plan, files);
    return plan;
}

float worst_miss_in(const CityPlan& plan) {
    float worst = 0;
    for (const Road& road : plan.roads.roads)
        for (const glm::vec2 point : road.centre)
            worst = std::max(worst, std::abs(height_in(plan.ground, point) -
                                             plane_at(to_degrees(*plan.georeference, point))));
    return worst;
}

TEST_CASE("an ESRI grid gives its heights and its voids are filled") {
    const Scratch scratch;
    const CityPlan plan = ring_on({write_grid(scratch, "all", {-0.02, -0.02}, 80)});
    CHECK(worst_miss_in(plan) < 2);
    CHECK_FALSE(is_warned_of(plan.warnings, "elevation"));
}

TEST_CASE("an SRTM tile is placed by its name") {
    const Scratch scratch;
    std::string tile;
    for (int i = 0; i < 1201 * 1201; ++i) tile += {'\x01', '\x2c'};
    CHECK(height_in(ring_on({scratch.write("N00E000.hgt", tile)}).ground, {}) == 300);
    CHECK(mentions(refusal_of<InputError>([&] { ring_on({scratch.write("hills.hgt", tile)}); }),
                   "N43E007.hgt"));
}

TEST_CASE("a file that covers part of the map warns and a second one completes it") {
    const Scratch scratch;
    OsmSketch map;
    map.ring(400);
    map.way({{200, 0}, {200, 200}, {200, 400}}, "highway=residential");
    map.way({{0, 200}, {200, 200}, {400, 200}}, "highway=residential");
    const std::filesystem::path west = write_grid(scratch, "west", {-0.039, -0.03}, 80);
    CityPlan half = map.plan();
    add_terrain(half, {&west, 1});
    CHECK(is_warned_of(half.warnings, "only part of the map"));
    const HeightField& near = half.ground.front();
    for (int x = 1; x < near.size.x; ++x)
        REQUIRE(std::abs(near[{x, near.size.y / 2}] - near[{x - 1, near.size.y / 2}]) < 3);

    CityPlan whole = map.plan();
    add_terrain(whole, std::vector<std::filesystem::path>{
                           west, write_grid(scratch, "east", {0.001, -0.03}, 80)});
    CHECK_FALSE(is_warned_of(whole.warnings, "only part of the map"));
    CHECK(worst_miss_in(whole) < 2);
}

TEST_CASE("an elevation file that cannot be used is refused with the cause") {
    const Scratch scratch;
    const auto refusal = [](const std::string& file) {
        return refusal_of<InputError>([&] { ring_on({file}); });
    };
    const std::string elsewhere = write_grid(scratch, "far", {7.25, 1.5}, 20);
    for (const char* words : {"7.250 to 7.260", "0.000 to 0.004", "N00E000"})
        CHECK_MESSAGE(mentions(refusal(elsewhere), words), refusal(elsewhere));
    CHECK(mentions(refusal(scratch.write("bare.asc", read_file(elsewhere))), ".prj"));
    CHECK(mentions(refusal(scratch.write("page.tif", "<html>Not found</html>")),
                   "not an elevation file"));
    CHECK(mentions(refusal(scratch.path("absent.tif")), "cannot be opened"));
    const std::string whole = write_grid(scratch, "cut", {-0.02, -0.02}, 80);
    CHECK(mentions(refusal(scratch.write("cut.asc", read_file(whole).substr(0, 9000))), "cut off"));
    CHECK(mentions(refusal_of<InputError>([&] { load_plan("grid:1", {.terrain = {elsewhere}}); }),
                   "no latitudes"));
}

/// What covers a place, which is given from the south-west corner of the map's ring.
std::optional<Cover> cover_near_ring(const City& city, glm::vec2 place) {
    place += city.road_index.rect(0).centre() - 200.0f;
    for (const Area& area : city.areas)
        if (contains(area.shape, place)) return area.cover;
    return std::nullopt;
}

TEST_CASE("the sea lies to the right of a coastline out to the horizon and round its islands") {
    OsmSketch map;
    map.ring(400);
    map.way({{-200, -50}, {200, -60}}, "natural=coastline");
    map.way({{200, -60}, {600, -50}}, "natural=coastline");
    map.way({{100, -300}, {200, -300}, {200, -200}, {100, -200}, {100, -300}}, "natural=coastline");
    const City city = map.city();
    for (const glm::vec2 wet : {glm::vec2(200, -80), {-9000, -100}, {200, -18'000}})
        CHECK(cover_near_ring(city, wet) == Cover::sea);
    for (const glm::vec2 dry : {glm::vec2(200, -30), {150, -250}, {9000, 0}})
        CHECK_FALSE(cover_near_ring(city, dry));
}

TEST_CASE("a river that the map cuts is closed along its edge") {
    OsmSketch map;
    map.ring(400);
    const int north = map.way({{-200, -40}, {200, -45}, {600, -40}}, "");
    const int south = map.way({{-200, -140}, {200, -145}, {600, -140}}, "");
    std::string xml = map.xml();
    xml.insert(
        xml.rfind("</osm>"),
        fmt::format(
            R"(<relation id="9"><member type="way" ref="{}"/><member type="way" ref="901"/><member type="way" ref="{}"/>)"
            R"(<tag k="type" v="multipolygon"/><tag k="natural" v="water"/></relation>)",
            north, south));
    const CityPlan plan = import_osm(Scratch().write("river.osm", xml));
    REQUIRE(plan.areas.size() == 1);
    CHECK(area_of(plan.areas.front().shape) == doctest::Approx(800 * 100).epsilon(0.02));
}

TEST_CASE("woods and fields and sand and rock cover the land as the map says") {
    for (const auto& [tags, cover] : {std::pair{"landuse=forest", Cover::wood},
                                      {"landuse=farmland", Cover::field},
                                      {"natural=beach", Cover::sand},
                                      {"natural=bare_rock", Cover::rock}}) {
        OsmSketch map;
        map.ring(400);
        map.way({{50, 50}, {150, 50}, {150, 150}, {50, 50}}, tags);
        CHECK(map.plan().areas.at(0).cover == cover);
    }
}

}  // namespace
}  // namespace malecon
