#include <doctest/doctest.h>
#include <malecon/traffic/fleet.hpp>

#include "support/scenes.hpp"

namespace malecon {
namespace {

constexpr std::uint32_t car_count = 60;

std::unique_ptr<Fleet> sleeping_fleet(const RoadNetwork& network,
                                      Drivers drivers = Drivers::thesis) {
    std::unique_ptr<Fleet> fleet = Fleet::make(drivers, network, 7);
    Random random(7);
    for (std::uint32_t i = 0; i < car_count; ++i)
        fleet->add(CarId{i}, {network.random_place(random), random_look(random, false)});
    return fleet;
}

TEST_CASE("a car that sleeps wakes exactly where it would have driven") {
    const RoadNetwork network(random_town(1).roads);
    const std::array twins{sleeping_fleet(network), sleeping_fleet(network)};
    Fleet& steady = *twins[0];
    Fleet& fitful = *twins[1];
    for (std::uint32_t i = 0; i < car_count; ++i) steady.wake(CarId{i});
    const LanePlace start = steady.place_of(CarId{0});

    Random random(8);
    for (Tick tick = 0; tick < to_ticks(120); ++tick) {
        steady.advance();
        fitful.advance();
        if (!random.chance(0.1f)) continue;
        const auto car = static_cast<CarId>(random.below(car_count));
        if (fitful.is_asleep(car))
            fitful.wake(car);
        else
            fitful.sleep(car);
        REQUIRE(fitful.place_of(car) == steady.place_of(car));
    }
    CHECK(fitful.state_hash() == steady.state_hash());
    CHECK(steady.place_of(CarId{0}) != start);
}

TEST_CASE("many cars caught up at once are where each would be alone") {
    const RoadNetwork network(random_town(4).roads);
    for (const Drivers drivers : {Drivers::thesis, Drivers::idm}) {
        const std::array twins{sleeping_fleet(network, drivers), sleeping_fleet(network, drivers)};
        std::vector<CarId> cars;
        for (std::uint32_t i = 0; i < car_count; ++i) cars.push_back(CarId{i});
        for (const Tick ticks : {1, 100, 700, 20'000}) {
            for (Tick tick = 0; tick < ticks; ++tick)
                for (const auto& fleet : twins) fleet->advance();
            twins[0]->catch_up(cars);
            CHECK(twins[0]->state_hash() == twins[1]->state_hash());
        }
    }
}

TEST_CASE("a car stays within its reach") {
    const RoadNetwork network(random_town(2).roads);
    Drivers drivers{};
    SUBCASE("thesis") { drivers = Drivers::thesis; }
    SUBCASE("idm") { drivers = Drivers::idm; }
    const std::unique_ptr<Fleet> owner = sleeping_fleet(network, drivers);
    Fleet& fleet = *owner;
    for (const Tick period : {1, 20, 300, 1500}) {
        std::vector<Reach> reaches;
        const glm::vec3 start = fleet.pose_of(CarId{0}).position;
        for (std::uint32_t i = 0; i < car_count; ++i)
            reaches.push_back(fleet.reach(CarId{i}, period));
        for (Tick tick = 0; tick < period; ++tick) {
            fleet.advance();
            if (period >= to_ticks(5))
                REQUIRE(glm::distance(start, fleet.pose_of(CarId{0}).position) <=
                        fleet.top_speed() * to_seconds(period));
            for (std::uint32_t i = 0; i < car_count; ++i) {
                const Rect inner = Rect{reaches[i].min, reaches[i].max}.grown(
                    0.001f - fleet.look_of(CarId{i}).radius());
                REQUIRE(inner.contains(fleet.pose_of(CarId{i}).position));
            }
        }
    }
}

TEST_CASE("two cars cannot be put on one place") {
    const RoadNetwork network(random_town(3).roads);
    const std::unique_ptr<Fleet> owner = sleeping_fleet(network);
    Fleet& fleet = *owner;
    const Placement placement{fleet.place_of(CarId{2})};
    fleet.remove(CarId{2});
    CHECK(fleet.try_place(CarId{0}, placement));
    CHECK_FALSE(fleet.try_place(CarId{1}, placement));
}

}  // namespace
}  // namespace malecon
