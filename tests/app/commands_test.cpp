#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>

#include "support/pictures.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

TEST_CASE("run reports its figures and traces each measured tick") {
    const Scratch scratch;
    const Outcome outcome =
        malecon("run grid:4 --cars 80 --warmup 1 --seconds 2 --json --trace " + scratch.path("t"));
    REQUIRE(outcome.status == 0);
    CHECK(outcome.number("ticks") == 120);
    CHECK(outcome.number("cars") == 80);
    for (const char* key : {"step_ms/mean", "step_ms/p99", "step_ms/max", "mean_awake",
                            "mean_drawn", "buildings_hidden", "peak_mb"})
        CHECK_MESSAGE(outcome.number(key) > 0, key);

    const std::string trace = read_file(scratch.path("t"));
    CHECK(std::ranges::count(trace, '\n') == 120);
    const Outcome first{.out = trace.substr(0, trace.find('\n')), .err = {}};
    CHECK(first.number("t") == doctest::Approx(61.0 / 60));
    CHECK(first.number("views/0/eye/2") == doctest::Approx(1.2));
    CHECK(first.number("views/0/range") == 600);
    CHECK(first.number("cars/0/5") > 3);
}

TEST_CASE("run with the autopilot drives the car and sums the drive up") {
    const Outcome outcome = malecon("run grid:3 --autopilot --seconds 20 --json");
    CHECK(outcome.number("summary/distance_m") > 30);
}

TEST_CASE("a drive on a tour ends in the same state as a run") {
    const std::string options = " grid:4 --tour spin --seconds 1 --size 320x180 --json";
    const Outcome driven = malecon("drive" + options);
    CHECK(driven.text("state_hash") == malecon("run" + options).text("state_hash"));
    CHECK(driven.number("frame_ms/mean") > 0);
    CHECK(driven.number("mean_triangles") > 100);
}

TEST_CASE("info counts what a city holds") {
    const Outcome outcome = malecon("info grid:3 --driving-side left --json");
    CHECK(outcome.number("road_km") == doctest::Approx(2.4));
    CHECK(outcome.number("lane_km") == doctest::Approx(4.8));
    CHECK(outcome.number("buildings") == 9);
    CHECK(outcome.text("driving_side") == "left");
}

// The shot is so fine that no triangle is too small for it.
TEST_CASE("export writes the triangles that a shot draws") {
    const Scratch scratch;
    const double exported =
        malecon("export grid:2 --json -o " + scratch.path("a.obj")).number("triangles");
    CHECK(exported ==
          malecon("shot grid:2 --cars 0 --people 0 --culling none --size 64x2400 --json -o " +
                  scratch.path("a.png"))
              .number("triangles"));
    CHECK(std::ranges::count(read_file(scratch.path("a.obj")), 'f') == exported);
}

TEST_CASE("the PVS changes no pixel of bahia") {
    const Scratch scratch;
    for (const int seed : {1, 2}) {
        const auto shoot = [&](const char* culling) {
            return malecon(fmt::format(
                "shot bahia --seed {} {} --seconds 1 --size 640x360 --culling {} --json -o {}",
                seed, seed == 1 ? "--mirrors" : "--hour 21", culling, scratch.path(culling)));
        };
        CHECK(shoot("pvs").number("objects_drawn") < shoot("frustum").number("objects_drawn"));
        const Image picture = Image::read(scratch.path("pvs"));
        CHECK(picture.colour_count() > 100);  // or two blank pictures would pass
        CHECK(picture.share_unlike(Image::read(scratch.path("frustum"))) == 0);
    }
}

TEST_CASE("all ways of culling give one picture of bahia") {
    CHECK(worst_difference_by_culling("bahia") <= 0.0002);
}

TEST_CASE("all ways of culling give one picture of the mine") {
    CHECK(worst_difference_by_culling("mine") <= 0.0002);
}

TEST_CASE("all ways of culling give one picture of sierra") {
    CHECK(worst_difference_by_culling("sierra") <= 0.0002);
}

TEST_CASE("a baked city gives the same drive as its map") {
    const Scratch scratch;
    const std::string baked = scratch.path("a.city");
    const Outcome baking = malecon("bake grid:3 --json -o " + baked);
    CHECK(baking.number("cells") > 100);
    CHECK(mentions(baking.err, "100%"));
    const Outcome from_file = malecon("run --json " + baked);
    CHECK(from_file.number("relocations") > 0);
    CHECK(from_file.text("state_hash") == malecon("run --json grid:3").text("state_hash"));
    CHECK(mentions(malecon("bake grid:3 -o " + scratch.path("a.bin")).err, "ends in .city"));
}

