#include <doctest/doctest.h>

#include <numbers>
#include <set>

#include "idm/street.hpp"
#include "support/drive.hpp"
#include "support/scenes.hpp"

namespace malecon {
namespace {

/// Two by two blocks, whose middle crossroads is at (100, 100).
RoadSketch four_blocks() {
    RoadSketch sketch;
    sketch.add_grid(2, 100);
    return sketch;
}

bool runs_east_or_west(const Road& road) { return road.centre.front().y == road.centre.back().y; }

TEST_CASE("drivers in random towns never touch and never lock") {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        RoadPlan plan = random_town(seed).roads;
        Random random(seed);
        for (Road& road : plan.roads) road.lanes_forward = random.chance(0.3f) ? 2 : 1;
        for (const Junction& junction : plan.junctions)
            if (random.chance(0.3f)) plan.signals.emplace_back(junction.position);
        const RoadNetwork network(plan);
        const Marshal marshal = drive(*waking_fleet(network, 70, seed, "bus"), 150);
        CHECK(marshal.longest_wait < 100);
        CHECK(marshal.mean_speed() > 3);
    }
}

// Such a car would hold the junction, while it stood behind one that was waiting for it.
TEST_CASE("no car may cut in before one that has claimed a junction while leaving the lane") {
    const RoadNetwork network(random_town(1).roads);
    Street street(network, 1);
    Berth left{{5, 60}};
    Berth entered{{5, 60}};
    Berth beyond{{5, 60}};
    Driver& driver = street.drivers.emplace_back();
    driver.claimed = 1;
    driver.berth = &entered;
    driver.change = {street.files.join(LaneId{}, 0, 0), &left, 30, 15};
    const Ticket& in_old_lane = street.files[driver.change.ticket];
    CHECK(street.waits_in(in_old_lane, &left));

    driver.path[2].start = 80;
    driver.claimed = 3;
    driver.berth = &beyond;
    CHECK_FALSE(street.waits_in(in_old_lane, &left));
}

// Each car that crosses into the loop is bound for the very stretch that the other is leaving.
TEST_CASE("cars take turns where a figure of eight crosses itself") {
    RoadSketch sketch;
    sketch.add({{160, 0}, {80, 80}, {-6, -6}});
    sketch.add({{-6, -6}, {-80, -80}, {-160, 0}, {-80, 80}, {-6, 6}});
    sketch.add({{-6, 6}, {80, -80}, {160, 0}});
    for (Road& road : sketch.plan.roads) road.lanes_backward = 0;
    const RoadNetwork network(sketch.plan);
    CHECK(drive(*waking_fleet(network, 20, 1), 300).longest_wait < 60);
}

TEST_CASE("a bus gets over a 4 m link between two junctions") {
    for (const float link : {4.0f, 16.0f}) {  // between their middles, and between their edges
        RoadSketch sketch;
        for (const float y : {-70.0f, 0.0f, 70.0f}) {
            sketch.add({{-70, y}, {0, y}});
            sketch.add({{0, y}, {link, y}});
            sketch.add({{link, y}, {70, y}});
        }
        for (const float x : {-70.0f, 0.0f, 70.0f}) sketch.add({{x, 0}, {x, 70}});
        for (const float x : {-70.0f, link, 70.0f}) sketch.add({{x, -70}, {x, 0}});
        const RoadNetwork network(sketch.plan);
        int buses_over = 0;
        const Marshal marshal = drive(
            *waking_fleet(network, 30, 1, "bus"), 400, [&](const Car& car, LaneId, const Marshal&) {
                buses_over +=
                    car.look == look_named("bus") && glm::length(car.pose.position) < 10 ? 1 : 0;
            });
        CHECK(buses_over > 10);
        CHECK(marshal.longest_wait < 120);
    }
}

TEST_CASE("a small roundabout that is saturated keeps moving") {
    for (const float radius : {9.0f, 18.0f}) {
        RoadSketch sketch;
        const auto at = [](int sixteenths, float distance) {
            return glm::round(
                       Pose{{}, std::numbers::pi_v<float> * static_cast<float>(sixteenths % 16) / 8}
                           .forward() *
                       distance * 100.0f) /
                   100.0f;
        };
        for (int i = 0; i < 16; i += 4) {
            Road& arc = sketch.add({at(i, radius), at(i + 1, radius), at(i + 2, radius),
                                    at(i + 3, radius), at(i + 4, radius)});
            arc.lanes_backward = 0;
            arc.is_roundabout = true;
            sketch.add({at(i, radius), at(i, 120)});
        }
        const RoadNetwork network(sketch.plan);
        const std::unique_ptr<Fleet> fleet = waking_fleet(network, 60, 2);
        REQUIRE(fleet->size() == 60);
        const Tick late = fleet->now() + to_ticks(300);
        int left_it_late = 0;
        const Marshal marshal = drive(*fleet, 400, [&](const Car&, LaneId id, const Marshal&) {
            const Lane& lane = network.lane(id);
            left_it_late +=
                fleet->now() > late && !lane.is_turn && !network.road(lane.road).is_roundabout ? 1
                                                                                               : 0;
        });
        CHECK(left_it_late > 25);
        CHECK(marshal.longest_wait < 120);
    }
}

TEST_CASE("cars that wake at one place or inside a slower one are given room") {
    const RoadNetwork network(four_blocks().plan);
    const std::unique_ptr<Fleet> fleet = Fleet::make(Drivers::idm, network, 3);
    const LanePlace place = network.place_at(LaneId{0}, 70);
    for (std::uint32_t i = 0; i < 12; ++i)
        fleet->add(CarId{i}, {place, look_named(i == 0 ? "van" : "taxi")});
    for (std::uint32_t i = 0; i < 12; ++i) {
        for (int tick = 0; tick < 10; ++tick) fleet->advance();
        REQUIRE(fleet->wake(CarId{i}));
    }
    drive(*fleet, 20);

    fleet->add(CarId{12}, {place});
    CHECK_FALSE(fleet->wake(CarId{12}, [](const Spot&) { return false; }));
    CHECK_FALSE(fleet->try_place(CarId{12}, {fleet->place_of(CarId{0})}));
}

TEST_CASE("one controller keeps crossing streets apart and drivers obey it") {
    RoadSketch sketch = four_blocks();
    sketch.plan.signals = {
        {88, 100}, {100, 112}, {112, 100}};  // before the junction, as maps have them
    const RoadNetwork network(sketch.plan);
    for (Tick time = 0; time < to_ticks(120); time += 7) {
        std::set<bool> axes;
        for (const LaneId arrival : network.arrivals(sketch.junction_at({100, 100})))
            if (network.lane(network.lane(arrival).first_exit).signal.light_at(time) != Light::red)
                axes.insert(runs_east_or_west(network.road(network.lane(arrival).road)));
        REQUIRE(axes.size() < 2);
    }

    const std::unique_ptr<Fleet> fleet = waking_fleet(network, 25, 4);
    int passed = 0;
    drive(*fleet, 300, [&](const Car&, LaneId lane, const Marshal&) {
        const Signal& signal = network.lane(lane).signal;
        passed += signal.exists() ? 1 : 0;
        // Its nose crossed the line a little before its middle.
        const Tick now = fleet->now();
        CHECK((signal.light_at(now) != Light::red ||
               signal.light_at(now - to_ticks(1.5f)) != Light::red));
    });
    CHECK(passed > 40);
}

TEST_CASE("side streets give way or stop and main roads carry more and flow") {
    for (const Sign sign : {Sign::none, Sign::give_way, Sign::stop}) {
        RoadSketch sketch = four_blocks();
        const JunctionId middle = sketch.junction_at({100, 100});
        for (Road& road : sketch.plan.roads) {
            if (road.from != middle && road.to != middle) continue;
            if (runs_east_or_west(road) && sign == Sign::none) road.road_class = RoadClass::primary;
            if (!runs_east_or_west(road))
                (road.to == middle ? road.sign_at_end : road.sign_at_start) = sign;
        }
        const RoadNetwork network(sketch.plan);
        std::array<std::vector<float>, 2>
            speeds;  // straight on: of the side street, and of the main road
        const std::unique_ptr<Fleet> fleet = waking_fleet(network, 22, 5);
        int rolled_through = 0;
        drive(*fleet, 500, [&](const Car& car, LaneId id, const Marshal& marshal) {
            if (const Lane& lane = network.lane(id); lane.is_turn && lane.junction == middle &&
                                                     !runs_east_or_west(road_before(network, id)))
                rolled_through += !marshal.stood_at.contains(car.id) ||
                                          fleet->now() - marshal.stood_at.at(car.id) > to_ticks(6)
                                      ? 1
                                      : 0;
            if (const Lane& lane = network.lane(id);
                lane.is_turn && lane.junction == middle && lane.side == Side::neither)
                speeds[runs_east_or_west(road_before(network, id)) ? 1 : 0].push_back(car.speed);
        });
        for (std::vector<float>& some : speeds) std::ranges::sort(some);
        CHECK(speeds[1][speeds[1].size() / 3] > 1.5f * speeds[0][speeds[0].size() / 3]);
        CHECK(speeds[1].size() > speeds[0].size());
        CHECK((rolled_through == 0) == (sign == Sign::stop));
    }
}

TEST_CASE("no car makes a banned turn") {
    RoadSketch sketch;
    sketch.add({{0, 0}, {100, 0}});
    sketch.add({{100, 0}, {100, 100}});
    sketch.add({{100, 0}, {200, 0}, {200, 100}, {100, 100}});
    sketch.add({{100, 100}, {0, 100}, {0, 0}});
    const auto turns_made = [&] {
        const RoadNetwork network(sketch.plan);
        int count = 0;
        drive(*waking_fleet(network, 12, 6), 200, [&](const Car&, LaneId id, const Marshal&) {
            count += network.lane(id).is_turn && network.lane(id).road == RoadId{1} &&
                             &road_before(network, id) == &network.road(RoadId{0})
                         ? 1
                         : 0;
        });
        return count;
    };
    CHECK(turns_made() > 0);
    sketch.plan.bans.push_back({RoadId{0}, sketch.junction_at({100, 0}), RoadId{1}});
    CHECK(turns_made() == 0);
}

TEST_CASE("drivers slow and signal for turns and change lanes smoothly") {
    RoadSketch sketch;
    sketch.add_grid(2, 250);
    for (Road& road : sketch.plan.roads) road.lanes_forward = road.lanes_backward = 2;
    const RoadNetwork network(sketch.plan);
    const std::unique_ptr<Fleet> fleet = waking_fleet(network, 40, 7, "lorry");
    int changes = 0;
    int turns = 0;
    int braking = 0;
    drive(*fleet, 120, [&](const Car& car, LaneId id, const Marshal&) {
        const Lane& lane = network.lane(id);
        for (const CarId other : fleet->awake()) braking += fleet->car(other).lamps.brake ? 1 : 0;
        if (!lane.is_turn && fleet->place_of(car.id).offset > to_distance(2)) {
            ++changes;
            CHECK(car.lamps.left != car.lamps.right);
        }
        if (lane.side == Side::neither) return;
        ++turns;
        CHECK(car.speed < 9.5f);
        CHECK((lane.side == Side::left ? car.lamps.left : car.lamps.right));
    });
    CHECK(changes > 20);
    CHECK(turns > 20);
    CHECK(braking > 20);
}

TEST_CASE("a sleeping fleet gets about as far as a waking one") {
    const RoadNetwork network(built_in_city("grid:5").value().roads);
    const std::unique_ptr<Fleet> sleepers = waking_fleet(network, 80, 8);
    while (!sleepers->awake().empty()) sleepers->sleep(sleepers->awake().back());
    double speeds = 0;
    for (int second = 0; second < 200; ++second) {
        for (Tick i = 0; i < to_ticks(1); ++i) sleepers->advance();
        for (std::uint32_t i = 0; i < 80; ++i) speeds += sleepers->car(CarId{i}).speed;
    }
    CHECK(speeds / 200 / 80 ==
          doctest::Approx(drive(*waking_fleet(network, 80, 8), 200).mean_speed())
              .epsilon(0.15)
              .scale(0));
}

}  // namespace
}  // namespace malecon
