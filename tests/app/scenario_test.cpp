#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/engine/error.hpp>
#include <malecon/session/session.hpp>

#include "session/stage_parts.hpp"
#include "support/osm_sketch.hpp"
#include "support/program.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

std::string shipped(const char* name) {
    return fmt::format("{}/assets/scenarios/{}.toml", MALECON_SOURCE, name);
}

Outcome play(const char* name, const std::string& options = "") {
    const Outcome outcome =
        malecon(fmt::format("play '{}' --headless --json {}", shipped(name), options));
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    CHECK(outcome.number("summary/collisions") == 0);
    return outcome;
}

TEST_CASE("the autopilot brakes for the car out of the side street") {
    const Scratch scratch;
    const Outcome outcome = play("blind-side-street", "--log " + scratch.path("log.csv"));
    CHECK(mentions(outcome.out, "\"arrived\": true"));
    CHECK(outcome.number("summary/hazards/0/reaction_time_s") > 0.2);
    CHECK(outcome.number("summary/hazards/0/reaction_time_s") < 3);

    const std::string log = read_file(scratch.path("log.csv"));
    CHECK(log.starts_with("time_s,x_m,y_m,"));
    CHECK(std::ranges::count(log, '\n') == outcome.number("ticks") + 1);
    const std::size_t line = log.rfind('\n', log.find("Lealtad,hazard_seen,"));
    CHECK(std::stod(log.substr(line)) ==
          doctest::Approx(outcome.number("summary/hazards/0/seen_s")));
}

TEST_CASE("a driver who does not brake hits the car out of the side street") {
    const Stage stage(shipped("blind-side-street"));
    const Scenery scenery(stage.city(), {{50, 0}, {250, 350}});  // around both cars
    for (const float km_per_hour : {30.0f, 40.0f, 50.0f}) {
        Session drive(stage);
        Tick reached = 0;
        float hardest_blow = 0;
        while (drive.driver().car.pose.position.y < 305 && !drive.is_over() && hardest_blow < 1) {
            drive.tick(
                {{.throttle =
                      drive.driver().car.speed < km_per_hour * kilometres_per_hour ? 0.7f : 0}});
            hardest_blow = std::max(hardest_blow, drive.driver().impact);
            for (const Car& car : drive.frame().near_player)  // the hazard is the only one
                if (reached == 0 && scenery.shows(drive.driver().views[0], car))
                    reached = drive.frame().tick;
        }
        CHECK(hardest_blow >= 1);
        CHECK(std::abs(static_cast<int>(drive.summary().hazards.at(0).seen - reached)) <= 2);
    }
}

TEST_CASE("the leader brakes on time and the autopilot closes in without hitting it") {
    const Outcome outcome = play("braking-leader");
    CHECK(mentions(outcome.out, "\"arrived\": true"));
    CHECK(outcome.text("summary/hazards/0/name") == "leader");
    CHECK(outcome.number("summary/hazards/0/seen_s") == 16);
    CHECK(outcome.number("summary/hazards/0/reaction_time_s") < 1);
    CHECK(outcome.number("summary/least_time_to_collision_s") < 3);
}

TEST_CASE("the guided tour goes through the algorithms and ends with a small fleet") {
    const Outcome start = play("guided-tour", "--seconds 5");
    CHECK(start.text("algorithm") == "basic");
    // A car that finds no room on the first tick comes on the second.
    CHECK(std::round(start.number("mean_awake")) == 2000);
    const Outcome whole = play("guided-tour");
    CHECK(whole.text("algorithm") == "tbv+relocation");
    CHECK(whole.number("ticks") == 125 * ticks_per_second);
    CHECK(whole.number("cars") == 150);
    CHECK(whole.number("relocations") > 20);
    CHECK(whole.number("summary/distance_m") > 700);
    CHECK(play("guided-tour", "--seconds 1 --cars 30").number("cars") == 30);
}

TEST_CASE("places in degrees and in metres agree and a map is found beside its scenario") {
    const Scratch scratch;
    scratch.write("año.osm", read_file(MALECON_SOURCE "/tests/engine/import/village.osm"));
    const Stage stage(
        scratch.write("a.toml",
                      "\xef\xbb\xbf"
                      "city = 'año.osm'\r\n"
                      "junction = [{ place = { lat = 0.0000, lon = 0.0000 }, activity = 7 }]\r\n"
                      "destination.place = { lat = 0.0000, lon = 0.0000 }\r\n"));
    const std::vector<Junction>& junctions = stage.city().network.plan().junctions;
    const auto busy = std::ranges::find(junctions, 7, &Junction::activity);
    REQUIRE(busy != junctions.end());
    CHECK(glm::distance(glm::vec2(busy->position),
                        stage.parts().scenario->destination->place.value()) < 0.05f);
}

