// Recordings, as a session makes and plays them.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/session/session.hpp>

#include "import/city_file/city_file.hpp"
#include "session/drive_file/recorder.hpp"
#include "session/overrides.hpp"
#include "session/stage_parts.hpp"
#include "sight/sight_lines.hpp"
#include "sim/simulation.hpp"
#include "support/logs.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

std::string kept_file(const std::string& name) {
    return fmt::format("{}/tests/engine/session/{}", MALECON_SOURCE, name);
}

void play_to_the_end(Session& session) {
    while (!session.is_over()) session.tick();
    session.finish();
}

/// Ten seconds behind a leader who brakes, in a town whose map is then deleted.
struct RecordedScenario {
    RecordedScenario() {
        std::filesystem::create_directory(scratch.path("private"));
        write_city_file(built_in_city("grid:3").value(), scratch.path("private/town.city"));
        const Stage stage(
            scratch.write("private/study.toml", fmt::format(R"(
            city = '{0}'  # as at {0}
            time_limit = 10
            settings.cars = 60
            start = {{ place = {{ x = -40, y = -52 }}, toward = {{ x = 30, y = -52 }}, speed = 30 }}
            cue = [{{ when.time = 2, caption = 'Mind the van' }}]
            [[vehicle]]
            name = 'van'
            place = {{ x = -15, y = -52 }}
            toward = {{ x = 30, y = -52 }}
            speed = 30
            action = [{{ when.time = 3, brake = 6, hazard = true }}])",
                                                            scratch.path("private/town.city"))));
        SessionOptions options = stage.options({.seat = {.lens = {.range = 250}}});
        options.autopilot = true;
        options.files = {.recording = path, .log = scratch.path("live.csv")};
        Session session(stage, options);
        while (!session.is_over()) {
            frames.push_back(session.tick());
            metres.push_back(session.summary().metres);
        }
        session.finish();
        state_hash = session.state_hash();
        std::filesystem::remove_all(scratch.path("private"));
    }

    Scratch scratch;
    std::string path = scratch.path("a.drive");
    std::vector<Frame> frames;
    std::vector<double> metres;
    std::uint64_t state_hash = 0;
};

bool are_the_same(std::span<const Car> shown, std::span<const Car> live, float within) {
    return shown.size() == live.size() && std::ranges::all_of(live, [&](const Car& car) {
               const auto same = std::ranges::find(shown, car.id, &Car::id);
               return same != shown.end() &&
                      glm::distance(same->pose.position, car.pose.position) < within;
           });
}

bool has_the_cars_of(const Frame& shown, const Frame& live) {
    return are_the_same(shown.cars, live.cars, 0.01f);
}

TEST_CASE("a recording plays without its map or a simulation and gives the same frames and log") {
    const RecordedScenario live;
    const BlockFile blocks(live.path, drive_format);
    for (std::size_t i = 0; i < blocks.size(); ++i)
        CHECK_FALSE(mentions(blocks.content_of(i), "private"));

    // Neither the seed nor the fleet can matter to what is not simulated.
    const Stage stage(live.path);
    SessionOptions options = stage.options({.files = {.log = live.scratch.path("replayed.csv")}});
    ++options.seed;
    Session replay(stage, options);
    CHECK(replay.simulation() == nullptr);
    for (const Frame& frame : live.frames) {
        REQUIRE(has_the_cars_of(replay.tick(), frame));
        REQUIRE(replay.frame().objects == frame.objects);
    }
    CHECK(live.frames.back().cars.size() > 3);
    CHECK(replay.is_over());
    replay.finish();
    CHECK(replay.state_hash() == live.state_hash);
    CHECK(replay.directions().caption.plain == "Mind the van");
    CHECK(replay.summary().hazards.at(0).reaction_time().has_value());
    CHECK(read_file(live.scratch.path("replayed.csv")) == read_file(live.scratch.path("live.csv")));

    // Simulated, the scenario that it holds gives the same drive.
    Session simulated(stage, stage.options({.replay = {.simulates = true}}));
    play_to_the_end(simulated);
    CHECK(simulated.simulation()->fleet().state_hash() == live.state_hash);
    CHECK_FALSE(simulated.replay_status()->strayed_at);
}

