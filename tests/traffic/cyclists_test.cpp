// A cyclist and some cars, on a ring of long straight streets.
#include <doctest/doctest.h>
#include <malecon/traffic/footprint.hpp>
#include <malecon/traffic/people.hpp>

#include "support/marshal.hpp"
#include "support/scenes.hpp"

namespace malecon {
namespace {

struct Ride {
    enum class Street : std::uint8_t { two_way, narrow, with_cycle_lane };

    static RoadNetwork network_of(Street street) {
        RoadSketch sketch;
        const std::array corners = Rect{{}, {600, 600}}.corners();
        for_each_edge(corners, [&](glm::vec2 from, glm::vec2 to) {
            sketch.add({from, to}).lanes_backward = street == Street::two_way ? 1 : 0;
        });
        RoadNetwork network(sketch.plan);
        if (street == Street::with_cycle_lane) network.add_cycle_lane(LaneId{0});
        return network;
    }

    explicit Ride(Street street) : network(network_of(street)) {
        Random random(1);
        cyclists->add(CarId{}, {network.place_at(LaneId{0}, 90), cyclists->look_for({}, random)});
        REQUIRE(cyclists->wake(CarId{}));
        for (const std::uint32_t id : {0, 1}) {
            cars->add(CarId{id},
                      {network.place_at(LaneId{0}, id == 0 ? 40 : 10), look_named("sedan")});
            REQUIRE(cars->wake(CarId{id}));
        }
    }

    void go(float seconds) {
        for (Tick i = 0; i < to_ticks(seconds); ++i) {
            cars->advance();
            cyclists->advance();
            const Car cyclist = cyclists->car(CarId{});
            slowest_cyclist = std::min(slowest_cyclist, cyclist.speed);
            for (const CarId id : cars->awake()) {
                const Car car = cars->car(id);
                slowest_car = std::min(slowest_car, car.speed);
                while (Footprint::of(cyclist.pose, cyclist.look, room)
                           .way_off(Footprint::of(car.pose, car.look)) &&
                       room > 0)
                    room -= 0.05f;
            }
        }
    }
    std::ptrdiff_t cars_ahead() const {
        return std::ranges::count_if(cars->awake(), [&](CarId id) {
            return cars->place_of(id) > cyclists->place_of(CarId{});
        });
    }

    RoadNetwork network;
    std::unique_ptr<Fleet> cars = Fleet::make(Drivers::idm, network, 1);
    std::unique_ptr<Fleet> cyclists = make_cyclists(*cars, 1);
    float room = 5;  // metres, the least that a car has left the cyclist
    float slowest_cyclist = 100;
    float slowest_car = 100;
};

TEST_CASE("cars swing out to pass a cyclist with a metre to spare") {
    Ride ride(Ride::Street::two_way);
    ride.go(35);
    CHECK(ride.cars_ahead() == 2);
    CHECK(ride.room > 1);
    CHECK(ride.slowest_cyclist > 3.5f);
}

TEST_CASE("cars wait behind a cyclist where the street is too narrow to pass") {
    Ride ride(Ride::Street::narrow);
    ride.go(35);
    CHECK(ride.cars_ahead() == 0);
    CHECK(ride.room > 2);
}

TEST_CASE("cars need not slow for a cyclist in a cycle lane who later rejoins them") {
    Ride ride(Ride::Street::with_cycle_lane);
    ride.go(30);
    CHECK(ride.cars_ahead() == 2);
    CHECK(ride.slowest_car > 9);
    ride.go(120);
    CHECK(ride.room > 0.9f);
    CHECK(ride.cyclists->place_of(CarId{}).lane != LaneId{0});
}

TEST_CASE("cyclists keep off fast roads and out of streets that lead only to one") {
    RoadSketch sketch;
    sketch.add_grid(2, 150);
    sketch.add({{300, 300}, {450, 300}}).lanes_backward = 0;
    sketch.add({{450, 300}, {450, 0}, {300, 0}}).road_class = RoadClass::motorway;
    const RoadNetwork network(sketch.plan);
    const auto cars = Fleet::make(Drivers::idm, network, 1);
    const auto cyclists = make_cyclists(*cars, 1);
    Random random(1);
    while (cyclists->size() < 20)
        if (const LanePlace place = network.random_place(random); cyclists->suits(place.lane))
            cyclists->add(static_cast<CarId>(cyclists->size()),
                          {place, cyclists->look_for({}, random)});
    float easternmost = 0;
    for (Tick i = 0; i < to_ticks(600); ++i) {
        cyclists->advance();
        if (i % 200 != 0) continue;
        for (std::uint32_t id = 0; id < 20; ++id)
            easternmost = std::max(easternmost, cyclists->pose_of(CarId{id}).position.x);
    }
    CHECK(easternmost == doctest::Approx(300).epsilon(0.03));
}

TEST_CASE("a cyclist who is hit is counted once and ends on the ground") {
    Ride ride(Ride::Street::two_way);
    std::size_t hits = 0;
    for (Tick i = 0; i < to_ticks(2); ++i) {
        hits += ride.cyclists->meet({.pose = ride.cyclists->pose_of(CarId{}), .speed = 8});
        ride.go(1.5f * tick_seconds);
    }
    CHECK(hits == 1);
    CHECK(ride.cyclists->car(CarId{}).fall == 1);
    std::vector<Car> guests;
    ride.cars->guests().find_cars(guests);
    CHECK(guests.empty());
    ride.go(40);
    CHECK(ride.cars_ahead() == 2);
    CHECK(ride.room > 0.3f);
}

}  // namespace
}  // namespace malecon
