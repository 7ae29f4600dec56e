#include <doctest/doctest.h>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <numbers>
#include <utility>

#include "scenario/measures/detection_task.hpp"
#include "scenario/measures/timeline.hpp"

namespace malecon {
namespace {

using doctest::Approx;

/// A drive that a test writes down. What it sets holds until it is changed, but for events.
struct MadeUpDrive {
    MadeUpDrive() { driver.car.speed = 10; }

    void keep(float seconds) {
        for (Tick i = 0; i < static_cast<Tick>(std::lround(seconds * ticks_per_second)); ++i)
            tick();
    }
    void tick() {
        timeline.add(++now, driver, measures, directions);
        measures.events.clear();
    }
    void hide(const char* name) {
        measures.hazards.push_back({.name = name,
                                    .number = static_cast<std::uint32_t>(measures.hazards.size()),
                                    .cover = Obstruction::vehicle});
    }
    /// The last to have been hidden, from the next tick.
    void show() {
        measures.hazards.back().has_been_seen = true;
        measures.events.push_back(DriverEvent::hazard_seen);
    }
    Assessment assessment() const { return assess(timeline, {}); }
    Reaction reaction() const { return assessment().reactions.at(0); }

    DriverState driver;
    Measures measures;
    Directions directions;
    Timeline timeline;
    Tick now = 0;
};

/// With the accelerator down, and a child about to show.
MadeUpDrive meeting_a_child(float brake = 0) {
    MadeUpDrive drive;
    drive.driver.controls = {.throttle = brake > 0 ? 0.0f : 0.4f, .brake = brake};
    drive.hide("child");
    drive.keep(2);
    drive.show();
    return drive;
}

TEST_CASE("SDLP leaves out standstill and junctions and lane changes") {
    MadeUpDrive drive;
    const auto weave = [&] {
        for (int i = 0; i < 50; ++i) {
            drive.measures.lane_offset = i % 2 == 0 ? 0.3f : -0.1f;
            drive.tick();
        }
    };
    weave();
    drive.driver.car.speed = 0;
    drive.measures.lane_offset = 0.9f;
    drive.keep(20);
    drive.driver.car.speed = 10;
    for (const float offset : {1.4f, -1.4f}) {
        drive.measures.lane_offset = offset;
        drive.keep(3);
    }
    drive.measures.lane_offset.reset();
    drive.keep(2);
    weave();
    // That leaves 100 offsets, each 0.2 m from their mean: 0.2 times the root of 100 over 99.
    CHECK(drive.assessment().sdlp.value() == Approx(0.201008).epsilon(0.0001));
}

TEST_CASE("the reversal rate counts swings of the wheel and not its tremor") {
    const auto rate_at = [](float degrees, float hertz, float speed = 10) {
        MadeUpDrive drive;
        drive.driver.car.speed = speed;
        while (drive.now < to_ticks(60)) {
            drive.driver.steering_wheel =
                glm::radians(degrees) *
                std::sin(2 * std::numbers::pi_v<float> * hertz * to_seconds(drive.now));
            drive.tick();
        }
        return drive.assessment().reversal_rate;
    };
    CHECK(rate_at(15, 0.2f) == 24);   // two turning points in each of 12 waves
    CHECK(rate_at(1.4f, 0.2f) == 0);  // 2.8 degrees from side to side
    CHECK(rate_at(10, 5) == 0);       // the filter leaves 0.6 squared over 5 squared of it
    CHECK_FALSE(rate_at(15, 0.2f, 0));
}

TEST_CASE("release and brake and steering are timed apart from first sight") {
    MadeUpDrive drive = meeting_a_child();
    drive.keep(0.5f);
    drive.driver.controls.throttle = 0;
    drive.driver.steering_wheel = glm::radians(9.0f);
    drive.keep(0.25f);
    CHECK(drive.reaction().response == Response::release);
    drive.driver.controls.brake = 0.5f;
    drive.keep(0.25f);
    drive.driver.steering_wheel = glm::radians(-11.0f);
    drive.keep(1);

    const Reaction reaction = drive.reaction();
    CHECK(reaction.seen == 121);
    CHECK(reaction.hidden_by == Obstruction::vehicle);
    CHECK(reaction.release.value() == Approx(0.5));
    CHECK(reaction.brake.value() == Approx(0.75));
    CHECK(reaction.steering.value() == Approx(1));
    CHECK(reaction.response == Response::brake);
}

TEST_CASE("braking that is too early or too late or for something else is no reaction time") {
    const auto brake_after = [](MadeUpDrive drive, float seconds) {
        drive.driver.controls.brake = drive.timeline.moments.back().brake;
        drive.keep(seconds);
        drive.driver.controls.brake = 1;
        drive.keep(1);
        return drive.reaction();
    };
    CHECK(brake_after(meeting_a_child(), 5).brake.value() == Approx(5));
    CHECK(brake_after(meeting_a_child(), 5.1f).response == Response::no_response);

    const Reaction early = brake_after(meeting_a_child(0.3f), 1);
    CHECK(early.response == Response::already_braking);
    CHECK_FALSE(early.brake);

    MadeUpDrive passing = meeting_a_child();
    passing.keep(1);
    MadeUpDrive distracted = passing;
    passing.measures.hazards.back().is_passed = true;
    CHECK(brake_after(passing, 0.5f).response == Response::no_response);
    distracted.hide("van");
    distracted.show();
    CHECK(brake_after(distracted, 0.5f).response == Response::no_response);
}

TEST_CASE("a hazard that was never seen is listed") {
    MadeUpDrive drive;
    drive.hide("hidden");
    drive.hide("child");
    drive.show();
    drive.keep(1);
    const std::vector<Reaction> reactions =
        assess(drive.timeline, {"hidden", "never on stage", "child"}).reactions;
    REQUIRE(reactions.size() == 3);
    CHECK(reactions[0].name == "child");
    CHECK(reactions[1].name == "hidden");
    CHECK(reactions[1].response == Response::never_seen);
    CHECK(reactions[2].response == Response::never_seen);
}

TEST_CASE("the autopilot's braking is not a take-over") {
    MadeUpDrive drive;
    drive.driver.is_on_autopilot = true;
    drive.driver.controls.brake = 0.4f;
    drive.directions.take_over = 7;
    drive.hide("take-over");
    drive.show();
    drive.keep(6.5f);
    drive.driver.is_on_autopilot = false;
    drive.driver.controls.brake = 0;
    drive.keep(1);
    CHECK(drive.reaction().take_over.value() == Approx(6.5));
    CHECK(drive.reaction().response == Response::take_over);
}

TEST_CASE("the hardest braking and cornering leave out blows") {
    MadeUpDrive drive;
    for (const glm::vec2 acceleration : {glm::vec2(3, 1), {-5, -2}, {-90, 4}}) {
        drive.measures.acceleration = acceleration;
        drive.tick();
    }
    CHECK(drive.assessment().hardest_braking == 5);
    CHECK(drive.assessment().hardest_cornering == 2);
}

TEST_CASE("a detection is a first press from 0.1 to 2.5 seconds after its stimulus") {
    MadeUpDrive drive;
    for (const float delay : {0.3f, 0.05f, 0.5f, 2.6f, 2.5f}) {
        drive.measures.events = {DriverEvent::stimulus};
        drive.keep(delay);
        for (int press = 0; press < 2; ++press) {
            drive.measures.events = {DriverEvent::button};
            drive.keep(1.5f);
        }
    }
    const Detections detections = drive.assessment().detections;
    CHECK(detections.stimuli == 5);
    CHECK(detections.hits == 3);
    CHECK(detections.mean_time.value() == Approx(1.1));  // 0.3, 0.5 and 2.5
}

TEST_CASE("stimuli come from 3 to 5 seconds apart and last a second or until a press") {
    DetectionTask task(5);
    std::vector<Tick> gaps;
    Tick last = 0;
    for (Tick now = 1; gaps.size() < 1000; ++now) {
        const Tick shown_for = gaps.size() % 2 == 0 ? to_ticks(1) : 20;
        if (task.advance(now, gaps.size() % 2 == 1 && now == last + shown_for))
            gaps.push_back(now - std::exchange(last, now));
        if (task.is_on() != (last > 0 && now < last + shown_for)) FAIL("at tick ", now);
    }
    CHECK(std::ranges::min(gaps) == to_ticks(3));
    CHECK(std::ranges::max(gaps) == to_ticks(5));
    CHECK(to_seconds(last) / 1000 == Approx(4).epsilon(0.01));
}

}  // namespace
}  // namespace malecon
