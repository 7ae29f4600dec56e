// Extra tests: what users made with each release, from the folder MALECON_SHARED, still works.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/session/session.hpp>

#include "city/city.hpp"
#include "desktop/preferences.hpp"
#include "support/logs.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

constexpr const char* heidelberg = MALECON_SHARED "/maps/cities/heidelberg.osm.pbf";

std::string released(const std::string& name) { return MALECON_SHARED "/released/70f4e29/" + name; }

std::vector<std::string> released_driving(const std::string& name) {
    return driving_in(shell(fmt::format("gzip -dc '{}.csv.gz'", released(name))).out);
}

glm::vec2 place_in(const std::string& row) {
    const std::size_t x = row.find(',') + 1;
    return {std::stof(row.substr(x)), std::stof(row.substr(row.find(',', x) + 1))};
}

TEST_CASE("a released city opens with its roads and buildings and can be driven") {
    const Stage stage(released("heidelberg.city"));
    CHECK(stage.city().network.plan().roads.size() == 197);
    CHECK(stage.city().buildings.size() == 1371);
    // Release 0.1 left one of its dead ends without a turning place, so its cells no longer fit.
    CHECK_FALSE(load_plan(released("heidelberg.city")).baked.chunks.empty());
    CHECK(stage.city().baked.chunks.empty());
    CHECK(mentions(stage.warnings().back(), "baked anew"));
    Session session(stage, stage.options({.autopilot = true, .measures = true}));
    while (session.frame().tick < to_ticks(10)) session.tick();
    CHECK(session.summary().metres > 20);
    CHECK(session.figures().mean_drawn > 0);
}

TEST_CASE("released drives replay with the driver's place and speed and controls") {
    const Scratch scratch;
    for (const std::string name : {"blind-side-street", "heidelberg"}) {
        const Outcome outcome = malecon(fmt::format(
            "replay '{}.drive' --headless --log {} {}", released(name), scratch.path("log"),
            name == "heidelberg" ? fmt::format("--city '{}'", heidelberg) : ""));
        REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
        CHECK(released_driving(name).size() > 1000);
        CHECK(driving_in(read_file(scratch.path("log"))) == released_driving(name));
    }
}

TEST_CASE("released scenarios start and end at the same places") {
    const Scratch scratch;
    for (const std::string name : {"blind-side-street", "heidelberg"}) {
        const Outcome outcome = malecon(fmt::format("play '{}.toml' --headless --json --log {}",
                                                    released(name), scratch.path("log")));
        CHECK(mentions(outcome.out, "\"arrived\": true"));
        const std::vector<std::string> now = driving_in(read_file(scratch.path("log")));
        const std::vector<std::string> then = released_driving(name);
        CHECK(glm::distance(place_in(now.at(1)), place_in(then.at(1))) < 0.1f);
        CHECK(glm::distance(place_in(now.back()), place_in(then.back())) < 1);
    }
}

TEST_CASE("released settings load with every value and are saved with every value") {
    const Scratch scratch;
    const Preferences meant{Language::spanish,
                            Quality::low,
                            9.5f,
                            0.25f,
                            true,
                            true,
                            true,
                            false,
                            {{"030000006d0400004fc2000011010000",
                              {{0, 0, -32768}, {2, 32767, -32768}, {3, 32767, -32768}}}}};
    const std::string path = scratch.write("settings.toml", read_file(released("settings.toml")));
    CHECK(read_preferences(path) == meant);
    write_preferences(meant, path);
    CHECK(read_preferences(path) == meant);
}

}  // namespace
}  // namespace malecon
