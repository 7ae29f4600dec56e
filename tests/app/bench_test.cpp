#include <doctest/doctest.h>
#include <fmt/core.h>

#include "bench/charts.hpp"
#include "cli/csv.hpp"
#include "comparison.hpp"
#include "program.hpp"
#include "scratch.hpp"

namespace malecon {
namespace {

TEST_CASE("text stays text in tables and charts") {
    const std::array<Field, 5> fields{"=1+1", "a,\"b\"", -2.5, {}, "Peña"};
    CHECK(csv_line(fields) == "'=1+1,\"a,\"\"b\"\"\",-2.5,,Peña\n");
    CHECK(mentions(BarChart{"<b> & co", {"ms"}, {{"one", 0, {{1, 1, 2}}}}}.svg(""),
                   "&lt;b&gt; &amp; co"));
}

TEST_CASE("the thesis benchmark writes its three results") {
    const Scratch scratch;
    const Outcome outcome =
        malecon("bench thesis --cars 400 --warmup 1 --seconds 2 -o " + scratch.path("new/folder"));
    CHECK(mentions(outcome.out, "4.9"));
    for (const std::string name : {"figure-17", "table-1", "figure-18"}) {
        CHECK(std::ranges::count(read_file(scratch.path("new/folder/" + name + ".csv")), '\n') ==
              3);
        CHECK(mentions(read_file(scratch.path("new/folder/" + name + ".svg")), "A.Básico"));
    }
    CHECK(malecon("bench thesis -o " + scratch.write("file", "")).status == 1);
    CHECK(malecon("bench speed -o " + scratch.path("")).status == 2);
}

TEST_CASE(
    "the scale benchmark tries each algorithm with each kind of driver and does without SUMO") {
    const Scratch scratch;
    const Outcome outcome =
        shell(fmt::format("PATH=/nowhere '{}' bench scale --cars 1000 --warmup 1 --seconds 1 -o {}",
                          MALECON_PROGRAM, scratch.path("")));
    CHECK(mentions(outcome.out, "SUMO is not installed"));
    CHECK(std::ranges::count(read_file(scratch.path("scale.csv")), '\n') == 9);
}

TEST_CASE("the culling benchmark tries every method and every home") {
    const Scratch scratch;
    REQUIRE(malecon("bench culling grid:3 --size 64x36 --cars 100 --warmup 0 --seconds 0.2 -o " +
                    scratch.path(""))
                .status == 0);
    CHECK(std::ranges::count(read_file(scratch.path("culling.csv")), '\n') == 8);
    CHECK(std::ranges::count(read_file(scratch.path("homes.csv")), '\n') == 4);
}

TEST_CASE("the endurance benchmark drives on and has a row for each part") {
    const Scratch scratch;
    REQUIRE(malecon("bench endurance grid:3 --seconds 40 -o " + scratch.path("")).status == 0);
    CHECK(std::ranges::count(read_file(scratch.path("endurance.csv")), '\n') == 9);
}

TEST_CASE("a comparison takes the same road under each algorithm") {
    const City city = build_city(built_in_city("grid:8").value());
    Options options;
    options.cars = 200;
    const Drive drive(city, options);
    Comparison comparison(drive, options, 1);
    std::vector<glm::vec3> ends;
    while (!comparison.is_over()) {
        for (int i = 0; i < ticks_per_second; ++i) comparison.drive().tick({});
        ends.push_back(comparison.drive().pose().position);
        comparison.record(0.02);
    }
    CHECK(ends == std::vector(4, ends.front()));
    CHECK(glm::distance(ends.front(), city.start.position) < 20);
    CHECK(comparison.scores()[0].awake == 200);
    CHECK(comparison.scores()[1].awake < 190);
    CHECK(comparison.scores()[3].fps == doctest::Approx(50));
}

}  // namespace
}  // namespace malecon