TEST_CASE("verify finds nothing wrongly hidden and says what is kept needlessly") {
    const Outcome outcome = malecon("verify grid:3 --range 200 --json");
    CHECK(outcome.status == 0);
    CHECK(outcome.number("wrongly_hidden") == 0);
    CHECK(outcome.number("pvs/sight_lines") > 100'000);
    CHECK(outcome.number("pvs/buildings_hidden") > 0.1);
    CHECK(outcome.number("drive/mean_in_sight") > 0);
    CHECK(outcome.number("drive/needless") > 0);
}

TEST_CASE("a bad file gets one message that names it and its fault") {
    const Scratch scratch;
    for (const auto& [path, fault] :
         {std::pair{scratch.path("absent.osm"), "cannot be opened"},
          {scratch.write("empty.osm.pbf", ""), "is empty"},
          {scratch.write("cut.osm", R"(<osm version="0.6"><node id=)"), "cut off"},
          {scratch.write("bare.osm", R"(<osm version="0.6"/>)"), "no drivable road"},
          {scratch.write("map.png", "PNG"), "not a kind of map"}}) {
        const Outcome outcome = malecon("run --json " + path);
        CHECK(outcome.status == 1);
        CHECK(outcome.out.empty());
        CHECK(std::ranges::count(outcome.err, '\n') == 1);
        CHECK(mentions(outcome.err, path));
        CHECK(mentions(outcome.err, fault));
    }
    CHECK(mentions(malecon("export grid:1 -o " + scratch.path("no/such.obj")).err,
                   "cannot be written"));
}

TEST_CASE("bad usage gets exit status 2") {
    for (const char* arguments :
         {"run", "shot bahia", "run bahia --algorithm fast", "run bahia --cars -1",
          "run bahia --seconds nan", "run bahia --size 640", "run bahia --range 0",
          "info a.osm --bbox 1,2,3", "info a.osm --bbox 3,2,1,4", "info bahia --colour",
          "run grid:1 --detail 3", "bench scale mine -o x", "bahia grid:2",
          "shot bahia --at 3 -o a.png", "shot a.drive --cars 3 -o a.png"})
        CHECK_MESSAGE(malecon(arguments).status == 2, arguments);
    CHECK(malecon("--help").status == 0);
}

TEST_CASE("a drive with no display says so") {
    const Outcome outcome = malecon("grid:1");
    CHECK(outcome.status == 1);
    CHECK(mentions(outcome.err, "no display"));
}

TEST_CASE("a run is the same on one core and without wide vectors") {
    for (const std::string city :
         {"bahia", "sierra", "grid:60 --cars 30000 --people 0 --warmup 100"}) {
        const auto outcome_with = [&](const char* prefix) {
            const Outcome outcome = shell(
                fmt::format("{} '{}' run {} --seconds 8 --json", prefix, MALECON_PROGRAM, city));
            return std::tuple(outcome.text("state_hash"), outcome.number("mean_objects"),
                              outcome.number("mean_drawn"));
        };
        CHECK(outcome_with("") ==
              outcome_with("MALECON_NO_AVX2=1 taskset -c $(taskset -pc $$ | grep -o '[0-9]*$')"));
    }
}

TEST_CASE("five million cars run in six gigabytes of addresses") {
    const Outcome outcome =
        shell(fmt::format("ulimit -v 6000000; '{}' run grid:100 --drivers thesis --cars 5000000 "
                          "--people 0 --seconds 0.1 --json",
                          MALECON_PROGRAM));
    CHECK(outcome.number("cars") == 5'000'000);
}

TEST_CASE("the density is a word or a number") {
    const auto relocations = [](const std::string& density) {
        return malecon("run grid:8 --people 0 --json --density " + density).number("relocations");
    };
    CHECK(relocations("quiet") == relocations("5"));
    CHECK(relocations("quiet") < relocations("rush-hour"));
    CHECK(mentions(malecon("run grid:8 --density heavy").err,
                   "quiet, normal, busy, rush-hour, or a number"));
}

}  // namespace
}  // namespace malecon
