// The player, the autopilot, scripts, wrecks and the traffic, on one road.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/session/session.hpp>
#include <malecon/traffic/footprint.hpp>

#include <set>

#include "sim/drive_audit.hpp"
#include "sim/simulation.hpp"
#include "support/drive.hpp"
#include "support/osm_sketch.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

/// On a ring of 400 m a side, along whose south side the player starts eastward.
Stage on_a_ring(std::string_view scenario, std::string_view tags = "highway=tertiary") {
    OsmSketch map;
    map.ring(400, tags);
    map.way({{200, 400}, {200, 300}}, "highway=residential");  // so that the two directions join
    const Scratch scratch;
    scratch.write("ring.osm", map.xml());
    return Stage(
        scratch.write("a.toml", fmt::format("city = 'ring.osm'\n{}\n[start]\nplace = {{ x = -160, "
                                            "y = -200 }}\ntoward = {{ x = 0, y = -200 }}\n",
                                            scenario)));
}

constexpr const char* parked_lorry =
    "vehicle = [{ model = 'lorry', place = { x = 0, y = -200 }, toward = { x = 50, y = -200 } }]\n";

std::size_t count_of(const Session& session, DriverEvent event) {
    return session.summary().events[index_of(event)];
}

void check_none_overlap(std::span<const Car> cars) {
    for (std::size_t i = 0; i < cars.size(); ++i)
        for (const Car& other : cars.first(i))
            REQUIRE_FALSE(Footprint::of(cars[i].pose, cars[i].look, -0.1f)
                              .way_off(Footprint::of(other.pose, other.look)));
}

TEST_CASE("the autopilot keeps to the lanes and the lights and out of the traffic in each car") {
    const Stage stage("grid:4");
    std::uint64_t seed = 0;
    for (const char* car : {"saloon", "hatchback", "pickup"}) {
        Session session(
            stage,
            stage.options({.seed = ++seed, .autopilot = true, .car = car, .measures = true}));
        while (session.frame().tick < to_ticks(120)) {
            session.tick();
            REQUIRE(is_near_lane(stage.city(), session.driver().car.pose.position, 0.8f, 0.8f));
        }
        CHECK(count_of(session, DriverEvent::collision) +
                  count_of(session, DriverEvent::red_light) ==
              0);
        CHECK(session.summary().metres > 400);
    }
}

TEST_CASE("the autopilot and the traffic pass a parked lorry when the other lane is clear") {
    const Stage stage =
        on_a_ring(std::string("autopilot = true\nsettings = { cars = 25, algorithm = 'basic' }\n") +
                  parked_lorry);
    Session session(stage);
    std::set<CarId> passed;
    bool has_passed = false;
    while (session.frame().tick < to_ticks(200)) {
        session.tick();
        const auto is_beside_it = [](const Car& car) {
            return Rect{{-1, -200}, {1, -196}}.contains(car.pose.position) &&
                   car.pose.forward().x > 0.9f;
        };
        has_passed = has_passed || is_beside_it(session.driver().car);
        if (session.frame().tick % 6 != 0) continue;
        std::vector<Car> cars{
            session.simulation()->guests_if_any()->car(CarId{first_guest_id}).value()};
        for (const CarId id : session.simulation()->fleet().awake())
            cars.push_back(session.simulation()->fleet().car(id));
        check_none_overlap(cars);
        for (const Car& car : cars)
            if (is_beside_it(car)) passed.insert(car.id);
    }
    CHECK(has_passed);
    CHECK(passed.size() > 4);
    CHECK(count_of(session, DriverEvent::collision) == 0);
}

TEST_CASE("nobody passes where the street is too narrow") {
    Session session(
        on_a_ring(std::string("autopilot = true\nsettings.cars = 0\n").append(parked_lorry),
                  "highway=residential oneway=yes"));
    while (session.frame().tick < to_ticks(50)) session.tick();
    CHECK(session.driver().car.pose.position.x == doctest::Approx(-12).epsilon(0.4));
    CHECK(count_of(session, DriverEvent::collision) == 0);
}

