#include <doctest/doctest.h>
#include <fmt/format.h>

#include <map>
#include <sstream>

#include "support/program.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

using Row = std::map<std::string, std::string>;

/// Of a CSV file that has no quotes.
std::vector<Row> rows_in(const std::string& path) {
    std::istringstream lines(read_file(path));
    std::vector<std::string> names;
    std::vector<Row> rows;
    for (std::string line; std::getline(lines, line);) {
        std::vector<std::string> cells;
        std::istringstream parts(line + ',');
        for (std::string cell; std::getline(parts, cell, ',');) cells.push_back(cell);
        if (names.empty()) {
            names = cells;
            continue;
        }
        REQUIRE(cells.size() == names.size());
        Row& row = rows.emplace_back();
        for (std::size_t i = 0; i < names.size(); ++i) row[names[i]] = cells[i];
    }
    return rows;
}

void must_run(const std::string& arguments) {
    const Outcome outcome = malecon(arguments);
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
}

TEST_CASE("the report of the manual's study recovers the reaction times of four drivers") {
    const Scratch scratch;
    const std::map<std::string, double> reactions{
        {"P1", 0.6}, {"P2", 0.9}, {"=1+1", 1.2}, {"<b>", 1.5}};
    for (const auto& [code, seconds] : reactions)
        must_run(
            fmt::format("study '{}/assets/studies/early-or-late.toml' -o {} --headless "
                        "--participant '{}' --reaction {}",
                        MALECON_SOURCE, scratch.path("data"), code, seconds));
    must_run(fmt::format("report {} -o {}", scratch.path("data"), scratch.path("report")));

    const std::vector<Row> rows = rows_in(scratch.path("report/results.csv"));
    CHECK(rows.size() == 12);
    std::map<std::string, int> firsts;
    for (const Row& row : rows) {
        CHECK(row.at("complete") == "TRUE");
        if (row.at("practice") == "TRUE") continue;
        // A spreadsheet would work out a formula that had no apostrophe.
        const std::string code = row.at("participant");
        CHECK(code != "=1+1");
        const double reaction = reactions.at(code == "'=1+1" ? "=1+1" : code);
        CHECK(std::abs(std::stod(row.at("hazard_brake_s")) - reaction) <= 2 / 60.0);
        CHECK(std::abs(std::stod(row.at("hazard_arrival_s")) -
                       (row.at("set_warning") == "early" ? 3.5 : 2.2)) <= 0.1);
        CHECK(row.at("hazard_hidden_by") == "vehicle");
        if (row.at("position") == "1") ++firsts[row.at("trial")];
    }
    CHECK(firsts == std::map<std::string, int>{{"early", 2}, {"late", 2}});
    CHECK(rows_in(scratch.path("report/hazards.csv")).size() == 8);

    const std::string page = read_file(scratch.path("report/index.html"));
    CHECK(mentions(page, "&#60;b&#62;"));
    CHECK(mentions(page, "<svg"));
    for (const char* unwanted : {"<b>", "<script", "src=", "href=\"http"})
        CHECK_FALSE(mentions(page, unwanted));
}

TEST_CASE("a study that is killed in a real window in the middle of a trial goes on") {
    const Scratch scratch;
    scratch.write("short.toml", "city = 'grid:1'\ntime_limit = 4\nsettings.cars = 0");
    const std::string study = scratch.write("study.toml", R"(order = "fixed"
trial = [{ name = "a", scenario = "short.toml" }, { name = "b", scenario = "short.toml" }]
question = [{ name = "ease", text = "How easy?", scale = 5 }])");
    const Outcome outcome = on_a_display(fmt::format("'{}/tests/app/sit_a_study.sh' '{}' {}",
                                                     MALECON_SOURCE, MALECON_PROGRAM, study));
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    must_run(fmt::format("report {} -o {}", scratch.path("data"), scratch.path("report")));

    std::vector<std::string> drives;
    for (const Row& row : rows_in(scratch.path("report/results.csv"))) {
        drives.push_back(fmt::format("{} {} {} {} {}", row.at("participant"), row.at("trial"),
                                     row.at("attempt"), row.at("complete"), row.at("rating_ease")));
        CHECK(std::stod(row.at("top_speed_km_h")) > 1);
    }
    CHECK(drives == std::vector<std::string>{"p7 a 1 TRUE 4", "p7 b 1 FALSE ", "p7 b 2 TRUE 2"});
}

TEST_CASE("a recording becomes a film of its length") {
    const Scratch scratch;
    must_run("run grid:1 --autopilot --seconds 3 --record " + scratch.path("a.drive"));
    must_run(fmt::format("video {} -o {} --from 1 --fps 10 --size 321x180", scratch.path("a.drive"),
                         scratch.path("a.mp4")));
    CHECK(shell("ffprobe -v error -show_entries stream=codec_name,height,nb_frames -of csv=p=0 " +
                scratch.path("a.mp4"))
              .out == "h264,180,21\n");
}

}  // namespace
}  // namespace malecon
