// The .drive file, below the session.
#include <doctest/doctest.h>
#include <malecon/engine/error.hpp>
#include <malecon/traffic/fleet.hpp>

#include <numbers>

#include "base/bytes.hpp"
#include "session/drive_file/format_2.hpp"
#include "session/drive_file/recorder.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

TickRecord record_at(Tick tick) {
    TickRecord record;
    record.settings.cars = tick < 40 ? 10 : 20;
    record.driver.views.resize(tick % 2 == 0 ? 1 : 4, {.eye = {tick, 2, 1}, .forward = {0, 1, 0}});
    record.driver.car.pose = {{tick, 3, 0}, 0.5f};
    record.driver.controls = {0.25f, 0, -1, tick % 3 == 0};
    record.measures.street = "Peña";
    if (tick % 5 == 0) record.measures.lane_offset = 0;
    if (tick == 50) record.directions.shows_xray = false;
    return record;
}

void record_ticks(Recorder& recorder, Tick ticks) {
    for (Tick tick = 1; tick <= ticks; ++tick) recorder.add(record_at(tick), {});
}

Recording::Header some_header() {
    Recording::Header made;
    made.city_name = "año.osm";
    made.range = 600;
    return made;
}

/// Cars that swerve, brake, signal, leap, change their looks, and come and go, all by chance.
Segment wild_segment(std::uint64_t seed, std::uint32_t cars) {
    Random random(seed);
    Segment segment{{}, std::vector(ticks_per_segment, record_at(1))};
    for (std::uint32_t id = 0; id < cars; ++id) {
        Car car{CarId{id * 977},
                {{random.between(-600, 600), random.between(-600, 600), 0}, random.between(-4, 4)},
                random.between(0, 30)};
        car.curvature = random.between(-0.1f, 0.1f);
        const float acceleration = random.between(-5, 2);
        for (TickRecord& record : segment.ticks) {
            car.speed += acceleration * tick_seconds;
            car.pose.position += glm::vec3(car.pose.forward(), 0.1f) * car.speed * tick_seconds;
            car.pose.heading =
                std::remainder(car.pose.heading + car.curvature * car.speed * tick_seconds,
                               2 * std::numbers::pi_v<float>);
            if (random.chance(0.01f)) car.pose.position.x += 50;
            if (random.chance(0.01f)) car.look = random_look(random, true);
            if (random.chance(0.03f)) car.lamps.left = !car.lamps.left;
            if (random.chance(0.98f)) record.frame.cars.push_back(car);
            if (id % 2 == 0) record.around.push_back(car);
        }
    }
    return segment;
}

TEST_CASE("a recording gives back what went in") {
    const Scratch scratch;
    Recorder recorder(scratch.path("a.drive"), some_header());
    record_ticks(recorder, 100);
    recorder.finish({77, true});
    const Recording read(scratch.path("a.drive"));
    CHECK(read.is_whole());
    CHECK(read.header().city_name == "año.osm");
    CHECK(read.end().state_hash == 77);
    CHECK(read.end().is_complete);
    REQUIRE(read.length() == 100);
    for (Tick tick = 1; tick <= 100; tick += 7) {
        const TickRecord record = read.segment_with(tick).at(tick);
        const TickRecord given = record_at(tick);
        CHECK(record.settings == given.settings);
        CHECK(record.driver.controls == given.driver.controls);
        CHECK(record.frame.views.size() == given.driver.views.size());
        CHECK(record.driver.car.pose.position == given.driver.car.pose.position);
        CHECK(record.measures.street == "Peña");
        CHECK(record.measures.lane_offset == given.measures.lane_offset);
        CHECK(record.directions.shows_xray == given.directions.shows_xray);
    }
}

