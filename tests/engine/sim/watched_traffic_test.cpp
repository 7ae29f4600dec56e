// What a driver who keeps an eye on the traffic must never catch it doing.
#include <doctest/doctest.h>
#include <malecon/traffic/footprint.hpp>

#include "sight/audit.hpp"
#include "sim/drive_audit.hpp"
#include "sim/simulation.hpp"
#include "support/marshal.hpp"
#include "support/scenes.hpp"
#include "vehicle/cameras.hpp"
#include "vehicle/tour.hpp"

namespace malecon {
namespace {

constexpr float ten_minutes = 600;

View view_from(const Pose& pose, float turn = 0) {
    return {.eye = pose.position + glm::vec3(0, 0, 1.2f),
            .forward = {Pose{{}, pose.heading + turn}.forward(), 0}};
}

City grid_of(int blocks, int lanes_each_way = 1) {
    CityPlan plan = built_in_city("grid:" + std::to_string(blocks)).value();
    for (Road& road : plan.roads.roads) road.lanes_forward = road.lanes_backward = lanes_each_way;
    return build_city(std::move(plan));
}

TEST_CASE("drivers who interact are never seen to pop or touch under any algorithm") {
    const City city = build_city(random_town(4));
    Simulation simulation(city, {.cars = 60}, 1);
    Tour tour(city, TourKind::spin, 1);
    DriveAudit audit(city);
    Marshal marshal;
    std::size_t asleep = 0;
    std::size_t relocated = 0;
    Random random(1);
    for (Tick i = 0; i < to_ticks(80); ++i) {
        if (i % to_ticks(2) == 0)
            simulation.change({.algorithm = {random.chance(0.6f), random.chance(0.6f)},
                               .cars = static_cast<std::uint32_t>(40 + random.below(60)),
                               .car_occlusion = random.chance(0.8f)});
        const Frame& frame = simulation.tick(std::array{tour.next()});
        audit.watch(simulation.fleet(), frame);
        marshal.watch(simulation.fleet());
        asleep += frame.asleep;
        relocated += frame.relocated;
    }
    CHECK(audit.tally().in_sight > 1000);
    CHECK(audit.tally().popped + audit.tally().wrongly_hidden == 0);
    CHECK(marshal.overlaps == 0);
    CHECK(asleep > 10'000);
    CHECK(relocated > 5);
}

TEST_CASE("cars keep coming round a blind corner for ten minutes at speed and one by one") {
    const City city = grid_of(9);
    const Pose kerb{{-80, -54, 0}, 0};
    const Rect junction = Rect::around({-50, -50}, 6);
    Simulation simulation(city, {.cars = 60}, 2);
    std::map<CarId, Tick> last_there;
    std::array<int, 5> by_period{};
    int from_rest = 0;
    std::vector<Relocation> moves;
    for (Tick now = 1; now < to_ticks(ten_minutes); ++now) {
        const Frame& frame = simulation.tick(std::array{view_from(kerb)});
        for (const Car& car : frame.cars)
            if (junction.contains(car.pose.position) &&
                now - std::exchange(last_there[car.id], now) > 1)
                ++by_period[now / to_ticks(ten_minutes / 5)];
        if (frame.relocated == 0) continue;
        for (const Relocation& move : simulation.survey(junction).relocations) {
            if (move.tick != now) continue;
            from_rest += simulation.fleet().car(move.car).speed < 1 ? 1 : 0;
            for (const Relocation& other : moves)
                if (other.tick == now) REQUIRE(glm::distance(other.to, move.to) > 14);
            moves.push_back(move);
        }
    }
    for (const int arrivals : by_period) CHECK(arrivals > 15);
    CHECK(from_rest < std::ssize(moves) / 5);
}

TEST_CASE("a queue behind a driver who blocks the road for ten minutes stays") {
    const City city = grid_of(7);
    const Car player{.pose = {{20, -50, 0}, 1.57f}};
    const Rect behind{{-42, -52.5f}, {18, -50.5f}};
    Simulation simulation(city, {.cars = 150}, 3);
    std::map<CarId, glm::vec3> queue;
    for (Tick now = 1; now < to_ticks(ten_minutes); ++now) {
        simulation.tick(std::array{view_from(player.pose)}, player);
        if (now % ticks_per_second != 0) continue;
        const Fleet& fleet = simulation.fleet();
        for (const auto& [id, place] : queue)
            REQUIRE(glm::distance(fleet.pose_of(id).position, place) < 1.5f);
        for (std::uint32_t i = 0; i < fleet.id_limit(); ++i) {
            if (!fleet.has(CarId{i})) continue;
            const Car car = fleet.car(CarId{i});
            REQUIRE_FALSE(
                Footprint::of(car.pose, car.look).way_off(Footprint::of(player.pose, player.look)));
            if (glm::distance(car.pose.position, player.pose.position) < 60)
                REQUIRE_FALSE(fleet.is_asleep(car.id));
            if (now > to_ticks(5) && car.speed < 0.02f && behind.contains(car.pose.position))
                queue.emplace(car.id, car.pose.position);
        }
    }
    CHECK(queue.size() >= 6);
}

TEST_CASE("hidden cars that crowd round a driver who has had to stop are sent far away") {
    const City city = grid_of(12);
    const Pose kerb{{-80, -54, 0}, 0};
    const Rect near = Rect::around(kerb.position, 200);
    Simulation simulation(city, {.cars = 1500}, 2);
    DriveAudit audit(city);
    int sent = 0;
    for (Tick now = 1; now < to_ticks(60); ++now) {
        Pose pose = kerb;
        pose.position.x -= 5 * std::max(2 - to_seconds(now), 0.0f);
        const Frame& frame = simulation.tick(std::array{view_from(pose)});
        audit.watch(simulation.fleet(), frame);
        if (frame.relocated == 0) continue;
        for (const Relocation& move : simulation.survey(near).relocations)
            if (move.tick == now && near.contains(move.from) &&
                glm::distance(move.to, glm::vec2(kerb.position)) > 200)
                ++sent;
    }
    CHECK(sent > 5);
    CHECK(audit.tally().popped == 0);
}

TEST_CASE("traffic changes lane round a driver who blocks one of two") {
    const City city = grid_of(3, 2);
    const Car player{.pose = {{10, -54.8f, 0}, 0}};
    Simulation simulation(city, {.cars = 60}, 4);
    std::map<CarId, int> stage;
    int passed = 0;
    for (Tick now = 1; now < to_ticks(240); ++now)
        for (const Car& car :
             simulation
                 .tick(std::array{view_from(player.pose), view_from(player.pose, 3.14f)}, player)
                 .cars) {
            REQUIRE_FALSE(
                Footprint::of(car.pose, car.look).way_off(Footprint::of(player.pose, player.look)));
            if (Rect{{-42, -55.2f}, {0, -54.4f}}.contains(car.pose.position)) stage[car.id] = 1;
            if (Rect{{15, -56}, {25, -50}}.contains(car.pose.position))
                passed += std::exchange(stage[car.id], 0);
        }
    CHECK(passed > 3);
}

TEST_CASE("traffic follows and yields to a driver who ignores it") {
    const City city = grid_of(3);
    Simulation simulation(city, {.cars = 50}, 5);
    int followed = 0;
    int struck = 0;
    // Slowly along one street and through its red lights, again and again.
    for (Tick now = 0; now < to_ticks(280); ++now) {
        const float x = std::fmod(4 * to_seconds(now), 280.0f) - 140;
        const Car player{.pose = {{x, -51.6f, 0}, 0}, .speed = 4};
        simulation.tick(std::array{view_from(player.pose)}, player);
        for (const CarId id : simulation.fleet().awake()) {
            const Car car = simulation.fleet().car(id);
            const glm::vec2 offset = player.pose.position - car.pose.position;
            followed +=
                Rect{{5, -0.5f}, {25, 0.5f}}.contains(offset) && std::abs(car.speed - 4) < 0.5f ? 1
                                                                                                : 0;
            const bool drives_at_it = car.speed > 1 && glm::dot(offset, car.pose.forward()) >
                                                           car.look.vehicle().length / 2;
            if (x > -130 && drives_at_it &&
                Footprint::of(car.pose, car.look).way_off(Footprint::of(player.pose, player.look)))
                ++struck;
        }
    }
    CHECK(followed > 600);
    CHECK(struck == 0);
}

/// Every car that the driver has seen must have gone on without a break, for `seconds` after.
void check_seen_cars_carry_on(const std::function<Pose(float)>& head_at, float seconds) {
    const City city = grid_of(9);
    Simulation simulation(city, {.cars = 120}, 6);
    std::map<CarId, std::pair<Tick, Car>> seen;
    std::size_t checks = 0;
    std::size_t relocated = 0;
    for (Tick now = 1; now < to_ticks(100); ++now) {
        const Frame& frame = simulation.tick(std::array{view_from(head_at(to_seconds(now)))});
        relocated += frame.relocated;
        std::erase_if(
            seen, [&](const auto& entry) { return now - entry.second.first > to_ticks(seconds); });
        for (auto& [id, last] : seen) {
            REQUIRE(simulation.fleet().has(id));
            const Car car = simulation.fleet().car(id);
            REQUIRE(car.look == last.second.look);
            REQUIRE(glm::distance(car.pose.position, last.second.pose.position) < 0.5f);
            last.second = car;
            ++checks;
        }
        for (const Car& car : frame.cars) seen[car.id] = {now, car};
    }
    CHECK(checks > 5000);
    CHECK(relocated > 10);
}

TEST_CASE("a car just seen is still there for a driver who looks back or turns back") {
    for (const float away : {0.5f, 2.0f, 10.0f})
        check_seen_cars_carry_on(
            [&](float time) {
                return Pose{{-80, -54, 0}, std::fmod(time, away + 3) < 3 ? 0 : 1.57f};
            },
            away + 0.1f);
    check_seen_cars_carry_on(
        [](float time) {
            const float gone = std::fmod(10 * time, 200.0f);
            return gone < 100 ? Pose{{gone - 50, -51.6f, 0}, 0}
                              : Pose{{150 - gone, -48.4f, 0}, 3.14f};
        },
        11);
}

TEST_CASE("a car just seen is still about for a driver who circles the block") {
    check_seen_cars_carry_on(
        [](float time) {
            const float sides = std::floor(time / 8);
            const Pose side{{}, sides * 1.5707964f};
            return Pose{{side.forward() * (12.5f * (time - 8 * sides) - 50) -
                             left_of(side.forward()) * 50.0f,
                         0},
                        side.heading};
        },
        19);
}

TEST_CASE("a car that shows only in a mirror is drawn and is not relocated") {
    const City city = grid_of(12);
    const Pose pose{{550, -104, 0}, 0};
    const View ahead = view_from(pose);
    const std::array<View, 3> mirrors = mirror_views(pose, ahead);
    const std::array views{ahead, mirrors[0], mirrors[1], mirrors[2]};
    Simulation simulation(city, {.cars = 500}, 7);
    DriveAudit audit(city);
    std::size_t far_behind = 0;
    std::size_t relocated = 0;
    for (Tick i = 0; i < to_ticks(40); ++i) {
        const Frame& frame = simulation.tick(views);
        audit.watch(simulation.fleet(), frame);
        relocated += frame.relocated;
        // Beyond the 200 m within which no car is ever relocated.
        for (const Car& car : frame.cars)
            far_behind += car.pose.position.x < pose.position.x - 210 &&
                                  is_in_sight(city, mirrors, car.pose, car.look)
                              ? 1
                              : 0;
    }
    CHECK(far_behind > 100);
    CHECK(relocated > 5);
    CHECK(audit.tally().wrongly_hidden + audit.tally().popped == 0);
}

TEST_CASE("a seed gives one state after many thousand ticks whatever is asked between them") {
    const City city = build_city(random_town(5));
    const auto hash_of = [&](std::uint64_t seed, Tick ticks_per_frame) {
        Simulation simulation(city, {.cars = 80}, seed);
        Tour tour(city, TourKind::spin, 1);
        for (Tick now = 0; now < 10'000; ++now) {
            simulation.tick(std::array{tour.next()});
            if (now % ticks_per_frame != 0) continue;
            simulation.survey(city.grid.bounds());
            simulation.buildings_hidden();
        }
        return simulation.fleet().state_hash();
    };
    const std::uint64_t hash = hash_of(1, 7);
    CHECK(hash == hash_of(1, 1000));
    CHECK(hash != hash_of(2, 1000));
}

}  // namespace
}  // namespace malecon
