#include "vehicle/player.hpp"

#include <doctest/doctest.h>
#include <malecon/engine/error.hpp>
#include <malecon/traffic/footprint.hpp>

#include "city/roads/fixtures.hpp"
#include "city/roads/parking.hpp"
#include "support/marshal.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"
#include "vehicle/cameras.hpp"

namespace malecon {
namespace {

constexpr float one_g = 9.81f;
constexpr float hundred = 100 * kilometres_per_hour;

/// A sheet of asphalt 600 m wide and 3 km long, about the origin.
City proving_ground(Paving paving = Paving::asphalt) {
    RoadSketch sketch;
    Road& road = sketch.add({{-1500, 0}, {1500, 0}});
    road = {road.from, road.to, road.centre, 3, 3, 100};
    road.road_class = RoadClass::service;
    road.paving = paving;
    CityPlan plan;
    plan.roads = sketch.plan;
    for (const float y : {-400.0f, 400.0f})
        plan.buildings.push_back(house(Rect::around({0, y}, 5), 5));
    return build_city(std::move(plan));
}

void hold(PlayerCar& car, const Controls& controls, float seconds) {
    for (Tick i = 0; i < to_ticks(seconds); ++i) car.drive(controls);
}

float metres_to_stop(const City& city, const CarSpec& spec, RoadState roads = RoadState::dry,
                     bool has_pedals = false) {
    PlayerCar car(city, {}, hundred, spec, roads);
    for (Tick i = 0; i < to_ticks(60) && car.speed() > 0.2f; ++i)
        car.drive({.brake = 1, .has_pedals = has_pedals});
    CHECK(std::abs(car.pose().heading) < 0.05f);
    return car.pose().position.x;
}

TEST_CASE("each car stops from 100 km/h in 36 to 45 m and in more where there is less grip") {
    const City city = proving_ground();
    for (const std::string& name : built_in_cars()) {
        INFO(name);
        const float dry = metres_to_stop(city, car_named(name));
        CHECK(dry > 36);
        CHECK(dry < 45);
        CHECK(metres_to_stop(city, car_named(name), RoadState::wet) > 1.3f * dry);
        CHECK(metres_to_stop(city, car_named(name), RoadState::icy) > 5 * dry);
        CHECK(metres_to_stop(proving_ground(Paving::gravel), car_named(name)) > 1.5f * dry);
    }
}

TEST_CASE("with ABS a car stops sooner and still steers") {
    const City city = proving_ground();
    CarSpec spec = car_named("saloon");
    std::array<float, 2> metres{};
    std::array<float, 2> swerves{};
    for (const bool has_abs : {false, true}) {
        spec.has_abs = has_abs;
        metres.at(has_abs ? 1 : 0) = metres_to_stop(city, spec, RoadState::dry, true);
        PlayerCar car(city, {}, hundred, spec);
        hold(car, {.brake = 1, .steering = 0.15f, .has_wheel = true, .has_pedals = true}, 2);
        swerves.at(has_abs ? 1 : 0) = car.pose().position.y;
    }
    CHECK(metres[1] < 0.95f * metres[0]);
    CHECK(swerves[1] > 2 * swerves[0] + 1);
}

TEST_CASE("each car holds a steady circle at 0.75 to 0.95 g and understeers") {
    constexpr float speed = 18;
    const City city = proving_ground();
    for (const std::string& name : built_in_cars()) {
        INFO(name);
        PlayerCar car(city, {}, speed, car_named(name));
        float most = 0;
        float extra_before = 0;
        for (int step = 1; step <= 10; ++step) {
            const auto circle_for = [&](float seconds) {
                const float before = car.pose().heading;
                for (Tick i = 0; i < to_ticks(seconds); ++i) {
                    Controls controls = car.pedals_for(std::min(speed - car.speed(), 1.5f));
                    controls.steering = 0.02f * static_cast<float>(step) / car.spec().lock;
                    controls.has_wheel = true;
                    car.drive(controls);
                }
                return (car.pose().heading - before) / seconds;
            };
            circle_for(2);
            const float yaw_rate = circle_for(1);
            most = std::max(most, yaw_rate * car.speed() / one_g);
            // The harder it corners, the more lock it needs beyond that which the circle's size
            // does.
            const float extra = car.wheel_angle() - car.spec().wheelbase * yaw_rate / car.speed();
            CHECK(extra > extra_before);
            extra_before = extra;
        }
        CHECK(most > 0.75f);
        CHECK(most < 0.95f);
    }
}

TEST_CASE("no way of using the keys but the handbrake spins a car") {
    const City city = proving_ground();
    for (const std::string& name : built_in_cars()) {
        PlayerCar car(city, {}, hundred, car_named(name));
        Random random(1);
        float worst = 0;
        for (int stretch = 0; stretch < 60 && std::abs(car.pose().position.y) < 250; ++stretch) {
            const bool brakes = car.speed() > 20 && random.chance(0.3f);
            const Controls controls{brakes ? 0.0f : 1.0f, brakes ? 1.0f : 0.0f,
                                    static_cast<float>(random.below(3)) - 1};
            for (Tick i = to_ticks(random.between(0.2f, 0.8f)); i > 0; --i) {
                car.drive(controls);
                worst = std::max(
                    worst, std::abs(cross(car.pose().forward(), glm::normalize(car.velocity()))));
            }
        }
        CHECK_MESSAGE(worst < 0.15f, name);
    }
    PlayerCar wild(city, {}, 20);
    hold(wild, {.steering = 1, .handbrake = true}, 1.5f);
    CHECK(wild.skid() > 5);
    CHECK(wild.pose().heading > 1.2f);
}

TEST_CASE("the car changes gear and squats and leans out of a bend") {
    const City city = proving_ground();
    PlayerCar car(city, {});
    hold(car, {.throttle = 1}, 4);
    CHECK(car.speed() > 11);
    CHECK(car.lean().y < -0.005f);
    hold(car, {.throttle = 1}, 4);
    CHECK(car.drivetrain().gear() == 2);
    CHECK(std::abs(car.pose().position.y) < 0.01f);
    hold(car, {.throttle = 0.3f, .steering = 0.5f}, 1.5f);
    CHECK(car.skid() == 0);
    CHECK(car.lean().x > 0.02f);
}

TEST_CASE("the brake reverses on the keys but never with pedals") {
    const City city = proving_ground();
    PlayerCar car(city, {}, 5);
    hold(car, {.brake = 1, .has_pedals = true}, 4);
    const glm::vec3 stopped_at = car.pose().position;
    hold(car, {.brake = 1, .has_pedals = true}, 4);
    CHECK(car.pose().position == stopped_at);
    CHECK(car.drivetrain().gear() == 1);
    car.drive({.has_pedals = true, .shift = -1});
    hold(car, {.throttle = 0.5f, .has_pedals = true}, 2);
    CHECK(car.speed() < -2);
    hold(car, {.throttle = 1}, 4);
    CHECK(car.speed() > 2);
    hold(car, {.brake = 1}, 4);
    CHECK(car.speed() < -2);
}

TEST_CASE("a manual gearbox stays in its gear and refuses one that would wreck it") {
    const City city = proving_ground();
    PlayerCar car(city, {});
    hold(car, {.throttle = 1, .shifts_by_hand = true}, 12);
    CHECK(car.drivetrain().gear() == 1);
    CHECK(car.drivetrain().revs() > 0.95f);
    car.drive({.shifts_by_hand = true, .shift = 1});
    hold(car, {.throttle = 1, .shifts_by_hand = true}, 8);
    car.drive({.shifts_by_hand = true, .shift = -1});
    CHECK(car.drivetrain().gear() == 2);
    CHECK(car.speed() > 25);
}

TEST_CASE("a wheel has one lock at all speeds and a key has less at speed") {
    const City city = proving_ground();
    for (const float speed : {0.0f, 30.0f}) {
        PlayerCar car(city, {}, speed);
        car.drive({.steering = 0.25f, .has_wheel = true});
        CHECK(car.wheel_angle() == doctest::Approx(0.25f * car.spec().lock));
        hold(car, {.steering = 1}, 1.5f);
        CHECK((car.wheel_angle() < 0.2f * car.spec().lock) == (speed > 0));
    }
}

TEST_CASE("a rear-end crash keeps its momentum and knocks the other car on") {
    const City city = proving_ground();
    for (const char* model : {"hatchback", "taxi", "bus"}) {
        PlayerCar car(city, {}, 20);
        std::vector<Car> traffic{
            {.id = CarId{7}, .pose = {{12, 0.3f, 0}, 0}, .look = look_named(model)}};
        float before = 0;
        for (Tick i = 0; i < to_ticks(1) && car.struck().empty(); ++i) {
            before = car.spec().mass * car.speed();
            car.drive({}, {traffic});
        }
        REQUIRE(car.struck().size() == 1);
        CHECK(car.impact() > 5);
        CHECK(car.spec().mass * car.speed() + mass_of(traffic[0]) * car.struck()[0].speed ==
              doctest::Approx(before).epsilon(0.05));
        for (Tick i = 0; i < to_ticks(8); ++i) {
            if (!car.struck().empty()) traffic[0] = car.struck()[0];
            car.drive({.brake = 1, .has_pedals = true}, {traffic});
            REQUIRE_FALSE(Footprint::of(car.pose(), car.spec().look, -0.2f)
                              .way_off(Footprint::of(traffic[0].pose, traffic[0].look)));
        }
        CHECK(car.struck().empty());
        CHECK(traffic[0].pose.position.x > 12.5f);
    }
}

TEST_CASE("a blow on its corner spins the other car") {
    const City city = proving_ground();
    PlayerCar car(city, {}, 15);
    std::vector<Car> traffic{{.pose = {{10, 2, 0}, 1.57f}, .look = look_named("sedan")}};
    for (Tick i = 0; i < to_ticks(5); ++i) {
        car.drive({}, {traffic});
        if (!car.struck().empty()) traffic[0] = car.struck()[0];
    }
    CHECK(traffic[0].pose.heading > 2.3f);
}

TEST_CASE("no car passes through a wall at 200 km/h") {
    const City city = city_of({house({{20, -200}, {20.3f, 200}}, 5)});
    Random random(1);
    for (int trial = 0; trial < 30; ++trial) {
        PlayerCar car(city, {{random.between(0, 5), 0, 0}, random.between(-1.2f, 1.2f)},
                      2 * hundred, car_named(built_in_cars()[trial % 3]));
        float blows = 0;
        for (Tick i = 0; i < to_ticks(2); ++i) {
            car.drive({.throttle = 1});
            blows += car.impact();
            REQUIRE(car.pose().position.x < 19.4f);
        }
        CHECK(blows > 10);
    }
}

TEST_CASE("a glancing blow slides along the wall") {
    const City city = city_of({house({{-200, 5}, {200, 30}}, 10)});
    PlayerCar car(city, {{-150, -5, 0}, 0.25f}, 15);
    float blows = 0;
    for (Tick i = 0; i < to_ticks(8); ++i) {
        car.drive({.throttle = 1});
        blows += car.impact();
    }
    CHECK(blows > 1);
    CHECK(car.speed() > 18);
}

TEST_CASE("a kerb lifts the car and tugs at the wheel and a lamp post stops it") {
    const City city = city_of({});
    PlayerCar car(city, {{40, -301.6f, 0}, -0.2f}, 8);
    float hardest_tug = 0;
    while (car.pose().position.y > -304.7f) {
        car.drive({.throttle = 0.2f});
        hardest_tug = std::max(hardest_tug, std::abs(car.steering_force()));
    }
    CHECK(car.pose().position.z > 0.1f);
    CHECK(hardest_tug > 0.2f);

    const glm::vec3 post = fixtures_in(city, {{0, -310}, {100, -290}}).at(0).foot;
    PlayerCar other(city, {post - glm::vec3(10, 0, 0), 0}, 10);
    hold(other, {}, 3);
    CHECK(other.pose().position.x < post.x - 2);
}

TEST_CASE("a parked car stops the player's") {
    for (const bool has_parked_cars : {true, false}) {
        CityPlan plan = built_in_city("grid:3").value();
        plan.has_parked_cars = true;
        const City parked = build_city(plan);
        const Pose target = bays_near(parked, parked.grid.bounds()).at(0).cars.at(0).pose;
        plan.has_parked_cars = has_parked_cars;
        const City city = build_city(plan);
        const glm::vec2 across = left_of(target.forward());  // toward the middle of the road
        PlayerCar car(
            city, {target.position + glm::vec3(across * 4.5f, 0), std::atan2(-across.y, -across.x)},
            5);
        float nearest = widest_city;
        for (Tick i = 0; i < to_ticks(2); ++i) {
            car.drive({});
            nearest = std::min(nearest, glm::distance(car.pose().position, target.position));
        }
        CHECK((nearest > 3) == has_parked_cars);
    }
}

TEST_CASE("neither the player's car nor its cameras ever enter a building") {
    const City city = build_city(random_town(2));
    PlayerCar car(city, city.start);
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

TEST_CASE("a lost car is put back on the nearest lane") {
    const City city = city_of({});
    PlayerCar car(city, {{40, -250, 0}, 0.4f});
    car.return_to_road();
    CHECK(car.pose().position.x == doctest::Approx(40).epsilon(0.01));
    CHECK(car.pose().position.y == doctest::Approx(-301.6));
    CHECK(car.pose().forward().x == doctest::Approx(1));
}

TEST_CASE("a car of one's own comes from a file and a mistake in it gets its line") {
    const Scratch scratch;
    std::string text = read_file(MALECON_SOURCE "/assets/cars.toml");
    CHECK(car_named(scratch.write("a.toml", text.replace(text.find("1650"), 4, "1234"))).mass ==
          1234);
    CHECK(mentions(refusal_of<InputError>([&] {
                       car_named(scratch.write("b.toml", text.replace(text.find("8.6"), 3, "1.6")));
                   }),
                   "gears should be"));
    CHECK(mentions(refusal_of<InputError>([] { car_named("tank"); }), "saloon, hatchback, pickup"));
}

TEST_CASE("from the stop line a driver sees a light of their own through the windscreen") {
    const City city = build_city(built_in_city("bahia").value());
    const std::vector<Fixture> fixtures = fixtures_in(city, city.grid.bounds());
    int lanes = 0;
    int with_a_light = 0;
    for (std::uint32_t i = 0; i < city.network.lanes().size(); ++i) {
        const Lane& lane = city.network.lane(LaneId{i});
        if (lane.is_turn || !lane.carries_traffic() ||
            !city.network.lane(lane.first_exit).signal.exists())
            continue;
        const Pose pose = city.network.pose_at(
            city.network.place_at(LaneId{i}, city.network.stop_line(LaneId{i}) - 2.7f));
        ++lanes;
        with_a_light +=
            std::ranges::any_of(fixtures,
                                [&](const Fixture& light) {
                                    const glm::vec2 way = light.foot - pose.position;
                                    const float ahead = glm::dot(way, pose.forward());
                                    return light.kind == Fixture::Kind::traffic_light &&
                                           light.road == lane.road &&
                                           glm::dot(light.facing, pose.forward()) < -0.9f &&
                                           ahead > 6 && ahead < 60 &&
                                           std::abs(cross(pose.forward(), way)) < 0.7f * ahead;
                                })
                ? 1
                : 0;
    }
    CHECK(lanes > 100);
    CHECK(with_a_light == lanes);
}

}  // namespace
}  // namespace malecon