TEST_CASE("tracks keep every car on every tick to within a centimetre") {
    for (const std::uint64_t seed : {1, 2, 3}) {
        const Segment given = wild_segment(seed, 40);
        const std::string block = format_2::block_of(given, {});
        CHECK(block.size() <
              40 * ticks_per_segment * sizeof(Car) * 2 / 3);  // or it kept every tick
        const Segment read = format_2::segment_in(block);
        for (std::size_t tick = 0; tick < ticks_per_segment; ++tick) {
            CHECK(read.ticks.at(tick).around.size() == given.ticks[tick].around.size());
            CHECK(std::ranges::equal(
                read.ticks[tick].frame.cars, given.ticks[tick].frame.cars,
                [](const Car& a, const Car& b) {
                    return a.id == b.id && a.look == b.look && a.lamps.left == b.lamps.left &&
                           glm::distance(a.pose.position, b.pose.position) < 0.01f &&
                           glm::distance(a.pose.forward(), b.pose.forward()) < 0.002f &&
                           std::abs(a.speed - b.speed) < 0.06f;
                }));
        }
    }
}

TEST_CASE("a crowded recording keeps to its size by giving up what could not be seen") {
    const Scratch scratch;
    const Segment given = wild_segment(1, 300);
    REQUIRE(as_block(format_2::block_of(given, {})).size() > most_bytes_a_second / 2);
    Recorder recorder(scratch.path("a.drive"), some_header());
    for (const TickRecord& record : given.ticks) recorder.add(record, {});
    CHECK(std::filesystem::file_size(scratch.path("a.drive")) < most_bytes_a_second / 2);

    const std::vector<Car> kept =
        Recording(scratch.path("a.drive")).segment_with(9).at(9).frame.cars;
    for (const Car& car : given.ticks[8].frame.cars)
        if (index_of(car.id) % 2 == 0 || glm::length(car.pose.position) < 90)
            CHECK(std::ranges::count(kept, car.id, &Car::id) == 1);
}

TEST_CASE("a recording that was never finished lacks less than its last half second") {
    const Scratch scratch;
    Recorder recorder(scratch.path("a.drive"), some_header());
    record_ticks(recorder, 179);
    const Recording read(scratch.path("a.drive"));
    CHECK_FALSE(read.is_whole());
    CHECK(read.length() > 179 - ticks_per_second / 2);
}

TEST_CASE("a recording cut off or damaged anywhere plays up to there or is refused") {
    const Scratch scratch;
    Recorder recorder(scratch.path("a.drive"), some_header());
    record_ticks(recorder, 32);
    recorder.finish({1});
    const std::string whole = read_file(scratch.path("a.drive"));
    std::size_t played = 0;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string damaged = whole;
        damaged[at] ^= 0x10;
        for (const std::string& bytes : {whole.substr(0, at), damaged}) {
            const std::string refusal = refusal_of<InputError>([&] {
                const Recording read(scratch.write("b.drive", bytes));
                const Tick last = read.length();
                REQUIRE_FALSE(read.is_whole());
                REQUIRE(read.segment_with(last).at(last).driver.car.pose.position.x == last);
                ++played;
            });
            REQUIRE((refusal.empty() || mentions(refusal, "b.drive")));
        }
    }
    CHECK(played > whole.size() / 2);

    std::string newer = whole;
    newer[8] = 3;
    CHECK(
        mentions(refusal_of<InputError>([&] { return Recording(scratch.write("c.drive", newer)); }),
                 "newer"));
}

TEST_CASE("a block that is nonsense behind a good checksum is read or refused") {
    const std::string block = format_2::block_of(wild_segment(1, 4), {});
    Random random(1);
    int refused = 0;
    for (int trial = 0; trial < 300; ++trial) {
        std::string damaged = block;
        for (int i = 0; i < 3; ++i)
            damaged[random.below(damaged.size())] = static_cast<char>(random.bits());
        refused +=
            refusal_of<BadBytes>([&] { return format_2::segment_in(damaged); }).empty() ? 0 : 1;
    }
    CHECK(refused > 30);
}

}  // namespace
}  // namespace malecon