TEST_CASE("the autopilot finds its way back from off the road") {
    Session session(on_a_ring("settings.cars = 0"));
    while (session.driver().car.pose.position.y > -215)
        session.tick({{.throttle = 0.4f, .steering = -0.2f}});
    session.toggle_autopilot();
    for (Tick i = 0; i < to_ticks(60); ++i) session.tick();
    CHECK(is_near_lane(session.city(), session.driver().car.pose.position, 0.8f, 0.8f));
    CHECK(session.driver().car.speed > 3);
}

/// Straight on at full throttle, until it hits something.
void ram(Session& session, DriveAudit& audit) {
    while (session.driver().impact < 1) {
        session.tick({{.throttle = 1}});
        audit.watch(session.simulation()->fleet(), session.frame());
        REQUIRE(session.driver().car.pose.position.x < 190);
    }
}

TEST_CASE("a car that is hit stops with its hazard lamps on and is cleared only out of sight") {
    const Stage stage = on_a_ring("settings = { cars = 60, algorithm = 'tbv' }");
    const Scratch scratch;
    SessionOptions options = stage.options();
    options.files.recording = scratch.path("crash.drive");
    Session session(stage, options);
    DriveAudit audit(stage.city());
    ram(session, audit);
    const CarId hit = session.driver().struck.at(0).id;
    const Fleet& fleet = session.simulation()->fleet();
    const glm::vec3 hit_at = fleet.pose_of(hit).position;
    bool has_queue = false;
    for (Tick i = 0; i < to_ticks(60); ++i) {
        session.tick({{.brake = 1, .has_pedals = true}});
        if (i < to_ticks(8)) audit.watch(fleet, session.frame());
        for (const Car& car : session.frame().near_player)
            has_queue = has_queue || (car.speed < 0.1f && !(car.lamps.left && car.lamps.right));
    }
    const Car wreck = fleet.car(hit);
    CHECK(glm::distance(wreck.pose.position, hit_at) > 3);
    CHECK((wreck.speed == 0 && wreck.lamps.left && wreck.lamps.right));
    CHECK(has_queue);
    CHECK(audit.tally().popped + audit.tally().wrongly_hidden == 0);
    CHECK(count_of(session, DriverEvent::collision) >= 1);
    session.finish();

    const Stage recording(scratch.path("crash.drive"));
    Session replay(recording, recording.options({.replay = {.simulates = true}}));
    while (!replay.is_over()) replay.tick();
    CHECK(replay.state_hash() == session.state_hash());
}

TEST_CASE("a wreck stays while it is watched from afar and goes once it is not") {
    const City city = city_of({});
    Simulation simulation(city, {.algorithm = basic, .cars = 1}, 1);
    View view;
    view.eye = {0, 0, 1.2f};
    simulation.tick(std::span(&view, 1));
    const Car car = simulation.fleet().car(CarId{});
    simulation.guests().wreck(car);
    for (const bool is_watched : {true, false}) {
        view.forward = glm::normalize(car.pose.position) * (is_watched ? 1.0f : -1.0f);
        for (Tick i = 0; i < to_ticks(60); ++i) simulation.tick(std::span(&view, 1));
        CHECK(simulation.guests().is_wreck(car.id) == is_watched);
    }
    CHECK(simulation.fleet().size() == 1);
}

TEST_CASE("a car of the thesis can be hit and that counts but it goes on as it would have") {
    const Stage stage =
        on_a_ring("settings = { cars = 60, drivers = 'thesis', algorithm = 'tbv' }");
    Session session(stage);
    DriveAudit audit(stage.city());
    ram(session, audit);
    CHECK(count_of(session, DriverEvent::collision) == 1);
    CHECK(session.driver().struck.empty());
    Session idle(stage);
    while (idle.frame().tick < session.frame().tick) idle.tick();
    CHECK(idle.state_hash() == session.state_hash());
}

