#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/traffic/random.hpp>

#include "desktop/drive.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"
#include "text/findings.hpp"

namespace malecon {
namespace {

/// With the controls, the cameras and every setting changed by chance. Returns its state's hash.
std::uint64_t record_a_busy_drive(const std::string& path, float seconds) {
    const Stage stage("grid:5");
    Session drive(stage,
                  {.settings = {.cars = 150}, .autopilot = true, .files = {.recording = path}});
    Seat seat;
    Random random(4);
    Input input;
    drive.tick();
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
            case 5: seat.has_mirrors = !seat.has_mirrors; break;
            case 6: seat.is_in_cockpit = !seat.is_in_cockpit; break;
            case 7: seat.lens.aspect = static_cast<float>(400 + random.below(800)) / 600; break;
            case 8:
                input = {{random.unit(), 0, random.between(-0.4f, 0.4f)}, random.between(-3, 3)};
                break;
            case 9: drive.return_to_road(); break;
            case 10: drive.freeze(random.unit() < 0.2f); break;
            case 11:
                input = {};
                drive.toggle_autopilot();
                break;
            default: break;
        }
        drive.change(settings);
        drive.change(seat);
        drive.tick(input);
    }
    drive.finish();
    return drive.state_hash();
}

TEST_CASE("ten minutes with every setting changed are simulated again to the same state") {
    const Scratch scratch;
    const std::string path = scratch.path("busy.drive");
    const std::string hash = fmt::format("{:016x}", record_a_busy_drive(path, 600));
    CHECK(std::filesystem::file_size(path) < 600 * 30'000);
    const Outcome replayed = malecon("replay --headless --json --simulate " + path);
    CHECK(replayed.err ==
          "malecon: warning: The traffic is simulated again around the recorded driver.\n");
    CHECK(replayed.number("ticks") == 600 * ticks_per_second);
    CHECK(replayed.text("state_hash") == hash);
    CHECK(mentions(replayed.out, "\"as_recorded\": true"));
}

TEST_CASE("a replay in a window is the same at any rate and size and from any camera") {
    const Scratch scratch;
    const std::string path = scratch.path("busy.drive");
    const std::string hash = fmt::format("{:016x}", record_a_busy_drive(path, 20));
    for (const char* options :
         {"--fps 30 --size 160x120 --simulate",
          "--fps 144 --size 90x40 --camera cockpit --simulate", "--size 90x40 --camera chase"}) {
        const Outcome outcome =
            on_a_display(fmt::format("env XDG_CONFIG_HOME={} '{}' replay "
                                     "{} --json --speed 16 {}",
                                     scratch.path(""), MALECON_PROGRAM, path, options));
        REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
        CHECK(outcome.text("state_hash") == hash);
    }
}

TEST_CASE("seeking either way reaches the state that playing does") {
    const Scratch scratch;
    const std::uint64_t at_end = record_a_busy_drive(scratch.path("a.drive"), 20);
    const Stage stage(scratch.path("a.drive"));
    Drive drive(stage, stage.options({.replay = {.simulates = true}}));
    const auto seek = [&](Tick goal) {
        for (drive.goal = goal; drive.goal;) drive.seek(0.001);
        return drive.session().state_hash();
    };
    for (int i = 0; i < 500; ++i) drive.tick({});
    const std::uint64_t on_the_way = drive.session().state_hash();
    CHECK(seek(99'999) == at_end);
    CHECK(drive.has_ended());
    CHECK(seek(500) == on_the_way);

    drive.change({});
    CHECK(drive.session().simulation() == nullptr);
    CHECK(drive.session().frame().tick == 500);
    drive.flip_algorithm();
    CHECK(drive.goal == 500);
    CHECK(seek(99'999) != at_end);
    CHECK(drive.session().replay_status()->is_altered);
    CHECK_FALSE(drive.session().replay_status()->strayed_at);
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
    CHECK(mentions(basic.err, "simulated again"));
    CHECK(mentions(basic.out, "\"simulated\": true"));
    CHECK(basic.number("mean_awake") > 1.5 * run.number("mean_awake"));
    CHECK(read_file(scratch.path("a.csv")).size() > 10'000);
    CHECK(read_file(scratch.path("a.csv")) == read_file(scratch.path("b.csv")));
    CHECK(malecon(fmt::format("replay {0} --headless --record {0}", path)).status == 2);
}

TEST_CASE("a replay whose traffic differs keeps the driver's path and says so") {
    const Scratch scratch;
    record_a_busy_drive(scratch.path("a.drive"), 10);
    const Stage stage(scratch.path("a.drive"));
    SessionOptions options = stage.options({.replay = {.simulates = true}});
    ++options.seed;
    Session strayed(stage, options);
    Session recorded(stage);
    for (Session* session : {&strayed, &recorded}) session->seek(to_ticks(10));
    CHECK(mentions(notices_of(*strayed.replay_status()).at(1), "traffic differs"));
    CHECK(notices_of(*recorded.replay_status()).empty());
    CHECK(strayed.driver().car.pose.position == recorded.driver().car.pose.position);
}

TEST_CASE("a shot of a recording is the shot of the drive at that moment") {
    const Scratch scratch;
    const std::string path = scratch.path("a.drive");
    const auto shoot = [&](const std::string& what) {
        const Outcome outcome =
            malecon(fmt::format("shot {} --size 320x180 -o {}", what, scratch.path("a.png")));
        REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
        return Image::read(scratch.path("a.png"));
    };
    const Image at_end = shoot("grid:3 --autopilot --hour 9 --seconds 6 --record " + path);
    const Image on_the_way = shoot("grid:3 --autopilot --hour 9 --seconds 3.2");
    CHECK(on_the_way.share_unlike(at_end) > 0.2);
    CHECK(shoot(path + " --at 3.2").share_unlike(on_the_way) < 0.01);  // the cars are rounded
    CHECK(shoot(path).share_unlike(at_end) < 0.01);
    CHECK(mentions(malecon(fmt::format("shot {} --at 7 -o {}", path, scratch.path("b.png"))).err,
                   "lasts only 6.00 s"));
}

}  // namespace
}  // namespace malecon
