#include <doctest/doctest.h>
#include <fmt/format.h>

#include "base/csv.hpp"
#include "bench/charts.hpp"
#include "bench/verdicts.hpp"
#include "city/city.hpp"
#include "desktop/comparison.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

TEST_CASE("text stays text in tables and charts") {
    const std::array<Field, 5> fields{"=1+1", "a,\"b\"", -2.5, {}, "Peña"};
    CHECK(csv_line(fields) == "'=1+1,\"a,\"\"b\"\"\",-2.5,,Peña\n");
    CHECK(mentions(BarChart{"<b> & co", {"ms"}, {{"one", 0, {{1, 1, 2}}}}}.svg(""),
                   "&lt;b&gt; &amp; co"));
}

TEST_CASE("the verdicts on the thesis follow the measurements either way") {
    const std::string gaining =
        verdict_on_lead(std::array<Lead, 4>{{{10, 0.5}, {40, 1.1}, {160, 0.9}, {640, 3}}});
    CHECK(mentions(gaining, "ahead from 640 cars up"));
    CHECK(mentions(gaining, "grows with the fleet: from 0.5 to 3"));
    const std::string losing = verdict_on_lead(std::array<Lead, 2>{{{10, 2}, {40, 0.8}}});
    CHECK(mentions(losing, "not ahead even with 40 cars"));
    CHECK(mentions(losing, "does not grow"));

    CHECK(mentions(verdict_on_few({100, 5, 10}, {20, 4.8, 10}, 0.9), "claim holds"));
    CHECK(mentions(verdict_on_few({100, 5, 10}, {20, 2, 5000}, 0.9),
                   "not reached.\nTheir ticks take 30%"));
    CHECK(mentions(verdict_on_few({100, 0, 10}, {20, 2, 10}, 0.9), "no verdict"));
}

TEST_CASE("the thesis benchmark writes its three results") {
    const Scratch scratch;
    const Outcome outcome =
        malecon("bench thesis --cars 400 --warmup 1 --seconds 2 -o " + scratch.path("new/folder"));
    // Its conclusion is of what it measured: the cars in sight are the fourth column.
    const auto in_sight = [table =
                               read_file(scratch.path("new/folder/table-1.csv"))](const char* row) {
        std::size_t at = table.find(row);
        for (int column = 0; column < 3; ++column) at = table.find(',', at) + 1;
        return std::stod(table.substr(at));
    };
    CHECK(
        mentions(outcome.out, fmt::format("the 20 show {:.0f}% of what the 100 do",
                                          100 * in_sight("\nrelocation,") / in_sight("\nbasic,"))));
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
    REQUIRE(malecon("bench culling grid:3 --theme light --size 64x36 --cars 100 --warmup 0 "
                    "--seconds 0.2 -o " +
                    scratch.path(""))
                .status == 0);
    CHECK(std::ranges::count(read_file(scratch.path("culling.csv")), '\n') == 8);
    const std::string chart = read_file(scratch.path("culling.svg"));
    CHECK(mentions(chart, "Objects tested"));
    CHECK(mentions(chart, R"(rx="3" fill="#ffffff")"));
    CHECK(std::ranges::count(read_file(scratch.path("homes.csv")), '\n') == 4);
}

TEST_CASE("the endurance benchmark drives on and has a row for each part") {
    const Scratch scratch;
    REQUIRE(malecon("bench endurance grid:3 --seconds 40 -o " + scratch.path("")).status == 0);
    CHECK(std::ranges::count(read_file(scratch.path("endurance.csv")), '\n') == 9);
}

TEST_CASE("the editor's benchmark moves five buildings and leaves a town that verifies") {
    const Scratch scratch;
    REQUIRE(malecon("bench editor grid:2 --size 800x500 -o " + scratch.path("")).status == 0);
    CHECK(std::ranges::count(read_file(scratch.path("editor.csv")), '\n') == 6);
    CHECK(mentions(read_file(scratch.path("edited.town")), "[[changed_building]]"));
    CHECK(malecon("verify --seconds 5 " + scratch.path("edited.town")).status == 0);
}

TEST_CASE("a comparison takes the same road under each algorithm") {
    const Stage stage("grid:8");
    Comparison comparison(Session(stage, {.settings = {.cars = 200}}), Comparison::Of::algorithms,
                          4);
    std::vector<glm::vec3> ends;
    while (!comparison.is_over()) {
        for (int i = 0; i < ticks_per_second; ++i) comparison.drive().tick({});
        ends.push_back(comparison.drive().session().driver().car.pose.position);
        comparison.record(0.02);
    }
    CHECK(ends == std::vector(4, ends.front()));
    CHECK(glm::distance(ends.front(), stage.city().start.position) < 20);
    CHECK(comparison.scores()[0].awake == 200);
    CHECK(comparison.scores()[1].awake < 190);
    CHECK(comparison.scores()[3].fps == doctest::Approx(50));
}

TEST_CASE("a comparison also goes through the culling methods") {
    Comparison comparison(Session(Stage("grid:8"), {}), Comparison::Of::culling, 0.7);
    while (!comparison.is_over()) {
        comparison.drive().tick({});
        comparison.record(0.02);
    }
    std::map<std::string, double> drawn;
    for (std::size_t i = 0; i < comparison.scores().size(); ++i)
        drawn[comparison.entrants()[i].title] = comparison.scores()[i].objects_drawn;
    CHECK(drawn.size() == 7);
    CHECK(drawn["pvs"] < drawn["frustum"]);
    CHECK(drawn["frustum"] < drawn["none"]);
}

TEST_CASE("the engine's benchmark runs a baseline in turn and counts what is in sight") {
    const Scratch scratch;
    const std::string command = "bench engine grid:2 --cars 100 --warmup 0 --seconds 0.2 -o " +
                                scratch.path("") + " --baseline ";
    REQUIRE(malecon(command + MALECON_PROGRAM).status == 0);
    const std::string waits = read_file(scratch.path("waits.csv"));
    CHECK(std::ranges::count(waits, '\n') == 11);
    // The same build hides the same, so the ratio of that row is 1.
    const std::size_t row = waits.find("buildings hidden");
    CHECK(mentions(waits.substr(row, waits.find('\n', row) - row), ",1,"));
    for (const char* name : {"hiding.csv", "relocation.csv"})
        CHECK(mentions(read_file(scratch.path(name)), "\ngrid:2,"));
    CHECK(mentions(malecon(command + "no-such-program").err, "no-such-program is not there"));
}

}  // namespace
}  // namespace malecon
