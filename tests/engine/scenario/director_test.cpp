#include "scenario/director.hpp"

#include <doctest/doctest.h>
#include <malecon/traffic/footprint.hpp>

#include <numbers>

#include "scenario/measures/examiner.hpp"
#include "session/replay/spectator.hpp"
#include "sight/audit.hpp"
#include "support/scenes.hpp"

namespace malecon {
namespace {

using doctest::Approx;

constexpr float north = std::numbers::pi_v<float> / 2;

/// Three by three blocks of 100 m, built up to 8 m from the streets' centre lines.
City town(int lanes = 1) {
    RoadSketch sketch;
    sketch.add_grid(3, 100);
    sketch.plan.signals = {{200, 200}};
    for (Road& road : sketch.plan.roads) road.lanes_forward = road.lanes_backward = lanes;
    CityPlan plan;
    plan.roads = sketch.plan;
    for (const float x : {0.0f, 100.0f, 200.0f})
        for (const float y : {0.0f, 100.0f, 200.0f})
            plan.buildings.push_back(house({{x + 8, y + 8}, {x + 92, y + 92}}, 12));
    return build_city(std::move(plan));
}

LanePlace lane_at(const City& city, glm::vec2 place, float heading) {
    return nearest_lane(city, {{place, 0}, heading}, LaneKind::with_traffic, 10).value();
}

/// A scenario whose player goes east along y = 100 at a steady speed.
struct Play {
    Play(const City& city, const Scenario& scenario, float speed)
        : simulation(city, scenario.settings, 1), director(city, scenario), examiner(city) {
        driver.car = {.pose = city.network.pose_at(lane_at(city, {15, 100}, 0)), .speed = speed};
    }

    const Frame& tick() {
        driver.car.pose.position.x += driver.car.speed * tick_seconds;
        driver.views = {{.eye = driver.car.pose.position + glm::vec3(0, 0, 1.2f),
                         .forward = {1, 0, 0},
                         .aspect = 3}};
        Settings settings = simulation.settings();
        director.direct(driver, simulation, settings);
        const Frame& frame = simulation.tick(driver.views, driver.car);
        director.find_hazards(simulation);
        summary.add(frame.tick, driver.car.speed,
                    examiner.watch(driver, frame, director.hazards()));
        simulation.change(settings);
        return frame;
    }
    void run(float seconds) {
        for (Tick i = 0; i < to_ticks(seconds); ++i) tick();
    }
    bool has_vehicle() { return simulation.guests().has_course(CarId{first_guest_id}); }
    Car vehicle() { return simulation.guests().car(CarId{first_guest_id}).value(); }

