// People, under the same audit as the cars.
#include <doctest/doctest.h>
#include <malecon/traffic/footprint.hpp>

#include <set>

#include "support/outing.hpp"
#include "support/scenes.hpp"

namespace malecon {
namespace {

bool share_ground(const Car& a, const Car& b, float margin) {
    return Footprint::of(a.pose, a.look, margin)
        .way_off(Footprint::of(b.pose, b.look, margin))
        .has_value();
}

TEST_CASE("nobody appears or vanishes or jumps in sight under any algorithm and the hidden sleep") {
    const City city = build_city(built_in_city("grid:7").value());
    constexpr std::uint32_t people = 240;
    std::uint64_t seed = 0;
    std::size_t cyclists_seen = 0;
    for (const Algorithm algorithm : {basic, tbv, Algorithm{false, true}, Algorithm{true, true}}) {
        Outing outing(city, {.algorithm = algorithm, .cars = 20, .people = people}, TourKind::spin,
                      ++seed);
        outing.go(20).check_nobody_noticed();
        CHECK((outing.people_awake < to_ticks(20) * people * 3 / 4) == algorithm.tbv);
        cyclists_seen += outing.people_audits[1].tally().in_sight;
    }
    CHECK(cyclists_seen > 300);
}

TEST_CASE("people can be asked for in mid-drive and their number changed with nobody noticed") {
    const City city = build_city(random_hill_town(23));
    Outing outing(city, {.cars = 20}, TourKind::glide, 23);
    CHECK(outing.go(1).simulation.people().empty());
    const auto number_after_asking_for = [&](std::uint32_t people) {
        outing.simulation.change({.cars = 20, .people = people});
        const Frame& frame = outing.go(5).tick();
        return frame.people_awake + frame.people_asleep;
    };
    CHECK(number_after_asking_for(150) == 150);
    CHECK(number_after_asking_for(30) < 120);  // those in or near sight stay
    CHECK(number_after_asking_for(160) == 160);
    outing.check_nobody_noticed();
}

TEST_CASE("people cross the streets and no car touches them or waits for long") {
    const City city = build_city(built_in_city("grid:3").value());
    Simulation simulation(city, {.algorithm = basic, .cars = 40, .people = 200}, 24);
    Tour tour(city, TourKind::parked, 24);
    std::set<CarId> crossed;
    std::set<CarId> ran;
    for (Tick i = 0; i < to_ticks(150); ++i) {
        simulation.tick(std::array{tour.next()});
        if (i % 20 != 0) continue;
        std::vector<Car> cars;
        for (const CarId id : simulation.fleet().awake())
            cars.push_back(simulation.fleet().car(id));
        for (const Fleet* kind : simulation.people())
            for (const CarId id : kind->awake()) {
                const Car person = kind->car(id);
                if (!is_near_lane(city, person.pose.position, 3, 4)) continue;
                if (!person.look.is_cyclist() && is_near_lane(city, person.pose.position, 1, 1))
                    crossed.insert(id);
                if (!person.look.is_cyclist() && person.speed > 2.5f) ran.insert(id);
                REQUIRE(std::ranges::none_of(
                    cars, [&](const Car& car) { return share_ground(car, person, 0); }));
            }
        REQUIRE(simulation.fleet().longest_wait() < to_ticks(100));
    }
    CHECK(crossed.size() > 25);
    CHECK_FALSE(ran.empty());
}

TEST_CASE("relocation fills the pavements and fewer people are out at night") {
    const City city = build_city(built_in_city("grid:12").value());
    const auto drawn = [&](Algorithm algorithm, float hour) {
        Simulation simulation(
            city, {.algorithm = algorithm, .people = 300, .people_out = people_out_at(hour)}, 3);
        Tour tour(city, TourKind::glide, 3);
        std::size_t sum = 0;
        for (Tick i = 0; i < to_ticks(40); ++i)
            sum += simulation.tick(std::array{tour.next()}).people.size();
        return sum;
    };
    const std::size_t by_day = drawn({}, 12);
    CHECK(by_day > 4 * drawn(tbv, 12));
    CHECK(by_day > 3 * drawn({}, 3));
    CHECK(people_out_at(24) == doctest::Approx(people_out_at(0)));
}

}  // namespace
}  // namespace malecon