TEST_CASE("a route that takes a long way round gets a warning with its line") {
    const Stage stage = on_a_ring("route = [{ x = -100, y = -200 },\n{ x = -200, y = -150 }]",
                                  "highway=tertiary oneway=yes");
    CHECK(on_a_ring("route = [{ x = 100, y = -200 }]", "highway=tertiary oneway=yes")
                  .warnings()
                  .size() +
              1 ==
          stage.warnings().size());
    CHECK(mentions(stage.warnings().back(), "line 3: the route cannot be driven as given"));
}

TEST_CASE("cars do not stop for each other at a plain bend") {
    for (const char* tags : {"highway=residential", "highway=primary"}) {
        OsmSketch map;
        map.ring(200, tags);
        const RoadNetwork network(map.plan().roads);
        const std::unique_ptr<Fleet> fleet = Fleet::make(Drivers::idm, network, 1);
        for (std::uint32_t i = 0; i < 24; ++i) {
            fleet->add(CarId{i}, {network.place_at(LaneId{i % 2}, 20 + 30 * static_cast<float>(i)),
                                  look_named("van")});
            REQUIRE(fleet->wake(CarId{i}));
        }
        CHECK_MESSAGE(drive(*fleet, 200).longest_wait < 1, std::string(tags));
    }
}

TEST_CASE("the halves of a dual carriageway that are drawn too close do not take turns") {
    for (const float apart : {4.0f, 7.0f}) {
        OsmSketch map;
        const char* const tags = "highway=primary oneway=yes lanes=2";
        map.way({{0, 0}, {600, 0}}, tags);
        map.way({{600, apart}, {0, apart}}, tags);
        map.way({{600, 0}, {700, -60}, {760, 0}, {700, 60}, {600, apart}}, tags);
        map.way({{0, apart}, {-100, 60}, {-160, 0}, {-100, -60}, {0, 0}}, tags);
        const City city = map.city();
        CHECK(is_warned_of(city.warnings, "on another road's, left empty: 2") == (apart < 6));
        CHECK(drive(*waking_fleet(city.network, 30, 1), 200).longest_wait < 30);
    }
}

TEST_CASE("buses take the bus lane and call at its stop and cars do neither") {
    OsmSketch map;
    map.way({{0, 0}, {600, 0}}, "highway=primary oneway=yes lanes=3 lanes:bus=1 name=Avenue");
    map.way({{600, 0}, {700, 100}, {600, 200}, {0, 200}, {-100, 100}, {0, 0}},
            "highway=primary oneway=yes");
    map.node({400, -7}, "highway=bus_stop");
    const City city = map.city();
    const RoadNetwork& network = city.network;
    REQUIRE(network.bus_stops_on(LaneId{0}).size() == 1);
    const glm::vec3 stop = network.pose_at(network.bus_stops_on(LaneId{0}).front()).position;
    const std::unique_ptr<Fleet> fleet = waking_fleet(network, 9, 1, "bus");
    int in_bus_lane = 0;
    const Marshal marshal = drive(*fleet, 300, [&](const Car& car, LaneId lane, const Marshal&) {
        if (!network.lane(lane).is_for_buses) return;
        CHECK(car.look.vehicle().is_bus);
        ++in_bus_lane;
    });
    CHECK(in_bus_lane > 4);
    CHECK(marshal.longest_wait > 13);
    CHECK(marshal.longest_wait < 30);
    bool has_called = false;
    for (Tick i = 0; i < to_ticks(150); ++i) {
        fleet->advance();
        for (const CarId id : fleet->awake())
            has_called = has_called || (fleet->car(id).speed == 0 &&
                                        glm::distance(fleet->pose_of(id).position, stop) < 7);
    }
    CHECK(has_called);
}

TEST_CASE("a map whose limits are in miles is known by them") {
    OsmSketch map;
    map.ring(200, "highway=residential maxspeed=20mph");
    map.way({{100, 0}, {100, 200}}, "highway=tertiary");
    const City city = map.city();
    CHECK(city.has_limits_in_miles);
    CHECK_FALSE(Stage("grid:1").city().has_limits_in_miles);
}

}  // namespace
}  // namespace malecon