    Simulation simulation;
    Director director;
    Examiner examiner;
    Summary summary;
    DriverState driver;
};

TEST_CASE("a hazard enters unseen and is first sighted when rays first reach it") {
    const City city = town();
    const Scenery scenery(city);
    Random random(9);
    for (int trial = 0; trial < 6; ++trial) {
        const float side = trial % 2 == 0 ? 1 : -1;
        Scenario scenario;
        // The place that is asked for is in plain sight, on the last trials.
        scenario.actors = {
            {"hazard",
             random_look(random, true),
             lane_at(city, {100, 100 - side * (trial < 4 ? 40.0f : 11.0f)}, side * north),
             random.between(5, 11),
             Trigger{.place = glm::vec2(100, 100), .arrival = random.between(3, 5)},
             {{.is_hazard = true}}}};
        Play play(city, scenario, random.between(8, 14));
        Tick entered = 0;
        Tick reached = 0;
        while (play.simulation.fleet().now() < to_ticks(25) && reached == 0) {
            if (play.driver.car.pose.position.x > 85) play.driver.car.speed = 0;
            const Frame& frame = play.tick();
            if (!play.has_vehicle()) continue;
            if (entered == 0) entered = frame.tick;
            if (!scenery.shows(frame.views[0], play.vehicle())) continue;
            reached = frame.tick;
            CHECK(frame.cars.size() == 1);
        }
        play.run(0.1f);
        CHECK(entered > ticks_per_second);
        CHECK(reached > entered);
        CHECK(std::abs(static_cast<int>(play.summary.hazards.at(0).seen - reached)) <= 2);
    }
}

TEST_CASE("a scripted vehicle changes speed and lane and brakes and follows its path") {
    const City city = town(2);
    Scenario scenario;
    const RoadId goal = city.network.lane(lane_at(city, {100, 250}, north).lane).road;
    const RoadId before_it = city.network.lane(lane_at(city, {100, 150}, north).lane).road;
    scenario.actors = {{"van",
                        {},
                        lane_at(city, {14, -5}, 0),
                        5,
                        std::nullopt,
                        {{.speed = 10},
                         {.when = {.time = 3}, .change_lane = Side::left},
                         {.when = {.after = 3}, .braking = 5},
                         {.when = {.time = 9}, .path = {{before_it, goal}}, .speed = 12}}}};
    Play play(city, scenario, 0);
    play.run(2.9f);
    CHECK(play.vehicle().speed == Approx(10));
    const float kerb_lane = play.vehicle().pose.position.y;
    play.run(3.1f);
    CHECK(play.vehicle().pose.position.y - kerb_lane > 2.5f);
    const float braked_at = play.vehicle().pose.position.x;
    play.run(2.5f);
    CHECK(play.vehicle().speed == 0);
    CHECK(play.vehicle().lamps.brake);
    CHECK(play.vehicle().pose.position.x - braked_at == Approx(10).epsilon(0.04));  // v² / 2a
    play.run(30);
    CHECK(city.network.lane(lane_at(city, play.vehicle().pose.position, north).lane).road == goal);
}

TEST_CASE("a scripted vehicle stops at a red light unless it is told not to") {
    const City city = town();
    const LanePlace place = lane_at(city, {130, 200}, 0);
    const Lane& turn = city.network.lane(city.network.lane(place.lane).first_exit);
    Tick red = 0;
    while (turn.signal.light_at(red) != Light::red ||
           turn.signal.light_at(red + to_ticks(12)) != Light::red)
        ++red;
    for (const bool ignores : {false, true}) {
        Scenario scenario;
        scenario.actors = {
            {"car",
             {},
             place,
             0,
             std::nullopt,
             {{.when = {.time = to_seconds(red)}, .speed = 11, .ignores_lights = ignores}}}};
        Play play(city, scenario, 0);
        play.run(to_seconds(red) + 12);
        CHECK((play.vehicle().pose.position.x > 195) == ignores);
        CHECK((play.vehicle().speed < 0.5f) != ignores);
    }
}

TEST_CASE("traffic queues behind a scripted vehicle and nothing moves it") {
    const City city = town();
    Scenario scenario;
    scenario.settings.cars = 90;
    scenario.actors = {{"stalled", {}, lane_at(city, {70, 100}, 0), 0, std::nullopt, {}}};
    Play play(city, scenario, 0);
    play.driver.car.pose.position.y -= 4;  // on the pavement
    play.tick();
    const Car stalled = play.vehicle();
    bool has_queue = false;
    for (Tick i = 0; i < to_ticks(90); ++i)
        for (const Car& car : play.tick().cars) {
            if (car.id == stalled.id) continue;
            REQUIRE_FALSE(Footprint::of(car.pose, car.look)
                              .way_off(Footprint::of(stalled.pose, stalled.look)));
            has_queue |=
                car.speed < 0.1f && glm::distance(car.pose.position, stalled.pose.position) < 14;
        }
    CHECK(has_queue);
    CHECK(play.vehicle().pose.position == stalled.pose.position);
}

TEST_CASE("cues and the route and the camera and the end each come in their turn") {
    const City city = town();
    Scenario scenario;
    scenario.cues = {
        {.when = {.place = glm::vec2(60, 100), .distance = 15}, .caption = Text{"near", {}}},
        {.when = {.after = 1}, .algorithm = Algorithm{false, false}}};
    scenario.camera = {{1, {0, 0, 50}, {0, 100, 0}}, {3, {40, 0, 50}, {40, 100, 0}}};
    scenario.route = {city.network.lane(lane_at(city, {100, 150}, north).lane).road};
    scenario.time_limit = 5;
    Play play(city, scenario, 10);
    play.run(2.9f);
    CHECK(play.director.directions().caption.plain.empty());
    play.run(0.5f);
    CHECK(play.director.directions().caption.plain == "near");
    CHECK(play.simulation.settings().algorithm.tbv);
    play.run(1);
    CHECK_FALSE(play.simulation.settings().algorithm.tbv);

    const Directions::Turn turn = play.director.directions().next_turn.value();
    CHECK(turn.is_left);
    CHECK(std::abs(turn.metres - 36) < 6);
    CHECK_FALSE(play.director.camera_at(to_ticks(0.5f), {}));
    CHECK(play.director.camera_at(to_ticks(2), {}).value().eye.x == Approx(20));
    CHECK_FALSE(play.director.is_over());
    play.run(1);
    CHECK(play.director.is_over());
    CHECK_FALSE(play.director.directions().has_arrived);
}

TEST_CASE("no car comes or goes in the sight of a spectator whom the simulation knows nothing of") {
    const City city = town();
    Simulation simulation(city, {.drivers = Drivers::thesis, .cars = 60}, 1);
    Spectator spectator(city);
    const std::array driver{View{.eye = {100, 130, 1.2f}, .forward = {0, 1, 0}}};
    const std::array above{View{.eye = {100, -60, 120}, .forward = {0, 0.8f, -0.6f}}};
    const auto pops = [&](std::span<const Car> from, std::span<const Car> to) {
        return std::ranges::count_if(from, [&](const Car& car) {
            return std::ranges::none_of(to,
                                        [&](const Car& other) {
                                            return other.id == car.id &&
                                                   glm::distance(other.pose.position,
                                                                 car.pose.position) < 1;
                                        }) &&
                   // Well within it, so that it cannot just have driven out.
                   std::ranges::all_of(std::array{-1.0f, 1.0f}, [&](float step) {
                       return is_in_sight(
                           city, above,
                           {car.pose.position + glm::vec3(car.pose.forward() * step, 0),
                            car.pose.heading},
                           car.look);
                   });
        });
    };
    std::vector<Car> shown;
    std::vector<Car> drawn;
    std::ptrdiff_t popped = 0;
    std::ptrdiff_t would_pop = 0;
    std::size_t cars_shown = 0;
    for (Tick i = 0; i < to_ticks(40); ++i) {
        const Frame& frame = simulation.tick(driver);
        std::vector<Car> awake;
        for (const CarId id : simulation.fleet().awake())
            awake.push_back(simulation.fleet().car(id));
        const std::vector<Car>& cars = spectator.watch(frame, awake, {}, above).cars;
        if (i > 0) popped += pops(shown, cars) + pops(cars, shown);
        would_pop += pops(drawn, frame.cars);
        shown = cars;
        drawn = frame.cars;
        cars_shown += cars.size();
    }
    CHECK(popped == 0);
    CHECK(would_pop > 5);
    CHECK(cars_shown > to_ticks(40));
}

}  // namespace
}  // namespace malecon
