#include <doctest/doctest.h>

#include "sim/simulation.hpp"
#include "support/scenes.hpp"
#include "vehicle/autopilot.hpp"
#include "vehicle/cameras.hpp"

namespace malecon {
namespace {

void hold(PlayerCar& car, const Controls& controls, float seconds) {
    for (Tick i = 0; i < to_ticks(seconds); ++i) car.drive(controls);
}

TEST_CASE("the player's car speeds up and steers and brakes and then reverses") {
    const City city = city_of({});
    PlayerCar car(city, {});
    hold(car, {.throttle = 1}, 4);
    CHECK(car.speed() > 12);
    CHECK(car.pose().position.y == 0);
    hold(car, {.throttle = 1, .steering = 1}, 1);
    CHECK(car.pose().heading > 0.2f);
    hold(car, {.brake = 1}, 4);
    CHECK(car.speed() < -2);
}

TEST_CASE("neither the player's car nor its cameras ever enter a building") {
    const City city = build_city(random_town(2));
    PlayerCar car(city);
    ChaseCamera chase;
    Random random(2);
    int near_a_wall = 0;
    for (int stretch = 0; stretch < 80; ++stretch) {
        const Controls controls{.throttle = 1, .steering = random.between(-1, 1) * random.unit()};
        if (stretch % 5 == 0) car.return_to_road();
        for (Tick i = 0; i < to_ticks(1); ++i) {
            car.drive(controls);
            const glm::vec3 middle = car.pose().position + glm::vec3(0, 0, 0.7f);
            for (const float along : {-2.3f, 0.0f, 2.3f})
                REQUIRE_FALSE(
                    is_in_building(city, middle + glm::vec3(car.pose().forward() * along, 0)));
            REQUIRE_FALSE(is_in_building(city, cockpit_view(city, car.car(), car.lean(), {}).eye));
            REQUIRE_FALSE(is_in_building(city, chase.follow(city, car.car(), {}).eye));
            near_a_wall += is_in_building(city, middle, 2.8f) ? 1 : 0;
        }
    }
    CHECK(near_a_wall > 200);
}

TEST_CASE("the car changes gear and leans and slides only when it is made to") {
    const City city = city_of({});
    PlayerCar car(city, {{-250, 0, 0}, 0});
    hold(car, {.throttle = 1}, 7);
    CHECK(car.gear() == 3);
    CHECK(car.lean().y < 0);

    PlayerCar gentle = car;
    hold(gentle, {.throttle = 0.3f, .steering = 0.5f}, 1.5f);
    CHECK(gentle.skid() < 0.3f);
    CHECK(gentle.lean().x > 0.02f);
    PlayerCar wild = car;
    hold(wild, {.steering = 1, .handbrake = true}, 1.5f);
    CHECK(wild.skid() > 8);
    CHECK(wild.pose().heading > 2 * gentle.pose().heading);
}

TEST_CASE("a glancing blow slides along the wall") {
    const City city = city_of({house({{-200, 5}, {200, 30}}, 10)});
    PlayerCar car(city, {{-150, -5, 0}, 0.25f});
    float blows = 0;
    for (Tick i = 0; i < to_ticks(8); ++i) {
        car.drive({.throttle = 1});
        blows += car.impact();
    }
    CHECK(blows > 1);
    CHECK(car.speed() > 18);
}

TEST_CASE("the autopilot keeps to the lanes and out of the traffic") {
    const City city = build_city(built_in_city("grid:4").value());
    Simulation simulation(city, {.algorithm = {true, false}, .cars = 30}, 1);
    PlayerCar car(city);
    Autopilot autopilot(city, 1);
    std::vector<Car> traffic;
    float metres = 0;
    for (Tick now = 0; now < to_ticks(150); ++now) {
        car.drive(autopilot.drive(car, traffic, now), traffic);
        traffic =
            simulation.tick(std::array{cockpit_view(city, car.car(), car.lean(), {})}, car.car())
                .near_player;
        metres += car.speed() * tick_seconds;
        REQUIRE(car.impact() == 0);
        REQUIRE(is_near_lane(city, car.pose().position, 1.2f, 1.2f));
    }
    CHECK(metres > 500);
}

TEST_CASE("the autopilot backs off from a car that faces it and not from one that it follows") {
    const City city = city_of({});
    for (const float heading : {0.0f, 3.0f}) {
        PlayerCar car(city, {{40, -301.6f, 0}, 0});
        const std::array traffic{Car{.pose = {{47.5f, -301.6f, 0}, heading}}};
        Autopilot autopilot(city, 1);
        for (Tick now = 0; now < to_ticks(12); ++now)
            car.drive(autopilot.drive(car, traffic, now), traffic);
        CHECK((car.pose().position.x < 38) == (heading != 0));
    }
}

TEST_CASE("a lost car is put back on the nearest lane") {
    const City city = city_of({});
    PlayerCar car(city, {{40, -250, 0}, 0.4f});
    car.return_to_road();
    CHECK(car.pose().position.x == doctest::Approx(40).epsilon(0.01));
    CHECK(car.pose().position.y == doctest::Approx(-301.6));
    CHECK(car.pose().forward().x == doctest::Approx(1));
}

}  // namespace
}  // namespace malecon
