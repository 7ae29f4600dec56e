#include <doctest/doctest.h>
#include <fmt/format.h>
#include <glm/trigonometric.hpp>
#include <malecon/traffic/footprint.hpp>

#include "scenario/director.hpp"
#include "session/stage_parts.hpp"
#include "study/rehearsal.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

using doctest::Approx;

/// The driver heads east along y = 100, where the lane's middle is at 98.4.
Stage on_the_grid(std::string_view script, Levels levels = {}) {
    const Scratch scratch;
    return Stage({.kind = Source::Kind::scenario,
                  .name = scratch.write("a.toml", fmt::format(R"(format = 1
city = "grid:8"
time_limit = 60
settings = {{ cars = 0 }}
start = {{ place = {{ x = 15, y = 98 }}, toward = {{ x = 90, y = 98 }} }}
{})",
                                                              script)),
                  .levels = std::move(levels)});
}

void pass(Session& session, float seconds) {
    for (Tick i = 0; i < to_ticks(seconds); ++i) session.tick();
}

Car actor_in(const Session& session, std::size_t index, bool is_person = false) {
    return session.simulation()->guests_if_any()->car(id_of_actor(index, is_person)).value();
}

TEST_CASE("parameters make one file several conditions") {
    const char* const script = R"(hour = "$when"
prop = [{ place = { x = 50, y = 98 }, enabled = "$cone" }]
parameters = { when = { noon = 12, dusk = 19.5 }, cone = [true, false] })";
    const Stage first = on_the_grid(script);
    CHECK(first.options().hour == 12);
    CHECK(first.parts().scenario->actors.size() == 1);
    CHECK(first.parts().levels == Levels{{"cone", "true"}, {"when", "noon"}});
    const Stage other = on_the_grid(script, {{"when", "dusk"}, {"cone", "false"}});
    CHECK(other.options().hour == 19.5f);
    CHECK(other.parts().scenario->actors.empty());
    CHECK(ScenarioFile{"a.toml", script}.conditions(9).size() == 4);

    const auto refusal = [](std::string_view text, const Levels& levels) {
        return refusal_of<InputError>([&] { on_the_grid(text, levels); });
    };
    CHECK(mentions(refusal(script, {{"when", "dawn"}}), "Give one of noon, dusk"));
    CHECK(mentions(refusal(script, {{"hour", "1"}}), "It has when, cone"));
    CHECK(mentions(refusal("hour = '$wen'", {}), "line 6"));
}

TEST_CASE("an independent cue does not wait for one that never fires") {
    Session session(on_the_grid(R"(cue = [
    { when = { place = { x = 400, y = 400 } }, marker = "never" },
    { marker = "behind it" },
    { independent = true, when = { time = 1 }, marker = "one", sound = "beep" },
    { when = { after = 0.5 }, marker = "two", prompt = "Stop", seconds = 1 },
])"));
    std::map<std::string, Tick> markers;
    int sounds = 0;
    int prompts = 0;
    while (session.tick().tick < to_ticks(4)) {
        const Directions& directions = session.directions();
        if (!directions.marker.empty()) markers[directions.marker] = session.frame().tick;
        sounds += directions.sound == "beep" ? 1 : 0;
        prompts += directions.prompt.plain == "Stop" ? 1 : 0;
    }
    CHECK(markers == std::map<std::string, Tick>{{"one", 60}, {"two", 90}});
    CHECK(sounds == 1);
    CHECK(prompts == 60);
}

TEST_CASE("cues change the weather and the range and the hour by degrees") {
    Session session(on_the_grid(R"(hour = 18
range = 500
cue = [{ when = { time = 1 }, weather = "fog", range = 80, hour = 20, seconds = 4 }])"));
    float range = session.tick().views.front().range;
    CHECK(range == 500);
    while (session.tick().tick < to_ticks(6)) {
        const float before = std::exchange(range, session.frame().views.front().range);
        CHECK(std::abs(before - range) < 5);
        if (session.frame().tick == to_ticks(3)) CHECK(session.directions().hour == 19);
    }
    CHECK(range == 80);
    CHECK(session.settings().weather == Weather::fog);
}

TEST_CASE("a cue holds a light and the other street never has green with it") {
    const glm::vec2 lights = on_the_grid("").city().network.plan().signals.at(0);
    const std::string place =
        fmt::format("place = {{ x = {}, y = {} }}", lights.x - 40, lights.y - 2);
    const Stage stage = on_the_grid(fmt::format(R"(cue = [
    {{ light = {{ {0}, shows = "red" }} }},
    {{ when = {{ time = 70 }}, light = {{ {0}, shows = "green" }} }},
    {{ when = {{ time = 140 }}, light = {{ {0}, shows = "amber" }} }},
])",
                                                place));
    Session session(stage);
    const auto light_from = [&](glm::vec2 side, float heading) {
        const RoadNetwork& network = stage.city().network;
        const LaneId lane =
            nearest_lane(stage.city(), {{lights + side, 0}, heading}, LaneKind::with_traffic, 9)
                ->lane;
        return network.lane(network.lane(lane).first_exit)
            .signal_under(session.frame().light_shifts)
            .light_at(session.frame().tick);
    };
    while (session.tick().tick < to_ticks(146)) {
        const Tick now = session.frame().tick;
        Light meant =
            now < to_ticks(70) || now >= to_ticks(140) + Signal::amber ? Light::red : Light::green;
        if (meant == Light::green && now >= to_ticks(140)) meant = Light::amber;
        if (light_from({-40, 0}, 0) != meant) FAIL("at tick ", now);
        if (meant != Light::red && light_from({0, -40}, 1.57f) != Light::red) FAIL("both at ", now);
    }
}