TEST_CASE("a scenario with no format may use a road that the map closes") {
    OsmSketch map;
    map.ring(200, "highway=residential oneway:motor_vehicle=yes");
    const Scratch scratch;
    scratch.write("ring.osm", map.xml());
    const std::string against =
        "city = 'ring.osm'\nstart = { place = { lat = 0, lon = 0.001 }, toward = { lat = 0, lon = "
        "0 } }\n";
    const Stage stage(scratch.write("old.toml", against));
    CHECK(stage.parts().scenario->start.forward().x < -0.99f);
    CHECK(is_warned_of(stage.city().warnings, "format = 1"));
    CHECK(mentions(
        refusal_of<InputError>([&] { Stage(scratch.write("new.toml", against + "format = 1")); }),
        "one-way"));
}

TEST_CASE("a vehicle placed in a junction starts on a road that meets it") {
    const Scratch scratch;
    const Stage stage(
        scratch.write("a.toml", "city = 'grid:2'\nvehicle = [{ place = { x = 100, y = 100 } }]"));
    CHECK_FALSE(stage.city().network.lane(stage.parts().scenario->actors.at(0).place.lane).is_turn);
}

TEST_CASE("neither relocation nor a car stranded in a junction jams the autopilot in") {
    const Scratch scratch;
    const Outcome outcome =
        malecon(scratch.write("a.toml", "mirrors = true\ntime_limit = 400") + " --headless --json");
    CHECK(outcome.number("summary/distance_m") > 1200);
}

TEST_CASE("nothing is written over the map of a scenario or a command") {
    const Scratch scratch;
    const std::string village = read_file(MALECON_SOURCE "/tests/engine/import/village.osm");
    const std::string map = scratch.write("village.osm", village);
    const std::string scenario = scratch.write("a.toml", "city = 'village.osm'");
    for (const std::string& command :
         {fmt::format("play {} --headless --log {}", scenario, map),
          fmt::format("export {0} -o {0}", map), fmt::format("bake {0} -o {0}", map)})
        CHECK(mentions(malecon(command).err, "is in use for something else"));
    CHECK(read_file(map) == village);
}

TEST_CASE("a mistake in a scenario gets the file and the line and what was expected") {
    const Scratch scratch;
    const std::array<std::pair<const char*, const char*>, 19> mistakes{{
        {"climate = 3", "is not a key here. This table takes format, title,"},
        {"destination = {}", "a place or a time"},
        {"vehicle = [{ place = { x = 50, y = 0 }, action = {} }]", "[[vehicle.action]]"},
        {"sead = 3", "Did you mean \"seed\"?"},
        {"settings = { Algoritm = 'tbv' }", "Did you mean \"algorithm\"?"},
        {"settings.algorithm = 'fast'", "should be \"tbv+relocation\" or \"basic\""},
        {"settings.cars = 1.5", "cars should be a whole number from 0"},
        {"hour = nan", "hour should be a number from 0 to 24"},
        {"hour = 7,5", "expected"},
        {"autopilot = 1", "true or false"},
        {"[vehicle]", "[[vehicle]]"},
        {"[[vehicle]]", "place is missing"},
        {"start.place = { x = 1 }", "should have x and y"},
        {"start.place = { lat = 23.1, lon = -82.4 }", "no latitudes"},
        {"route = [{ x = 5000, y = 0 }]", "within 25 m of a lane"},
        {"cue = [{ when = { distance = 5 } }]", "place is missing"},
        {"junction = [{ place = { x = 900, y = 900 }, activity = 2 }]", "of a junction"},
        {"buildings = 'nowhere.poly.xml'", "there is no"},
        {"camera = [{ time = 0, eye = { x = 0, y = 0 }, target = { x = 1, y = 1 } }]", "height z"},
    }};
    for (const auto& mistake : mistakes) {
        const std::string refusal = refusal_of<InputError>([&] {
            return Stage(
                scratch.write("bad.toml", fmt::format("city = 'grid:1'\n\n{}\n", mistake.first)));
        });
        CAPTURE(refusal);
        CHECK(mentions(refusal, "bad.toml, line 3: "));
        CHECK(mentions(refusal, mistake.second));
    }
}

}  // namespace
}  // namespace malecon
