#include "scenario/measures/examiner.hpp"

#include <doctest/doctest.h>

#include <numbers>

#include "scenario/measures/least.hpp"
#include "support/test_track.hpp"
#include "vehicle/player.hpp"

namespace malecon {
namespace {

using doctest::Approx;
using Event = DriverEvent;

TEST_CASE("gap and headway and time to collision are as on paper") {
    TestTrack track;
    // 34.75 m between the middles, less 2.55 m and 2.2 m, is 30 m.
    track.frame.cars = {track.car_at(134.75f, 9, sedan), track.car_at(180, 0, sedan),
                        track.car_at(115, 0, sedan, 3.3f), track.car_at(80, 20, sedan)};
    const Measures& reading = track.watch(track.car_at(100, 15, Look(), 0.4f));
    REQUIRE(reading.following);
    CHECK(reading.following->gap == Approx(30).epsilon(0.001));
    CHECK(reading.following->headway(15).value() == Approx(2).epsilon(0.001));
    CHECK(reading.following->time_to_collision().value() == Approx(5).epsilon(0.001));
    CHECK(reading.lane_offset.value() == Approx(0.4).epsilon(0.001));
    CHECK(reading.cars_in_sight == 3);

    CHECK_FALSE(track.watch(track.car_at(100, 8)).following->time_to_collision());
    CHECK_FALSE(track.watch(track.car_at(100, 0)).following->headway(0));
    CHECK_FALSE(track.watch(track.car_at(190, 15)).following);

    // One that lies askew with only its tail in the way is as far off as that corner.
    track.frame.cars = {track.car_at(140, 0, sedan, 3)};
    track.frame.cars[0].pose.heading = std::numbers::pi_v<float> / 4;
    CHECK(track.watch(track.car_at(100, 1)).following->gap == Approx(36.364).epsilon(0.001));

    // One that comes head on at 5 m/s closes at 20 m/s.
    track.frame.cars = {track.car_at(134.75f, 5, sedan)};
    track.frame.cars[0].pose.heading = std::numbers::pi_v<float>;
    track.watch(track.car_at(100, 15));
    CHECK(track.summary.least_time_to_collision.value() == Approx(1.5).epsilon(0.001));
    CHECK(track.summary.least_headway.value() == Approx(2).epsilon(0.001));
}

TEST_CASE("reaction time runs from the first sight of a hazard to the next touch of the brake") {
    TestTrack track;
    for (Tick tick = 1; tick <= 200; ++tick) {
        const std::array hazards{Hazard{"van", track.car_at(tick < 90 ? 50 : 150, 0, sedan)}};
        track.driver.controls.brake = (tick >= 20 && tick < 30) || tick >= 135 ? 0.6f : 0;
        track.watch(track.car_at(100, 10), hazards);
    }
    const HazardSeen& hazard = track.summary.hazards.at(0);
    CHECK(hazard.seen == 90);
    CHECK(hazard.reaction_time().value() == Approx(0.75));
    CHECK(track.count(Event::hazard_seen) == 1);
    CHECK(track.count(Event::braking_begun) == 2);

    track.watch(track.car_at(100, 10), std::array{Hazard{"van", track.car_at(150, 0, sedan), 2}});
    CHECK(track.summary.hazards.at(1).seen == 201);
}

TEST_CASE("a weave of half a metre each way is a deviation of half a metre") {
    TestTrack track;
    for (int i = 0; i < 60; ++i)
        track.watch(track.car_at(100, 12, Look(), i % 2 == 0 ? 0.7f : -0.3f));
    CHECK(track.summary.lane_deviation().value() == Approx(0.5).epsilon(0.001));
    CHECK(track.summary.metres == Approx(12));
}

TEST_CASE("true headway runs from front to front") {
    TestTrack track;
    // The gap is 30 m, and the sedan 4.4 m long.
    track.frame.cars = {track.car_at(134.75f, 9, sedan)};
    const Following ahead = track.watch(track.car_at(100, 16)).following.value();
    CHECK(ahead.gap + ahead.length == Approx(34.4).epsilon(0.001));
    CHECK(ahead.time_headway(16).value() == Approx(2.15).epsilon(0.001));
    CHECK(ahead.headway(16).value() == Approx(1.875).epsilon(0.001));
}

TEST_CASE("accelerations are the changes of speed and of heading") {
    TestTrack track;
    CHECK(track.watch(track.car_at(100, 10.1f)).acceleration == glm::vec2(0));
    // In 1/60 s it loses 0.1 m/s, and turns 0.005 rad to the right at 10 m/s.
    Car turned = track.car_at(100.2f, 10);
    turned.pose.heading = -0.005f;
    const glm::vec2 acceleration = track.watch(turned).acceleration;
    CHECK(acceleration.x == Approx(-6).epsilon(0.001));
    CHECK(acceleration.y == Approx(-3).epsilon(0.001));
}

TEST_CASE("time to line crossing is the room at a front corner over the sideways speed") {
    TestTrack track;
    const auto time_at = [&](float left, float heading) {
        Car car = track.car_at(100, 10, Look(), left);
        car.pose.heading = heading;
        return track.watch(car).time_to_line;
    };
    // At 0.05 rad the corner is 0.975 cos + 2.55 sin = 1.1012 m out, and moves at 0.4998 m/s. The
    // line is 1.6 m from the lane's middle.
    CHECK(time_at(0, 0.05f).value() == Approx(0.998).epsilon(0.001));
    CHECK(time_at(0.3f, 0.05f).value() == Approx(0.3977).epsilon(0.001));
    CHECK(time_at(0.3f, -0.05f).value() == Approx(1.5982).epsilon(0.001));
    CHECK(time_at(0.7f, 0.05f).value() == 0);
    CHECK_FALSE(time_at(0.3f, 0));
}

TEST_CASE("post-encroachment time runs from one leaving a spot to the other getting there") {
    // A man 0.34 m deep is clear of the car's 1.95 m once he is 1.145 m past its middle, and is in
    // its way from as far before. He is 0.5 m wide, so the car is at his spot from 117.2 to 122.8.
    const auto least_for = [](float mans_start, float cars_start) {
        TestTrack track;
        std::optional<float> least;
        for (Tick tick = 0; tick < to_ticks(7); ++tick) {
            const float time = to_seconds(tick);
            Car man = track.car_at(120, 1.5f, {Look::first_person}, mans_start + 1.5f * time);
            man.pose.heading = std::numbers::pi_v<float> / 2;
            track.frame.people = {man};
            track.frame.cars = {track.car_at(cars_start + 10 * time + 12, 10, sedan)};  // a leader
            keep_least(least, track.watch(track.car_at(cars_start + 10 * time, 10)).encroachment);
        }
        return least;
    };
    constexpr float two_ticks = 0.034f;
    CHECK(std::abs(least_for(-1.855f, 82.2f).value() - 1.5f) < two_ticks);  // 3.5 s less 2 s
    CHECK(std::abs(least_for(-7.145f, 90.8f).value() - 0.8f) < two_ticks);  // 4 s less 3.2 s
    CHECK_FALSE(least_for(5, 82.2f));
}

TEST_CASE("off the road there is no street and no limit") {
    TestTrack track;
    const Measures& measures = track.watch(track.car_at(100, 10));
    CHECK(measures.street == "High Street");
    CHECK(measures.speed_limit == 15);
    for (Tick i = 0; i < to_ticks(2); ++i) track.watch(track.car_at(100, 20, Look(), 30));
    CHECK(measures.street.empty());
    CHECK_FALSE(measures.speed_limit);
    CHECK(track.count(Event::speeding) == 0);
    CHECK(track.watch(track.car_at(400, 10)).street == "High Street");  // in a junction
}

TEST_CASE("each offence counts once and only when it is one") {
    TestTrack track;
    const auto keep = [&](const Car& car, float seconds) {
        for (Tick i = 0; i < to_ticks(seconds); ++i) track.watch(car);
    };
    keep(track.car_at(100, 16), 3);
    CHECK(track.summary.events == std::array<std::size_t, driver_event_count>{});
    keep(track.car_at(100, 17), 3);
    CHECK(track.count(Event::speeding) == 1);
    keep(track.car_at(100, 10, Look(), -2 * track.lane_y), 3);
    CHECK(track.count(Event::wrong_way) == 1);
    track.driver.impact = 2;
    keep(track.car_at(100, 10), 0.5f);
    CHECK(track.count(Event::collision) == 1);

    const Lane& turn = track.city.network.lane(track.city.network.lane(track.lane).first_exit);
    for (const Light light : {Light::green, Light::red}) {
        while (turn.signal.light_at(track.frame.tick) != light ||
               turn.signal.light_at(track.frame.tick + 60) != light)
            ++track.frame.tick;
        for (int step = 0; step < 60; ++step)
            track.watch(track.car_at(375 + 0.5f * static_cast<float>(step), 10));
        CHECK(track.count(Event::red_light) == (light == Light::red ? 1 : 0));
    }
}

}  // namespace
}  // namespace malecon
