// What OpenStreetMap says of a road's lanes and limits, and what the traffic makes of it.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <set>

#include "support/drive.hpp"
#include "support/osm_sketch.hpp"

namespace malecon {
namespace {

Road road_tagged(std::string_view tags, DrivingSide side = DrivingSide::right) {
    OsmSketch map;
    map.way({{0, 0}, {200, 0}}, fmt::format("{} highway=secondary", tags));
    return map.plan(side).roads.roads.at(0);
}

/// From left to right: "c" for cars, "b" for buses and "x" for nobody.
std::string uses_in(const std::vector<LaneRule>& rules) {
    std::string letters;
    for (const LaneRule& rule : rules) letters += "cbx"[index_of(rule.use)];
    return letters;
}

long in_km_per_hour(float speed) { return std::lround(speed / kilometres_per_hour); }

/// An avenue that runs north to a crossroads at the middle of a ring.
OsmSketch avenue_to_a_crossroads(std::string_view tags) {
    OsmSketch map;
    map.ring(400);
    map.way({{200, 0}, {200, 200}},
            fmt::format("highway=secondary name=Avenue oneway=yes {}", tags));
    map.way({{200, 200}, {200, 400}}, "highway=secondary oneway=yes");
    map.way({{0, 200}, {200, 200}, {400, 200}}, "highway=residential");
    return map;
}

/// For each lane of the avenue from the left, where it leads: "l", "s" and "r", between bars.
std::string turns_from_the_avenue(const OsmSketch& map, DrivingSide side = DrivingSide::right) {
    const RoadNetwork network(map.plan(side).roads);
    std::vector<std::string> lanes;
    for (const Lane& lane : network.lanes()) {
        if (lane.is_turn || network.road(lane.road).name != "Avenue") continue;
        std::set<char> ways;
        for (std::size_t choice = 0; lane.carries_traffic() && choice < lane.exit_count; ++choice)
            ways.insert("slr"[index_of(network.lane(lane.exit(choice)).side)]);
        lanes.emplace_back(ways.begin(), ways.end());
    }
    if (side == DrivingSide::right) std::ranges::reverse(lanes);
    std::string all;
    for (const std::string& lane : lanes) all += "|" + lane;
    return all + "|";
}

TEST_CASE("lanes lead where their arrows point on either side of the road") {
    for (const DrivingSide side : {DrivingSide::right, DrivingSide::left})
        for (const auto& [tags, turns] :
             {std::pair{"lanes=3", "|ls|s|rs|"},
              {"lanes=3 turn:lanes=left|left|right", "|l|l|r|"},
              {"turn:lanes=left|through;right|right", "|l|rs|r|"},
              {"lanes=3 turn:lanes=left||", "|l|s|rs|"},
              {"lanes=2 turn:lanes=through|none", "|s|rs|"},
              {"lanes=2 turn:lanes=left|through|right bicycle:lanes=no|designated|yes", "|l|r|"},
              {"lanes=3 bus:lanes=||designated", "|ls|rs||"}}) {
            INFO(std::string(tags));
            CHECK(turns_from_the_avenue(avenue_to_a_crossroads(tags), side) == turns);
        }
    CHECK(is_warned_of(avenue_to_a_crossroads("lanes=2 turn:lanes=left|left|right").plan().warnings,
                       "do not fit"));
}

TEST_CASE("a slight arrow takes the branch of a fork") {
    OsmSketch map;
    map.way({{0, 400}, {-200, 400}, {-200, -100}, {0, -100}, {0, 0}}, "highway=primary oneway=yes");
    map.way({{0, 0}, {0, 200}},
            "highway=primary oneway=yes name=Avenue turn:lanes=through|through|slight_right");
    map.way({{0, 200}, {0, 400}}, "highway=primary oneway=yes name=On");
    map.way({{0, 200}, {40, 350}, {0, 400}}, "highway=primary_link oneway=yes name=Off");
    const RoadNetwork network(map.plan().roads);
    int turns = 0;
    for (const LaneId lane :
         network.arrivals(network.road(road_named(network.plan(), "Avenue")).to))
        for (std::size_t choice = 0; choice < network.lane(lane).exit_count; ++choice, ++turns)
            CHECK(network.road(network.lane(network.lane(lane).exit(choice)).road).name ==
                  (network.lane(lane).from_kerb == 0 ? "Off" : "On"));
    CHECK(turns >= 3);
}

TEST_CASE("bus lanes are found however they are tagged") {
    for (const auto& [tags, forward, backward] :
         {std::tuple{"oneway=yes lanes=3 bus:lanes=designated||", "bcc", ""},
          {"oneway=yes lanes=3 access:lanes=yes|no|no psv:lanes=yes|yes|no", "cbx", ""},
          {"oneway=yes lanes=3 lanes:bus=1", "ccb", ""},
          {"oneway=yes lanes=2 busway:left=lane", "bc", ""},
          {"oneway=-1 lanes=2 busway:left=lane", "cb", ""},
          {"oneway=yes lanes=3 oneway:bus=no", "", "b"},
          {"lanes=3 lanes:psv:backward=1", "", "cb"},
          {"busway:right=lane", "cb", ""},
          {"lanes=4 lanes:psv=2", "cb", "cb"},
          {"motor_vehicle:backward=no bus=yes", "", "b"},
          {"access=no psv=yes", "b", "b"}}) {
        INFO(std::string(tags));
        const Road road = road_tagged(tags);
        CHECK(uses_in(road.rules_forward) == forward);
        CHECK(uses_in(road.rules_backward) == backward);
    }
    CHECK(uses_in(road_tagged("oneway=yes lanes=3 lanes:bus=1", DrivingSide::left).rules_forward) ==
          "bcc");
}

TEST_CASE("a lane for both ways lies between the two directions") {
    const Road road = road_tagged("lanes=3 lanes:both_ways=1");
    const RoadNetwork network(join_roads(std::span(&road, 1)));
    CHECK(road.lanes_forward == 1);
    CHECK(road.lanes_backward == 1);
    CHECK(network.points(LaneId{1}).back().pose.position.y -
              network.points(LaneId{0}).front().pose.position.y ==
          doctest::Approx(2 * road.lane_width).epsilon(0.01));
}

TEST_CASE("a reversible road goes one way and an alternating one takes turns") {
    CHECK(road_tagged("oneway=reversible").lanes_backward == 0);
    CHECK(road_tagged("oneway=alternating").is_single_track);
    CHECK_FALSE(road_tagged("oneway=yes lanes=1").is_single_track);
}

TEST_CASE("opposing cars take turns on a single track") {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        OsmSketch map;
        map.ring(150 + 50 * static_cast<float>(seed), "highway=residential lanes=1");
        const RoadNetwork network(map.plan().roads);
        const LanePlace middle = network.place_at(LaneId{0}, 55);
        const Pose one_way = network.pose_at(middle);
        const Pose other_way =
            network.pose_at(network.place_at(LaneId{1}, network.lane(LaneId{1}).metres() - 55));
        CHECK(glm::distance(one_way.position, other_way.position) < 1);

        const std::unique_ptr<Fleet> fleet = waking_fleet(network, 12, seed);
        REQUIRE(fleet->size() == 12);
        const Marshal marshal = drive(*fleet, 200);
        CHECK(marshal.longest_wait < 60);
        CHECK(marshal.mean_speed() > 2.5);
    }
}

TEST_CASE("a limit depends on the direction and on the country") {
    for (const auto& [tags, forward, backward] :
         {std::tuple{"maxspeed:forward=80 maxspeed:backward=40", 80, 40},
          {"maxspeed=60 maxspeed:backward=20", 60, 20},
          {"maxspeed=BY:urban", 60, 60},
          {"maxspeed:type=AT:rural", 100, 100},
          {"source:maxspeed=FR:rural", 80, 80},
          {"maxspeed=70 source:maxspeed=FR:rural", 70, 70},
          {"zone:maxspeed=DE:30 source:maxspeed=DE:urban", 30, 30},
          {"maxspeed:type=GB:nsl_single", 97, 97},
          {"maxspeed:type=GB:zone20", 32, 32},
          {"maxspeed=BE-VLG:rural", 70, 70},
          {"source:maxspeed=sign", 50, 50}}) {
        INFO(std::string(tags));
        const Road road = road_tagged(tags);
        const RoadNetwork network(join_roads(std::span(&road, 1)));
        CHECK(in_km_per_hour(network.lane(LaneId{0}).speed_limit) == forward);
        CHECK(in_km_per_hour(network.lane(LaneId{1}).speed_limit) == backward);
    }
    CHECK(in_km_per_hour(road_tagged("oneway=-1 maxspeed:backward=20").speed_limit) == 20);
}

}  // namespace
}  // namespace malecon
