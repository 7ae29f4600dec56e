#include <doctest/doctest.h>
#include <malecon/engine/autopilot.hpp>
#include <malecon/engine/cameras.hpp>
#include <malecon/engine/simulation.hpp>

#include "scenes.hpp"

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
            REQUIRE_FALSE(is_in_building(city, cockpit_view(city, car, {}).eye));
            REQUIRE_FALSE(is_in_building(city, chase.follow(city, car, {}).eye));
            near_a_wall += is_in_building(city, middle, 2.8f) ? 1 : 0;
        }
    }
    CHECK(near_a_wall > 200);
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
