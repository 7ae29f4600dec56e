#include "scenario/examiner.hpp"

#include <doctest/doctest.h>

#include <numbers>

#include "support/scenes.hpp"
#include "vehicle/player.hpp"

namespace malecon {
namespace {

using doctest::Approx;
using Event = DriverEvent;

constexpr Look sedan{1, 0};  // 4.4 m long; the player's saloon is 5.1 m

/// A player who is put wherever a test says, on the straight east from the origin.
struct Bench {
    static City street_with_lights() {
        RoadSketch sketch;
        sketch.add_grid(2, 400);
        sketch.plan.signals = {{400, 0}};
        for (Road& road : sketch.plan.roads) road.speed_limit = 15;
        CityPlan plan;
        plan.roads = sketch.plan;
        return build_city(std::move(plan));
    }

    Car car_at(float x, float speed, Look look = Look(), float left = 0) const {
        return {CarId{7}, {{x, lane_y + left, 0}, 0}, speed, look};
    }

    const Measures& watch(const Car& car, std::span<const Hazard> hazards = {}) {
        driver.car = car;
        frame.views = {{.eye = car.pose.position + glm::vec3(0, 0, 1.2f), .forward = {1, 0, 0}}};
        ++frame.tick;
        const Measures& measures = examiner.watch(driver, frame, hazards);
        summary.add(frame.tick, car.speed, measures);
        return measures;
    }
    std::size_t count(Event event) const { return summary.count(event); }

    City city = street_with_lights();
    LaneId lane = nearest_lane(city, {{100, 0, 0}, 0}, LaneKind::with_traffic, 10)->lane;
    float lane_y = city.network.pose_at({lane, 0}).position.y;
    Examiner examiner{city};
    DriverState driver;
    Frame frame;
    Summary summary;
};

TEST_CASE("gap and headway and time to collision are as on paper") {
    Bench bench;
    // 34.75 m between the middles, less 2.55 m and 2.2 m, is 30 m.
    bench.frame.cars = {bench.car_at(134.75f, 9, sedan), bench.car_at(180, 0, sedan),
                        bench.car_at(115, 0, sedan, 3.3f), bench.car_at(80, 20, sedan)};
    const Measures& reading = bench.watch(bench.car_at(100, 15, Look(), 0.4f));
    REQUIRE(reading.following);
    CHECK(reading.following->gap == Approx(30).epsilon(0.001));
    CHECK(reading.following->headway(15).value() == Approx(2).epsilon(0.001));
    CHECK(reading.following->time_to_collision().value() == Approx(5).epsilon(0.001));
    CHECK(reading.lane_offset.value() == Approx(0.4).epsilon(0.001));
    CHECK(reading.cars_in_sight == 3);

    CHECK_FALSE(bench.watch(bench.car_at(100, 8)).following->time_to_collision());
    CHECK_FALSE(bench.watch(bench.car_at(100, 0)).following->headway(0));
    CHECK_FALSE(bench.watch(bench.car_at(190, 15)).following);

    // One that lies askew with only its tail in the way is as far off as that corner.
    bench.frame.cars = {bench.car_at(140, 0, sedan, 3)};
    bench.frame.cars[0].pose.heading = std::numbers::pi_v<float> / 4;
    CHECK(bench.watch(bench.car_at(100, 1)).following->gap == Approx(36.364).epsilon(0.001));

    // One that comes head on at 5 m/s closes at 20 m/s.
    bench.frame.cars = {bench.car_at(134.75f, 5, sedan)};
    bench.frame.cars[0].pose.heading = std::numbers::pi_v<float>;
    bench.watch(bench.car_at(100, 15));
    CHECK(bench.summary.least_time_to_collision.value() == Approx(1.5).epsilon(0.001));
    CHECK(bench.summary.least_headway.value() == Approx(2).epsilon(0.001));
}

TEST_CASE("reaction time runs from the first sight of a hazard to the next touch of the brake") {
    Bench bench;
    for (Tick tick = 1; tick <= 200; ++tick) {
        const std::array hazards{Hazard{"van", bench.car_at(tick < 90 ? 50 : 150, 0, sedan)}};
        bench.driver.controls.brake = (tick >= 20 && tick < 30) || tick >= 135 ? 0.6f : 0;
        bench.watch(bench.car_at(100, 10), hazards);
    }
    const HazardSeen& hazard = bench.summary.hazards.at(0);
    CHECK(hazard.seen == 90);
    CHECK(hazard.reaction_time().value() == Approx(0.75));
    CHECK(bench.count(Event::hazard_seen) == 1);
    CHECK(bench.count(Event::braking_begun) == 2);

    bench.watch(bench.car_at(100, 10), std::array{Hazard{"van", bench.car_at(150, 0, sedan), 2}});
    CHECK(bench.summary.hazards.at(1).seen == 201);
}

TEST_CASE("a weave of half a metre each way is a deviation of half a metre") {
    Bench bench;
    for (int i = 0; i < 60; ++i)
        bench.watch(bench.car_at(100, 12, Look(), i % 2 == 0 ? 0.7f : -0.3f));
    CHECK(bench.summary.lane_deviation().value() == Approx(0.5).epsilon(0.001));
    CHECK(bench.summary.metres == Approx(12));
}

TEST_CASE("each offence counts once and only when it is one") {
    Bench bench;
    const auto keep = [&](const Car& car, float seconds) {
        for (Tick i = 0; i < to_ticks(seconds); ++i) bench.watch(car);
    };
    keep(bench.car_at(100, 16), 3);
    CHECK(bench.summary.events == std::array<std::size_t, driver_event_count>{});
    keep(bench.car_at(100, 17), 3);
    CHECK(bench.count(Event::speeding) == 1);
    keep(bench.car_at(100, 10, Look(), -2 * bench.lane_y), 3);
    CHECK(bench.count(Event::wrong_way) == 1);
    bench.driver.impact = 2;
    keep(bench.car_at(100, 10), 0.5f);
    CHECK(bench.count(Event::collision) == 1);

    const Lane& turn = bench.city.network.lane(bench.city.network.lane(bench.lane).first_exit);
    for (const Light light : {Light::green, Light::red}) {
        while (turn.signal.light_at(bench.frame.tick) != light ||
               turn.signal.light_at(bench.frame.tick + 60) != light)
            ++bench.frame.tick;
        for (int step = 0; step < 60; ++step)
            bench.watch(bench.car_at(375 + 0.5f * static_cast<float>(step), 10));
        CHECK(bench.count(Event::red_light) == (light == Light::red ? 1 : 0));
    }
}

}  // namespace
}  // namespace malecon