TEST_CASE("a recording holds the people and a drive has none unless it asks") {
    const Scratch scratch;
    const Stage old(scratch.write("old.toml", "city = 'grid:3'"));
    const Stage embedded("grid:3");
    for (const Stage* unasked : {&old, &embedded}) {
        CHECK(unasked->options().settings.people == 0);
        CHECK_FALSE(unasked->city().has_parked_cars);
    }
    CHECK(Overrides().on(old).settings.people == 0);
    CHECK(Overrides().on(embedded).settings.people > 50);
    const Stage stage(scratch.write(
        "new.toml", "city = 'grid:3'\ntime_limit = 3\nparked_cars = true\nsettings.people = 200"));
    Session session(stage, stage.options({.files = {.recording = scratch.path("a.drive")}}));
    std::vector<std::vector<Car>> crowds;
    while (!session.is_over()) crowds.push_back(session.tick().people);
    session.finish();
    CHECK(crowds.back().size() > 3);

    Session replay{Stage(scratch.path("a.drive"))};
    CHECK(replay.city().has_parked_cars);
    for (const std::vector<Car>& crowd : crowds)
        REQUIRE(are_the_same(replay.tick().people, crowd, 0.025f * std::sqrt(3.0f)));
}

TEST_CASE("a replay seeks either way without playing the ticks between") {
    const RecordedScenario live;
    Session replay{Stage(live.path)};
    for (const Tick goal : {580, 1, 333, 330, 331, 31, 600}) {
        REQUIRE(replay.seek(goal, 0));
        CHECK(has_the_cars_of(replay.frame(), live.frames[goal - 1]));
        CHECK(replay.summary().metres == live.metres[goal - 1]);
        CHECK(replay.summary().hazards.size() == (goal > 180 ? 1 : 0));
    }
    CHECK(replay.figures().ticks == 2);
}

TEST_CASE("a replay's camera can be swung round while it is paused and sees the cars behind") {
    const RecordedScenario live;
    Session replay{Stage(live.path)};
    std::size_t undrawn_in_sight = 0;
    for (Tick tick = 100; tick <= 600; tick += 100) {
        replay.seek(tick);
        for (const float look : {1.5f, 3.1f, -1.5f}) {
            replay.change(ReplayOptions{.camera = ReplayOptions::Camera::chase, .look = look});
            const Frame& shown = replay.shown_frame();
            REQUIRE(shown.tick == tick);
            for (const Car& car : shown.cars)
                if (std::ranges::count(live.frames[tick - 1].cars, car.id, &Car::id) == 0)
                    undrawn_in_sight += count_in_sight(replay.city(), shown.views, {&car, 1});
        }
    }
    CHECK(undrawn_in_sight > 2);
    CHECK(replay.survey(replay.city().grid.bounds()).cars.size() > replay.frame().cars.size());
}

TEST_CASE("a replay shows the lights as they were recorded however they are timed now") {
    const Scratch scratch;
    const Stage stage("grid:3");
    Recording::Header header = header_for(stage, {});
    REQUIRE_FALSE(header.signals.empty());
    for (RecordedSignal& one : header.signals) ++one.signal.green;
    Recorder recorder(scratch.path("a.drive"), header);
    TickRecord record;
    record.driver.views = {View()};
    recorder.add(record, {});
    recorder.finish({});
    const auto green = [](const RecordedSignal& one) { return one.signal.green; };
    CHECK(std::ranges::equal(signals_of(Stage(scratch.path("a.drive")).city()), header.signals, {},
                             green, green));
}

// Both are of one drive. Its log, as it was written then, is cut down to every tenth line.
TEST_CASE("a drive of each released format plays whole with what its driver did") {
    const Scratch scratch;
    for (const std::string format : {"format-1", "format-2"}) {
        const Stage stage(kept_file(format + ".drive"));
        Session replay(stage, stage.options({.files = {.log = scratch.path("log.csv")}}));
        play_to_the_end(replay);
        CHECK(replay.replay_status()->is_whole);
        CHECK(replay.summary().hazards.size() == 1);
        CHECK(driving_in(read_file(scratch.path("log.csv")), 10) ==
              driving_in(read_file(kept_file("driven.csv"))));
    }
}

TEST_CASE("a drive of format 1 finds its map and plays on a changed one and refuses another") {
    const Scratch scratch;
    std::string map = read_file(MALECON_SOURCE "/tests/engine/import/village.osm");
    Source source =
        Source::named(scratch.write("a.drive", read_file(kept_file("format-1-town.drive"))));
    const auto refusal = [&] { return refusal_of<InputError>([&] { return Stage(source); }); };
    CHECK(mentions(refusal(), "town.osm, which is not there"));
    scratch.write("town.osm", map);
    CHECK_FALSE(Session(Stage(source)).replay_status()->map_differs);

    map.replace(map.find(R"(k="building")"), 12, R"(k="demolished")");
    source.map = scratch.write("renamed.osm", map);
    CHECK(Session(Stage(source)).replay_status()->map_differs);
    source.map = "grid:2";
    CHECK(mentions(refusal(), "was recorded in another city than grid:2"));
}

}  // namespace
}  // namespace malecon
