#include <doctest/doctest.h>
#include <malecon/engine/error.hpp>
#include <malecon/engine/recording.hpp>

#include "scratch.hpp"

namespace malecon {
namespace {

Moment moment_at(Tick tick) {
    Moment moment;
    moment.views.resize(tick % 2 == 0 ? 1 : 4, {.eye = {tick, 2, 1}, .forward = {0, 1, 0}});
    moment.car.pose = {{tick, 3, 0}, 0.5f};
    moment.controls = {0.25f, 0, -1, tick % 3 == 0};
    return moment;
}

void record(Recorder& recorder, Tick ticks) {
    for (Tick tick = 0; tick < ticks; ++tick)
        recorder.add({.cars = tick < 40 ? 10U : 20U}, moment_at(tick), {});
}

Recording::Header header() {
    Recording::Header made;
    made.city = "año.osm";
    made.range = 600;
    return made;
}

TEST_CASE("a recording gives back what went in and holds settings only where they change") {
    const Scratch scratch;
    Recorder recorder(scratch.path("a.drive"), header());
    record(recorder, 100);
    recorder.finish();
    const Recording read = read_recording(scratch.path("a.drive"));
    CHECK(read.is_whole);
    CHECK(read.header.city == "año.osm");
    REQUIRE(read.entries.size() == 100);
    for (Tick tick = 0; tick < 100; ++tick) {
        const Recording::Entry& entry = read.entries[tick];
        CHECK(entry.settings.has_value() == (tick == 0 || tick == 40));
        CHECK(entry.moment.controls == moment_at(tick).controls);
        CHECK(entry.moment.views.size() == moment_at(tick).views.size());
        CHECK(entry.moment.car.pose.position == moment_at(tick).car.pose.position);
    }
    CHECK(read.entries[40].settings == Settings{.cars = 20});
}

TEST_CASE("a recording that was never finished lacks less than its last second") {
    const Scratch scratch;
    Recorder recorder(scratch.path("a.drive"), header());
    record(recorder, 179);
    const Recording read = read_recording(scratch.path("a.drive"));
    CHECK_FALSE(read.is_whole);
    CHECK(read.entries.size() > 179 - ticks_per_second);
}

TEST_CASE("a recording cut off or damaged anywhere plays up to there or is refused") {
    const Scratch scratch;
    Recorder recorder(scratch.path("a.drive"), header());
    record(recorder, 70);
    recorder.finish();
    const std::string whole = read_file(scratch.path("a.drive"));
    std::size_t played = 0;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string damaged = whole;
        damaged[at] ^= 0x10;
        for (const std::string& bytes : {whole.substr(0, at), damaged}) {
            const std::string refusal = refusal_of<InputError>([&] {
                const Recording read = read_recording(scratch.write("b.drive", bytes));
                REQUIRE_FALSE(read.is_whole);
                REQUIRE(read.entries.back().moment.car.pose.position.x == read.entries.size() - 1);
                ++played;
            });
            REQUIRE((refusal.empty() || mentions(refusal, "b.drive")));
        }
    }
    CHECK(played > whole.size() / 2);

    std::string newer = whole;
    newer[8] = 2;
    CHECK(mentions(refusal_of<InputError>([&] { read_recording(scratch.write("c.drive", newer)); }),
                   "newer"));
}

}  // namespace
}  // namespace malecon
