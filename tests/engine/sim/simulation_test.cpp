#include "sim/simulation.hpp"

#include <doctest/doctest.h>

#include <map>

#include "sight/audit.hpp"
#include "support/outing.hpp"
#include "support/scenes.hpp"
#include "vehicle/tour.hpp"

namespace malecon {
namespace {

constexpr std::array algorithms{basic, tbv, Algorithm{false, true}, Algorithm{true, true}};

Settings thesis(Algorithm algorithm, std::uint32_t cars) {
    return {.algorithm = algorithm, .drivers = Drivers::thesis, .cars = cars};
}

TEST_CASE("no car appears or vanishes or jumps in sight under any algorithm") {
    const City city = build_city(random_town(4));
    for (const Algorithm algorithm : algorithms)
        for (const TourKind kind : {TourKind::glide, TourKind::spin}) {
            Outing outing(city, thesis(algorithm, 40), kind, 5);
            outing.go(20).check_nothing_noticed();
            CHECK((outing.relocations > 0) == algorithm.relocation);
        }
}

TEST_CASE("TBV equals A.Básico car for car while most cars sleep") {
    const City city = build_city(random_town(5));
    for (const bool car_occlusion : {true, false}) {
        Settings settings = thesis(tbv, 100);
        settings.car_occlusion = car_occlusion;
        Outing lazy(city, settings, TourKind::spin, 6);
        Simulation plain(city, thesis(basic, 100), 6);
        std::size_t asleep = 0;
        for (Tick i = 0; i < to_ticks(20); ++i) {
            const Frame& frame = lazy.tick();
            asleep += frame.asleep;
            std::map<CarId, glm::vec3> truth;
            for (const Car& car : plain.tick(frame.views).cars) truth[car.id] = car.pose.position;
            for (const Car& car : frame.cars)
                if (truth.contains(car.id)) REQUIRE(truth[car.id] == car.pose.position);
        }
        lazy.check_nothing_noticed();
        CHECK(lazy.simulation.fleet().state_hash() == plain.fleet().state_hash());
        CHECK(asleep > to_ticks(20) * (car_occlusion ? 70 : 40));
    }
}

TEST_CASE("changing the algorithm or the fleet in mid-drive disturbs no car in sight") {
    const City city = build_city(random_town(6));
    Outing outing(city, thesis(basic, 50), TourKind::spin, 7);
    Random random(7);
    for (int i = 0; i < 50; ++i) {
        Settings settings = thesis(random.one_of(algorithms), random.below(120));
        settings.car_occlusion = random.chance(0.7f);
        outing.simulation.change(settings);
        outing.go(random.between(0.02f, 1));
    }
    outing.simulation.change(thesis(tbv, 30));
    outing.go(25).check_nothing_noticed();
    CHECK(outing.simulation.fleet().size() == 30);
}

TEST_CASE("cameras that leap about or fly never miss a car") {
    const City city = build_city(random_town(7));
    Outing outing(city, thesis({}, 100), TourKind::glide, 8);
    Random random(8);
    for (int i = 0; i < 60; ++i) {
        View other = random_view(random, city.grid.bounds());
        if (random.chance(0.6f)) other.eye.z = 1.5f;
        for (int k = 0; k < 10; ++k) outing.tick({outing.tour.next(), other});
    }
    outing.check_nothing_noticed();
}

TEST_CASE("relocation makes a few cars look like many") {
    const City city = build_city(built_in_city("grid:12").value());
    const auto in_sight = [&](Algorithm algorithm) {
        return Outing(city, thesis(algorithm, 40), TourKind::glide, 1)
            .go(40)
            .audit.tally()
            .in_sight;
    };
    CHECK(in_sight({}) > 3 * in_sight(basic));
}

TEST_CASE("a seed gives one state whatever culls the city") {
    const City city = build_city(random_town(8));
    const auto hash_of = [&](std::uint64_t seed, Culling culling) {
        Settings settings = thesis({}, 30);
        settings.culling = culling;
        return Outing(city, settings, TourKind::glide, seed).go(8).simulation.fleet().state_hash();
    };
    CHECK(hash_of(1, Culling::pvs) == hash_of(1, Culling::pvs));
    CHECK(hash_of(1, Culling::pvs) == hash_of(1, Culling::none));
    CHECK(hash_of(1, Culling::pvs) != hash_of(2, Culling::pvs));
}

TEST_CASE("the audit catches cars that are left out or moved in sight") {
    const City city = build_city(random_town(9));
    const View above{
        .eye = city.start.position + glm::vec3(0, 0, 300), .forward = {0, 0, -1}, .up = {0, 1, 0}};
    DriveAudit audit(city);
    for (const std::uint64_t seed : {1, 2}) {
        Simulation simulation(city, thesis(basic, 50), seed);
        Frame frame = simulation.tick(std::array{above});
        frame.cars.clear();
        audit.watch(simulation.fleet(), frame);
    }
    CHECK(audit.tally().wrongly_hidden > 10);
    CHECK(audit.tally().popped > 10);
}

}  // namespace
}  // namespace malecon
