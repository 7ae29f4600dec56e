#include <doctest/doctest.h>

#include <numbers>

#include "support/scenes.hpp"

namespace malecon {
namespace {

void check_lanes_are_sound(const RoadNetwork& network) {
    for (std::uint32_t i = 0; i < network.lanes().size(); ++i) {
        const Lane& lane = network.lane(LaneId{i});
        const std::span<const LanePoint> points = network.points(LaneId{i});
        for (std::size_t k = 1; k < points.size(); ++k) {
            const glm::vec2 step = points[k].pose.position - points[k - 1].pose.position;
            REQUIRE(glm::dot(glm::normalize(step), points[k].pose.forward()) > 0.9f);
            REQUIRE(std::abs(points[k].pose.heading - points[k - 1].pose.heading) <
                    0.9f * glm::length(step));
        }
        for (std::size_t choice = 0; choice < lane.exit_count; ++choice) {
            const Pose next = network.points(lane.exit(choice)).front().pose;
            REQUIRE(network.lane(lane.exit(choice)).carries_traffic());
            REQUIRE(glm::distance(next.position, points.back().pose.position) < 0.01f);
            REQUIRE(glm::dot(next.forward(), points.back().pose.forward()) > 0.999f);
        }
    }
}

TEST_CASE("lanes lie on the side that traffic keeps to") {
    RoadSketch sketch;
    sketch.add({{0, 0}, {200, 0}});
    for (const DrivingSide side : {DrivingSide::right, DrivingSide::left}) {
        sketch.plan.side = side;
        const Pose eastbound = RoadNetwork(sketch.plan).pose_at({LaneId{0}, to_distance(50)});
        CHECK(eastbound.heading == doctest::Approx(0));
        CHECK(eastbound.position.y == doctest::Approx(side == DrivingSide::right ? -1.6 : 1.6));
    }
}

TEST_CASE("lanes join without a gap or a kink in random towns") {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const RoadNetwork network(random_town(seed).roads);
        CHECK(network.traffic_metres() > 4000);
        check_lanes_are_sound(network);
    }
}

TEST_CASE("lanes stay sound round a hairpin and a zigzag") {
    RoadSketch sketch;
    Road& road =
        sketch.add({{0, 0}, {100, 0}, {20, 25}, {21, 26}, {20, 27}, {22, 28}, {22, 28}, {100, 90}});
    road.lanes_forward = road.lanes_backward = 2;
    check_lanes_are_sound(RoadNetwork(sketch.plan));
}

TEST_CASE("all lanes have their points by the time that the first is seated") {
    RoadSketch sketch;
    sketch.add_grid(1, 100);
    RoadNetwork network(sketch.plan);
    const auto last = static_cast<LaneId>(network.lanes().size() - 1);
    const glm::vec3 end = network.points(last).back().pose.position;
    std::size_t seated = 0;
    network.seat_lanes([&](LaneId id, std::span<LanePoint> points) {
        CHECK(points.data() == network.points(id).data());
        CHECK(network.points(last).back().pose.position == end);
        ++seated;
    });
    CHECK(seated == network.lanes().size());
}

TEST_CASE("traffic keeps out of roads that it could not leave or reach") {
    RoadSketch sketch;
    sketch.add_grid(2, 100);
    const std::size_t grid_roads = sketch.plan.roads.size();
    sketch.add({{200, 100}, {300, 100}}).lanes_backward = 0;
    sketch.add({{-100, 100}, {0, 100}}).lanes_backward = 0;
    const RoadNetwork network(sketch.plan);
    for (const Lane& lane : network.lanes())
        CHECK(lane.carries_traffic() == (index_of(lane.road) < grid_roads));
}

}  // namespace
}  // namespace malecon
