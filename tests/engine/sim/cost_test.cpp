// What a tick costs, in counts of work. Times are for the benchmarks.
#include <doctest/doctest.h>
#include <tbb/global_control.h>

#include "sim/simulation.hpp"
#include "sim/tbv/expiry_queue.hpp"
#include "support/allocations.hpp"
#include "support/scenes.hpp"
#include "vehicle/tour.hpp"

namespace malecon {
namespace {

City bare_grid(int blocks) {
    CityPlan plan = built_in_city("grid:" + std::to_string(blocks)).value();
    plan.buildings.clear();
    return build_city(std::move(plan));
}

/// With no PVS to bake.
Settings frugal(Algorithm algorithm, Drivers drivers, std::uint32_t cars) {
    return {.algorithm = algorithm,
            .drivers = drivers,
            .cars = cars,
            .car_occlusion = false,
            .culling = Culling::frustum};
}

TEST_CASE("sixteen times the city and the cars take little more work and never all at once") {
    struct Work {
        std::size_t in_all = 0;
        std::size_t most_revisits = 0;
    };
    const auto work_on = [](int blocks) {
        const City city = bare_grid(blocks);
        Simulation simulation(city, frugal(tbv, Drivers::thesis, 8 * blocks * blocks), 1);
        Tour tour(city, TourKind::glide, 1, {.range = 200},
                  nearest_lane(city, {}, LaneKind::with_traffic, 100));
        Work work;
        for (Tick i = 0; i < to_ticks(100); ++i) {
            const Frame& frame = simulation.tick(std::array{tour.next()});
            work.in_all += frame.awake + frame.revisited;
            work.most_revisits = std::max(work.most_revisits, frame.revisited);
        }
        return work;
    };
    const Work large = work_on(48);
    CHECK(large.in_all < 3 * work_on(12).in_all / 2);
    CHECK(large.most_revisits > 0);
    CHECK(large.most_revisits < 200);
}

TEST_CASE("far volumes hold their cars even when the camera leaps") {
    const City city = bare_grid(40);
    Simulation lazy(city, frugal(tbv, Drivers::thesis, 1500), 2);
    Simulation plain(city, frugal(basic, Drivers::thesis, 1500), 2);
    Random random(2);
    std::size_t seen = 0;
    for (int leap = 0; leap < 12; ++leap) {
        const std::array views{random_view(random, city.grid.bounds())};
        const Frustum frustum(views[0]);
        for (Tick i = 0; i < to_ticks(random.between(1, 90)); ++i) {
            const Frame& frame = lazy.tick(views);
            for (const Car& car : plain.tick(views).cars) {
                if (!frustum.may_see({Rect::around(car.pose.position, 0), 0, 0})) continue;
                ++seen;
                REQUIRE(std::ranges::count(frame.cars, car.id, &Car::id) == 1);
            }
        }
    }
    CHECK(seen > 1000);
}

TEST_CASE("a switch of algorithm is spread over ticks and gets done") {
    const City city = bare_grid(24);
    Settings settings = frugal(tbv, Drivers::idm, 3000);
    Simulation simulation(city, settings, 1);
    const std::array views{View{.eye = {0, 0, 1}, .range = 100}};
    std::size_t awake = simulation.tick(views).awake;
    for (const Algorithm algorithm : {basic, tbv}) {
        settings.algorithm = algorithm;
        simulation.change(settings);
        for (int i = 0; i < 160; ++i) {
            const std::size_t groundwork = simulation.fleet().groundwork();
            const std::size_t before = std::exchange(awake, simulation.tick(views).awake);
            REQUIRE(std::max(awake, before) - std::min(awake, before) < 600);
            REQUIRE(simulation.fleet().groundwork() - groundwork < 20);
        }
        CHECK((algorithm == basic ? awake > 2990 : awake < 300));
    }
}

TEST_CASE("a crowd of drivers ends in the same state on one core as on all") {
    const City city = bare_grid(26);
    const auto hash_on = [&](std::size_t cores) {
        const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, cores);
        Simulation simulation(city, frugal(basic, Drivers::idm, 9000), 1);
        for (int i = 0; i < 120; ++i) simulation.tick(std::array{View()});
        CHECK(simulation.fleet().awake().size() > 8000);  // or they would keep to one core
        return simulation.fleet().state_hash();
    };
    CHECK(hash_on(1) == hash_on(8));
}

#ifndef __SANITIZE_ADDRESS__
TEST_CASE("a tick in steady state allocates nothing") {
    const City city = build_city(built_in_city("grid:14").value());
    for (const Drivers drivers : {Drivers::thesis, Drivers::idm})
        for (const Algorithm algorithm : {basic, tbv, Algorithm{false, true}, Algorithm{}}) {
            const std::size_t at_start = allocations();
            Simulation simulation(city, {.algorithm = algorithm, .drivers = drivers, .cars = 1000},
                                  1, 300);
            Tour tour(city, TourKind::glide, 1, {.range = 300});
            std::size_t count = 0;
            for (Tick i = 0; i < to_ticks(90); ++i) {
                const std::array views{tour.next()};
                const std::size_t before = allocations();
                // A tick that has to bake a cell of the PVS itself is not in steady state.
                if (simulation.tick(views).pvs_wait_seconds == 0 && i >= to_ticks(30))
                    count += allocations() - before;
            }
            CHECK(allocations() > at_start);
            CHECK(count == 0);
        }
}
#endif

TEST_CASE("pooled lists hold what plain ones do") {
    PooledLists<int> pooled(3);
    std::array<std::vector<int>, 3> plain;
    Random random(1);
    for (int i = 0; i < 3000; ++i) {
        const std::size_t list = random.below(3);
        pooled.push(list, i);
        plain[list].push_back(i);
        if (!random.chance(0.03f)) continue;
        const auto is_done = [divisor = 1 + static_cast<int>(random.below(4))](int item) {
            return item % divisor == 0;
        };
        pooled.erase_if(list, is_done);
        std::erase_if(plain[list], is_done);
        std::vector<int> held;
        pooled.for_each(list, [&](int item) { held.push_back(item); });
        std::ranges::sort(held);
        REQUIRE(held == plain[list]);
    }
}

TEST_CASE("the expiry queue gives each car on its own tick") {
    ExpiryQueue queue;
    std::vector<Tick> expiries;
    std::vector<CarId> due;
    std::size_t taken = 0;
    Random random(1);
    for (Tick now = 1; now <= 3 * longest_period; ++now) {
        if (now < 2 * longest_period && random.chance(0.05f)) {
            const Tick period = random.chance(0.1f)
                                    ? longest_period
                                    : 1 + random.below(random.chance(0.5f) ? 200 : longest_period);
            queue.push(static_cast<CarId>(expiries.size()), now + period, now);
            expiries.push_back(now + period);
        }
        due.clear();
        queue.take(now, due);
        for (const CarId car : due) REQUIRE(expiries[index_of(car)] == now);
        taken += due.size();
    }
    CHECK(taken == expiries.size());
}

}  // namespace
}  // namespace malecon
