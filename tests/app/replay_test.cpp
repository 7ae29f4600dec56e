#include <doctest/doctest.h>
#include <fmt/core.h>

#include "desktop.hpp"
#include "program.hpp"
#include "scratch.hpp"

namespace malecon {
namespace {

std::uint64_t hash_of(const Drive& drive) { return drive.run().simulation().fleet().state_hash(); }

/// With the controls, the cameras and every setting changed by chance. Returns its state's hash.
std::uint64_t record_a_busy_drive(const std::string& path, float seconds) {
    Options options;
    options.city = "grid:5";
    options.cars = 150;
    options.record = path;
    options.autopilot = true;
    const Venue venue = open_venue(options);
    Drive drive(*venue.city, options);
    Random random(4);
    Input input;
    drive.warm_up();
    while (drive.frame().tick < to_ticks(seconds)) {
        Settings settings = drive.settings();
        switch (drive.frame().tick % 20 == 0 ? random.below(14) : 99) {
            case 0: settings.algorithm = {random.unit() < 0.5f, random.unit() < 0.5f}; break;
            case 1: settings.cars = 50 + random.below(200); break;
            case 2:
                settings.relocation = {static_cast<int>(random.below(6)), random.between(0.5f, 4)};
                break;
            case 3: settings.car_occlusion = !settings.car_occlusion; break;
            case 4: settings.tbv.home = static_cast<TbvHome>(random.below(3)); break;
            case 5: drive.seat.has_mirrors = !drive.seat.has_mirrors; break;
            case 6: drive.seat.is_in_cockpit = !drive.seat.is_in_cockpit; break;
            case 7: drive.resize({400 + random.below(800), 600}); break;
            case 8:
                input = {{random.unit(), 0, random.between(-0.4f, 0.4f)}, random.between(-3, 3)};
                break;
            case 9: drive.return_to_road(); break;
            case 10: drive.is_frozen = random.unit() < 0.2f; break;
            case 11:
                input = {};
                drive.toggle_autopilot();
                break;
            default: break;
        }
        drive.change(settings);
        drive.tick(input);
    }
    drive.finish();
    return hash_of(drive);
}

Venue open_recording(const std::string& path) {
    Options options;
    options.city.clear();
    options.recording = path;
    return open_venue(options);
}

TEST_CASE("ten minutes with every setting changed replay to the same state") {
    const Scratch scratch;
    const std::string path = scratch.path("busy.drive");
    const std::string hash = fmt::format("{:016x}", record_a_busy_drive(path, 600));
    const Outcome replayed = malecon("replay --headless --json " + path);
    CHECK(replayed.err.empty());
    CHECK(replayed.number("ticks") == 600 * ticks_per_second);
    CHECK(replayed.text("state_hash") == hash);
    CHECK(mentions(replayed.out, "\"as_recorded\": true"));
}

TEST_CASE("a replay in a window is the same at any rate and size and from any camera") {
    const Scratch scratch;
    const std::string path = scratch.path("busy.drive");
    const std::string hash = fmt::format("{:016x}", record_a_busy_drive(path, 20));
    for (const char* options :
         {"--fps 30 --size 160x120", "--fps 144 --size 90x40 --camera cockpit"}) {
        const Outcome outcome =
            shell(fmt::format("env -u WAYLAND_DISPLAY XDG_CONFIG_HOME={} xvfb-run -a '{}' replay "
                              "{} --json --speed 16 {}",
                              scratch.path(""), MALECON_PROGRAM, path, options));
        REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
        CHECK(outcome.text("state_hash") == hash);
    }
}

TEST_CASE("seeking either way reaches the state that playing does") {
    const Scratch scratch;
    const std::uint64_t at_end = record_a_busy_drive(scratch.path("a.drive"), 20);
    const Venue venue = open_recording(scratch.path("a.drive"));
    Drive drive(*venue.city, venue.options, venue.recording.get());
    const auto seek = [&](Tick goal) {
        for (drive.playback()->goal = goal; drive.playback()->goal;) drive.seek(0.001);
        return hash_of(drive);
    };
    for (int i = 0; i < 500; ++i) drive.tick({});
    const std::uint64_t on_the_way = hash_of(drive);
    CHECK(seek(99'999) == at_end);
    CHECK(drive.has_ended());
    CHECK(seek(500) == on_the_way);
    drive.flip_algorithm();
    CHECK(seek(99'999) != at_end);
    CHECK(drive.playback()->is_altered());
    CHECK(drive.playback()->notices().empty());
}

TEST_CASE("a run replays under another algorithm along the same path") {
    const Scratch scratch;
    const std::string path = scratch.path("a.drive");
    const Outcome run =
        malecon(fmt::format("run grid:6 --drivers thesis --algorithm tbv --tour spin --warmup 2 "
                            "--json --record {} --log {}",
                            path, scratch.path("a.csv")));
    const Outcome basic = malecon(fmt::format(
        "replay {} --headless --json --algorithm basic --log {}", path, scratch.path("b.csv")));
    CHECK(basic.text("state_hash") == run.text("state_hash"));
    CHECK(basic.number("mean_awake") > 1.5 * run.number("mean_awake"));
    CHECK(read_file(scratch.path("a.csv")).size() > 10'000);
    CHECK(read_file(scratch.path("a.csv")) == read_file(scratch.path("b.csv")));
    CHECK(malecon(fmt::format("replay {0} --headless --record {0}", path)).status == 2);
}

TEST_CASE("a replay finds its map beside it and refuses any other") {
    const Scratch scratch;
    const std::string map = read_file(MALECON_SOURCE "/tests/engine/import/village.osm");
    std::filesystem::create_directory(scratch.path("old"));
    REQUIRE(malecon(fmt::format("run {} --seconds 1 --record {}",
                                scratch.write("old/town.osm", map), scratch.path("a.drive")))
                .status == 0);
    std::filesystem::remove_all(scratch.path("old"));
    const std::string replay = "replay --headless " + scratch.path("a.drive");
    CHECK(mentions(malecon(replay).err, "town.osm, which is not there"));
    CHECK(malecon(replay + " --city " + scratch.write("renamed.osm", map)).status == 0);
    scratch.write("town.osm", map);
    CHECK(malecon(replay).status == 0);
    const Outcome wrong = malecon(replay + " --city grid:2");
    CHECK(wrong.status == 1);
    CHECK(mentions(wrong.err, "was recorded in another city than grid:2"));
}

TEST_CASE("a replay whose traffic differs keeps the driver's path and says so") {
    const Scratch scratch;
    record_a_busy_drive(scratch.path("a.drive"), 10);
    Venue venue = open_recording(scratch.path("a.drive"));
    ++venue.options.seed;
    Drive drive(*venue.city, venue.options, venue.recording.get());
    while (!drive.has_ended()) drive.tick({});
    CHECK(mentions(drive.playback()->notices().at(0), "traffic differs"));
    CHECK(drive.pose().position == venue.recording->entries.back().moment.car.pose.position);
}

// It is of a scenario in bahia, so that neither may change in a way that shuts recordings out.
TEST_CASE("a drive of format 1 still plays whole") {
    const Outcome outcome =
        malecon("replay --headless --json '" MALECON_SOURCE "/tests/app/format-1.drive'");
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    CHECK_FALSE(mentions(outcome.err, "cut off"));
    CHECK(outcome.number("ticks") == 120);
    CHECK(outcome.number("summary/distance_m") == doctest::Approx(20).epsilon(0.05));
    CHECK(outcome.number("summary/least_headway_s") < 3);
}

}  // namespace
}  // namespace malecon
