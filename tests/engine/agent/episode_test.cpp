#include <doctest/doctest.h>
#include <malecon/agent/episode.hpp>
#include <malecon/traffic/footprint.hpp>

#include <cstring>
#include <numbers>

#include "agent/in_sight.hpp"
#include "agent/lidar.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

std::vector<float> numbers_of(Episode& episode) {
    std::vector<float> numbers(observation_size({}));
    episode.observe(numbers);
    return numbers;
}

Observation observation_of(Episode& episode) {
    Observation observation{};
    std::memcpy(static_cast<void*>(&observation), numbers_of(episode).data(), sizeof observation);
    return observation;
}

/// It heeds nothing else.
Observation follow_the_route(Episode& episode, float speed) {
    const Observation now = observation_of(episode);
    episode.step({std::clamp(now.route[0].y / 1.5f, -1.0f, 1.0f),
                  std::clamp((speed - now.car.speed) / 2, -1.0f, 1.0f)});
    return observation_of(episode);
}

Episode episode_in(CityPlan plan, std::uint32_t cars, std::uint64_t seed) {
    const Venue venue{Stage(std::move(plan))};
    SessionOptions options = for_an_agent(venue.stage());
    options.settings.cars = cars;
    return {venue, {options}, seed};
}

TEST_CASE("the lidar finds what a walk along each beam does") {
    constexpr int beams = 90;
    constexpr float range = 40;
    Random random(1);
    int hits = 0;
    for (int round = 0; round < 10; ++round) {
        const Pose pose{{random.between(-9, 9), 3, 0}, random.between(-7, 7)};
        std::vector<Obstacle> boxes;
        while (boxes.size() < 20)
            boxes.push_back({{random.between(-50, 50), random.between(-50, 50), 1},
                             Pose{{}, random.between(0, 7)}.forward(),
                             {random.between(0.3f, 9), random.between(0.3f, 2), 1}});
        const std::vector<Obstacle> level = boxes;
        boxes.push_back({pose.position + glm::vec3(0, 0, 7), {1, 0}, {20, 5, 1}});  // a bridge
        std::array<float, beams> metres{};
        Lidar(beams, range).scan(pose, boxes, metres);
        for (int beam = 0; beam < beams; ++beam) {
            const glm::vec2 way = Pose{{},
                                       pose.heading + 2 * std::numbers::pi_v<float> *
                                                          static_cast<float>(beam) / beams}
                                      .forward();
            const auto is_solid = [&](float along, float margin) {
                return std::ranges::any_of(level, [&](const Obstacle& box) {
                    return Footprint{box.middle, box.forward, glm::vec2(box.half_size) + margin}
                        .way_off({glm::vec2(pose.position) + way * along, way, {}})
                        .has_value();
                });
            };
            for (float along = 0; along < metres[beam];
                 along += 0.25f)  // NOLINT(bugprone-float-loop-counter)
                REQUIRE_FALSE(is_solid(along, -0.01f));
            REQUIRE((metres[beam] == range || is_solid(metres[beam], 0.01f)));
            hits += metres[beam] < range ? 1 : 0;
        }
    }
    CHECK(hits > 200);
}

TEST_CASE("an agent is told of nobody whom the drawn buildings hide") {
    Episode episode = episode_in(built_in_city("grid:5").value(), 200, 2);
    const Venue venue(episode.session().stage());
    const City& city = episode.session().city();
    const Scenery scenery(city);
    Vicinity vicinity;
    std::vector<Car> seen;
    std::size_t told = 0;
    std::size_t withheld = 0;
    for (int step = 0; step < 300; ++step) {
        follow_the_route(episode, 4);
        if (episode.is_over()) episode.reset();
        if (step % 10 != 0) continue;
        const View& view = episode.session().frame().views.front();
        vicinity.gather(venue, episode.session(), 50);
        find_those_in_sight(city, view, 50, vicinity, 100, seen);
        for (const Car& car : seen) {
            View turned = view;
            turned.forward = glm::normalize(car.pose.position - view.eye);
            CHECK(scenery.shows(turned, car));
        }
        told += seen.size();
        withheld += vicinity.users().size() - seen.size();
    }
    CHECK(told > 30);
    CHECK(withheld > 100);
}

TEST_CASE("an agent sees a red light and is marked for passing it") {
    RoadSketch sketch;
    sketch.add_grid(3, 90);
    for (const Junction& junction : sketch.plan.junctions)
        sketch.plan.signals.emplace_back(junction.position);
    CityPlan plan;
    plan.roads = sketch.plan;
    Episode episode = episode_in(plan, 0, 1);
    int passed = 0;
    for (Observation before = observation_of(episode); !episode.is_over();) {
        const Observation now = follow_the_route(episode, 6);
        const bool has_crossed = now.lane.to_stop_line > before.lane.to_stop_line + 10;
        if (now.outcome.red_light > 0) CHECK(has_crossed);
        if (has_crossed && before.lane.amber == 0) CHECK(now.outcome.red_light == before.lane.red);
        passed += static_cast<int>(now.outcome.red_light);
        before = now;
    }
    CHECK(passed > 0);
    CHECK(observation_of(episode).outcome.truncated == 1);
}

TEST_CASE("an episode is restored exactly through a crash and saved as it was driven") {
    const Scratch scratch;
    Episode episode = episode_in(built_in_city("grid:3").value(), 80, 1);
    for (int step = 0; step < 20'000 && episode.session().driver().struck.empty(); ++step)
        episode.is_over() ? episode.reset() : void(follow_the_route(episode, 8));
    REQUIRE(observation_of(episode).outcome.collision == 1);
    const Episode::Snapshot snapshot = episode.snapshot();
    const auto future = [&] {
        for (int step = 0; step < 40; ++step) episode.step({0.3f, 1});
        return std::pair(numbers_of(episode), episode.session().state_hash());
    };
    const auto first = future();
    episode.reset(9);
    episode.restore(snapshot);
    CHECK(future() == first);

    episode.session().save(scratch.path("a.drive"));
    const Stage recording(scratch.path("a.drive"));
    Session replay(recording, recording.options({.replay = {.simulates = true}}));
    while (!replay.is_over()) replay.tick();
    CHECK(replay.driver().car.pose == episode.session().driver().car.pose);
    CHECK(replay.state_hash() == first.second);
}

TEST_CASE("the player runs into a body of the host at its own size") {
    const Stage stage("thesis");
    Session session(stage, {});
    Pose wall = stage.map().start();
    const glm::vec2 forward = wall.forward();
    wall.position += glm::vec3(forward * 20.0f + left_of(forward) * 25.0f, 0);
    session.set_bodies(std::array{HostBody{.pose = wall, .size = {2, 60, 3}, .is_obstacle = true}});
    float impact = 0;
    for (Tick i = 0; i < to_ticks(8); ++i) {
        CHECK(session.tick({{.throttle = 0.6f}}).cars.empty());
        impact += session.driver().impact;
    }
    CHECK(impact > 3);
    CHECK(glm::dot(glm::vec2(wall.position - session.driver().car.pose.position), forward) > 3);
}

}  // namespace
}  // namespace malecon
