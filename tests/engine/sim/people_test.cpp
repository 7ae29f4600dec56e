// People on foot, under the same audit as the cars.
#include <doctest/doctest.h>
#include <malecon/traffic/footprint.hpp>

#include <set>

#include "city/walkways/walkways.hpp"
#include "support/outing.hpp"
#include "support/scenes.hpp"

namespace malecon {
namespace {

bool share_ground(const Car& a, const Car& b, float margin) {
    return Footprint::of(a.pose, a.look, margin)
        .way_off(Footprint::of(b.pose, b.look, margin))
        .has_value();
}

TEST_CASE("walkways keep out of buildings and only their crossings meet the traffic") {
    for (const CityPlan& plan : {random_town(21), random_hill_town(22)}) {
        const City city = build_city(plan);
        const Walkways walkways = walkways_of(city);
        CHECK(std::ranges::count(walkways.kinds, PathKind::pavement) > 50);
        CHECK(std::ranges::count(walkways.kinds, PathKind::pavement) < std::ssize(walkways.kinds));
        Random random(21);
        for (int i = 0; i < 2000; ++i) {
            const glm::vec2 place =
                walkways.network.pose_at(walkways.network.random_place(random)).position;
            const glm::vec3 foot(place, city.ground().at(place));
            REQUIRE_FALSE(is_in_building(city, foot + glm::vec3(0, 0, 1), straying));
            REQUIRE_FALSE(is_near_lane(city, foot, 2, 2));
        }
    }
}

TEST_CASE("nobody appears or vanishes or jumps in sight under any algorithm and the hidden sleep") {
    const City city = build_city(built_in_city("grid:8").value());
    constexpr std::uint32_t people = 120;
    std::uint64_t seed = 0;
    for (const Algorithm algorithm : {basic, tbv, Algorithm{false, true}, Algorithm{true, true}}) {
        Outing outing(city, {.algorithm = algorithm, .cars = 20, .people = people}, TourKind::spin,
                      ++seed);
        outing.go(12).check_nobody_noticed();
        CHECK((outing.people_awake < to_ticks(12) * people * 3 / 4) == algorithm.tbv);
    }
}

TEST_CASE("people can be asked for in mid-drive and their number changed with nobody noticed") {
    const City city = build_city(random_hill_town(23));
    Outing outing(city, {.cars = 20}, TourKind::glide, 23);
    CHECK(outing.go(1).simulation.people() == nullptr);
    const auto number_after_asking_for = [&](std::uint32_t people) {
        outing.simulation.change({.cars = 20, .people = people});
        return outing.go(5).simulation.people()->size();
    };
    CHECK(number_after_asking_for(150) == 150);
    CHECK(number_after_asking_for(30) < 120);  // those in or near sight stay
    CHECK(number_after_asking_for(160) == 160);
    outing.check_nobody_noticed();
}

TEST_CASE("people cross the streets and no car touches them or waits for long") {
    const City city = build_city(built_in_city("grid:3").value());
    Simulation simulation(city, {.algorithm = basic, .cars = 40, .people = 100}, 24);
    Tour tour(city, TourKind::parked, 24);
    std::set<CarId> crossed;
    for (Tick i = 0; i < to_ticks(150); ++i) {
        simulation.tick(std::array{tour.next()});
        if (i % 20 != 0) continue;
        std::vector<Car> cars;
        for (const CarId id : simulation.fleet().awake())
            cars.push_back(simulation.fleet().car(id));
        for (const CarId id : simulation.people()->awake()) {
            const Car person = simulation.people()->car(id);
            if (!is_near_lane(city, person.pose.position, 3, 4)) continue;
            if (is_near_lane(city, person.pose.position, 1, 1)) crossed.insert(id);
            REQUIRE(std::ranges::none_of(
                cars, [&](const Car& car) { return share_ground(car, person, 0); }));
        }
        REQUIRE(simulation.fleet().longest_wait() < to_ticks(100));
    }
    CHECK(crossed.size() > 25);
}

}  // namespace
}  // namespace malecon