TEST_CASE("a parked car waits and then pulls out into its lane with no jump") {
    Session session(on_the_grid(R"([[vehicle]]
place = { x = 40, y = 98 }
aside = 2.3
action = [{ when = { time = 2 }, pull_out = true, path = [{ x = 250, y = 98 }] }])"));
    pass(session, 1.9f);
    Car car = actor_in(session, 0);
    CHECK(car.pose.position.y == Approx(96.1));
    CHECK(car.speed == 0);
    while (session.tick().tick < to_ticks(10)) {
        const Car before = std::exchange(car, actor_in(session, 0));
        CHECK(glm::distance(before.pose.position, car.pose.position) < 0.2f);
        CHECK(std::abs(before.pose.heading - car.pose.heading) < 0.02f);
    }
    CHECK(car.pose.position.y == Approx(98.4));
    CHECK(car.pose.position.x > 65);
}

TEST_CASE("a door opens for a cyclist and shuts again") {
    Session session(on_the_grid(R"([[vehicle]]
place = { x = 60, y = 98 }
aside = 2.3
door = { when = { who = "rider", distance = 15 }, seconds = 3 }
[[cyclist]]
name = "rider"
place = { x = 30, y = 99 }
action = [{ line = [{ x = 90, y = 99 }], speed = 18 }])"));
    const auto reach = [&] {
        const Car door = actor_in(session, 2);
        return door.pose.position.y + Footprint::of(door.pose, door.look).extent_along({0, 1});
    };
    constexpr float cars_side = 96.1f + 1.95f / 2;
    for (pass(session, 0.1f); actor_in(session, 1, true).pose.position.x < 45; session.tick())
        CHECK(reach() < cars_side);
    pass(session, 2);
    CHECK(reach() > cars_side + 0.7f);
    pass(session, 4);
    CHECK(reach() < cars_side);
}

TEST_CASE("traffic goes round road works and touches none of them") {
    Session session(on_the_grid(R"(works = [{ place = { x = 50, y = 98 }, length = 10 }]
[[vehicle]]
place = { x = 24, y = 98 }
action = [{ speed = 30, path = [{ x = 250, y = 98 }] }])"));
    while (session.tick().tick < to_ticks(25)) {
        const Car car = actor_in(session, 0);
        for (const Car& prop : session.frame().props)
            if (Footprint::of(car.pose, car.look).way_off(Footprint::of(prop.pose, prop.look)))
                FAIL("it touches a prop at x = ", prop.pose.position.x);
    }
    CHECK(session.frame().props.size() > 8);
    CHECK(actor_in(session, 0).pose.position.x > 80);
}

TEST_CASE("a request to take over is timed and stops the car if nobody does") {
    const Stage stage = on_the_grid(R"(autopilot = true
route = [{ x = 350, y = 98 }]
cue = [{ when = { time = 3 }, take_over = 2 }])");
    Session heedless(stage);
    pass(heedless, 4);
    CHECK(heedless.directions().take_over == 1);
    CHECK(heedless.driver().car.speed > 4);
    pass(heedless, 8);
    CHECK(heedless.driver().car.speed < 0.01f);
    CHECK(heedless.assessment().reactions.at(0).response == Response::no_response);

    Session heedful(stage);
    pass(heedful, 4);
    for (int i = 0; i < 30; ++i) heedful.tick({{.brake = 0.5f}});
    CHECK_FALSE(heedful.directions().take_over);
    CHECK(heedful.assessment().reactions.at(0).take_over.value() == Approx(61 / 60.0));
}

TEST_CASE("the steering wheel turns by the lock times the ratio") {
    Session session(on_the_grid(""));
    for (Tick i = 0; i < to_ticks(2); ++i) session.tick({{.steering = 0.5f, .has_wheel = true}});
    CHECK(glm::degrees(session.driver().steering_wheel) == Approx(0.5 * 40 * 15));
}

TEST_CASE("a rehearsal names what would spoil a scenario") {
    const auto faults_in = [](std::string_view script) {
        return fmt::to_string(fmt::join(rehearse(on_the_grid(script), 10).faults, "\n"));
    };
    const std::string sound =
        "route = [{ x = 170, y = 98 }]\ndestination.place = { x = 180, y = 98 }\n";
    CHECK(faults_in(sound).empty());
    CHECK(mentions(faults_in(sound + "person = [{ name = 'Far', place = { x = 350, y = 395 }, "
                                     "action = [{ hazard = true }] }]"),
                   "\"Far\" was never seen"));
    CHECK(mentions(faults_in(sound + "cue = [{ when = { place = { x = 0, y = 400 } } }]"),
                   "line 8 never fired"));
    CHECK(mentions(faults_in(sound + "[[person]]\nplace = { x = 60, y = 95 }\n[[person.action]]\n"
                                     "when.time = 2\nline = [{ x = 60, y = 105 }]\n"
                                     "reveal = { seconds = 1, before = { x = 60, y = 98 } }"),
                   "Hide it better"));
    CHECK(mentions(faults_in("destination.place = { x = 350, y = 398 }\n"
                             "route = [{ x = 170, y = 98 }, { x = 350, y = 398 }]\n"
                             "vehicle = [{ place = { x = 60, y = 98 }, aside = 0 },"
                             "{ place = { x = 60, y = 102 }, aside = 0 }]"),
                   "not driven to its end"));
}

}  // namespace
}  // namespace malecon
