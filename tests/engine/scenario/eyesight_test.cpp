#include "scenario/measures/eyesight.hpp"

#include <doctest/doctest.h>
#include <glm/trigonometric.hpp>

#include <numbers>

#include "support/test_track.hpp"
#include "vehicle/cameras.hpp"

namespace malecon {
namespace {

using doctest::Approx;

constexpr Look child{Look::first_person + 3};

/// A driver whose eye is over the origin, and looks east.
struct Onlooker {
    explicit Onlooker(City place) : city(std::move(place)) {
        driver.is_in_cockpit = true;
        driver.car.pose.position = -glm::vec3(glm::vec2(drivers_eye(DrivingSide::right)), 0);
        driver.views = {cockpit_view(city, driver.car, {}, {})};
    }

    /// Of one that heads north.
    HazardSight sight_of(Look look, glm::vec2 place, Weather weather = Weather::clear) {
        const Car target{CarId{1}, {{place, 0}, std::numbers::pi_v<float> / 2}, 0, look};
        return eyesight.look_at(target, {driver, around, weather});
    }

    City city;
    Eyesight eyesight{city};
    DriverState driver;
    std::vector<Car> around;
};

TEST_CASE("the visible share and the angular size of a hazard are as on paper") {
    Onlooker onlooker(city_of({house({{20, -30}, {40, 0}}, 10)}));
    // Side on, 4.4 m at 50 m is twice the angle whose tangent is 0.044. The wall hides its back.
    const HazardSight half = onlooker.sight_of(sedan, {50, 0});
    CHECK(glm::degrees(half.angle) == Approx(5.039).epsilon(0.001));
    CHECK(half.share == Approx(0.5).epsilon(0.03));
    CHECK(half.cover == Obstruction::building);
    CHECK(half.cover_place.x == Approx(20).epsilon(0.01));
    CHECK(onlooker.sight_of(sedan, {50, 4}).share == 1);
    CHECK(onlooker.sight_of(sedan, {50, -4}).share == 0);
    CHECK(onlooker.sight_of(sedan, {-50, 0}).cover == Obstruction::out_of_view);
}

TEST_CASE("vehicles and trees and fog and the cockpit's pillars hide a hazard") {
    RoadSketch sketch;
    sketch.add({{-200, -100}, {200, -100}, {200, 100}, {-200, 100}});
    CityPlan plan;
    plan.roads = sketch.plan;
    plan.trees = {{{8, -2}, 10}};
    Onlooker onlooker(build_city(std::move(plan)));
    const auto cover_of = [&](glm::vec2 place, Weather weather = Weather::clear) {
        const HazardSight sight = onlooker.sight_of(child, place, weather);
        return sight.share == 0 ? sight.cover : Obstruction::none;
    };
    CHECK(cover_of({80, -20}) == Obstruction::tree);
    CHECK(cover_of({80, -10}) == Obstruction::none);

    // The left pillar is 0.84 m ahead of the eye and 0.42 m to its left.
    CHECK(cover_of({40, 20}) == Obstruction::own_car);
    CHECK(cover_of({40, 15}) == Obstruction::none);
    CHECK(cover_of({40, 26}) == Obstruction::none);

    onlooker.driver.views.front().range = 100;
    CHECK(cover_of({73, 0}, Weather::fog) == Obstruction::none);
    CHECK(cover_of({75, 0}, Weather::fog) == Obstruction::haze);

    onlooker.around = {{CarId{2}, {{20, 0, 0}, 0}, 0, sedan}};
    CHECK(cover_of({30, 0}) == Obstruction::vehicle);
    CHECK(onlooker.sight_of({Look::first_person}, {30, 0}).share == 0.25f);  // a man's head

    onlooker.around = {{CarId{2}, {{86, 0, 0}, 0}, 0, sedan}};
    CHECK(onlooker.sight_of({Look::first_prop + 4}, {90, 0}).share > 0);  // a ball, under it
}

TEST_CASE("rays through the hierarchy meet what rays through every triangle do") {
    const City city = build_city(random_hill_town(3));
    const Scenery scenery(city, Rect::around({200, 200}, 400));
    SceneryRays rays(city);
    Random random(4);
    const auto any_point = [&] {
        const glm::vec2 place(random.between(0, 400), random.between(0, 400));
        return glm::vec3(place, city.ground().at(place) + random.between(0.2f, 25));
    };
    int clear = 0;
    for (int i = 0; i < 500; ++i) {
        const glm::vec3 from = any_point();
        const glm::vec3 to = any_point();
        const std::optional<SceneryRays::Hit> hit = rays.first_hit(from, to);
        CHECK(hit.has_value() == scenery.blocks(from, to));
        if (hit)
            CHECK_FALSE(scenery.blocks(from, glm::mix(from, hit->place, 0.999f)));
        else
            ++clear;
    }
    CHECK(clear > 50);
    CHECK(clear < 450);
}

}  // namespace
}  // namespace malecon
