// Gravity, on the player and on the traffic.
#include <doctest/doctest.h>
#include <glm/trigonometric.hpp>

#include "sim/simulation.hpp"
#include "support/scenes.hpp"
#include "vehicle/player.hpp"

namespace malecon {
namespace {

/// A loop with long sides that climb to the east by one in ten, and a lake beyond the south one.
City incline() {
    RoadSketch sketch;
    sketch.add({{-700, 0}, {700, 0}}).speed_limit = 70 * kilometres_per_hour;
    sketch.add({{700, 0}, {700, 200}, {-700, 200}, {-700, 0}});
    CityPlan plan;
    plan.roads = sketch.plan;
    plan.ground = ground_of([](glm::vec2 place) { return 200 + place.x / 10; });
    plan.areas = {{polygon_of({{-20, -140}, {20, -60}}), Cover::water}};
    return build_city(std::move(plan));
}

float speed_after(const City& city, float heading, float speed, const Controls& controls) {
    PlayerCar car(city, {city.ground().under({0, 0}), heading}, speed);
    for (Tick i = 0; i < to_ticks(4); ++i) car.drive(controls);
    CHECK(std::abs(city.ground().rise_of(car.pose().position)) < 0.05f);
    CHECK(car.car().slope == doctest::Approx(0.1 * std::cos(heading)).epsilon(0.02));
    return car.speed();
}

TEST_CASE("gravity slows the player uphill and rolls an unbraked car back") {
    const City city = incline();
    const float west = glm::radians(180.0f);
    CHECK(speed_after(city, west, 15, {}) - speed_after(city, 0, 15, {}) ==
          doctest::Approx(2 * 0.98 * 4).epsilon(0.15));
    CHECK(speed_after(city, 0, 0, {.has_pedals = true}) < -0.5f);
    CHECK(std::abs(speed_after(city, 0, 0, {.brake = 0.4f, .has_pedals = true})) < 0.01f);
    CHECK(std::abs(speed_after(city, 0, 0, {})) < 0.01f);
}

TEST_CASE("the player's car stops short of water") {
    const City city = incline();
    PlayerCar car(city, {city.ground().under({0, 0}), glm::radians(-90.0f)}, 10);
    for (Tick i = 0; i < to_ticks(15); ++i) car.drive({.throttle = 0.4f});
    CHECK(car.pose().position.y < -30);
    CHECK(car.pose().position.y > -62);
}

TEST_CASE("lorries slow on a climb and cars do not") {
    const City city = incline();
    std::map<std::pair<bool, bool>, float> fastest;  // by being large, and by climbing
    for (std::uint64_t seed = 1; seed <= 25; ++seed) {
        Simulation simulation(city, {.algorithm = basic, .cars = 8, .culling = Culling::frustum},
                              seed);
        for (Tick i = 0; i < to_ticks(40); ++i)
            simulation.tick(std::array{View{.eye = {0, 0, 900}}});
        for (const CarId id : simulation.fleet().awake())
            if (const Car car = simulation.fleet().car(id);
                std::abs(car.pose.position.y) < 5 && std::abs(car.slope) > 0.09f) {
                float& most = fastest[{car.look.vehicle().is_large(), car.slope > 0}];
                most = std::max(most, car.speed);
            }
    }
    CHECK(fastest.at({true, true}) < 10.5f);
    CHECK(fastest.at({true, false}) > 15);
    CHECK(fastest.at({false, true}) > 17);
}

}  // namespace
}  // namespace malecon
