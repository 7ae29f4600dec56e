// Where OpenStreetMap lets cars go, and what stops them on the way.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <glm/trigonometric.hpp>
#include <malecon/engine/error.hpp>

#include <set>

#include "city/roads/coverage.hpp"
#include "city/roads/fixtures.hpp"
#include "import/city_file/plan_records.hpp"
#include "support/drive.hpp"
#include "support/osm_sketch.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

/// A ring with a street named Middle across it.
OsmSketch ring_with_middle(std::string_view way_tags, std::string_view node_tags = {}) {
    OsmSketch map;
    map.ring(300);
    map.way({{150, 0}, {150, 100}, {150, 300}},
            fmt::format("{} highway=residential name=Middle", way_tags));
    map.node({150, 100}, node_tags);
    return map;
}

Coverage coverage_of_middle(const OsmSketch& map) {
    const RoadNetwork network(map.plan().roads);
    return coverage_of(network)[index_of(road_named(network.plan(), "Middle"))];
}

bool is_all_driven(const RoadNetwork& network) {
    return std::ranges::count(coverage_of(network), Coverage::driven) ==
           std::ssize(network.plan().roads);
}

TEST_CASE("a road that is closed to cars is there but has no traffic") {
    for (const char* tags :
         {"motor_vehicle=forestry", "access=agricultural;forestry", "vehicle=delivery",
          "access=yes motorcar=permit", "access=no bus=yes", "highway=busway"})
        CHECK_MESSAGE(coverage_of_middle(ring_with_middle(tags)) == Coverage::closed, tags);
    for (const char* tags :
         {"access=no motorcar=yes", "access=delivery;destination", "vehicle:backward=no", "hgv=no"})
        CHECK_MESSAGE(coverage_of_middle(ring_with_middle(tags)) == Coverage::driven, tags);
}

TEST_CASE("a barrier stops the traffic unless cars can pass it") {
    for (const char* tags :
         {"barrier=block", "barrier=gate access=private", "barrier=lift_gate locked=yes"}) {
        CHECK_MESSAGE(coverage_of_middle(ring_with_middle("", tags)) == Coverage::closed, tags);
        const City city = ring_with_middle("", tags).city();
        CHECK(std::ranges::count(fixtures_in(city, city.grid.bounds()), Fixture::Kind::bollard,
                                 &Fixture::kind) == 3);
    }
    for (const char* tags :
         {"barrier=toll_booth", "barrier=gate", "barrier=bollard motor_vehicle=yes"})
        CHECK_MESSAGE(coverage_of_middle(ring_with_middle("", tags)) == Coverage::driven, tags);
}

TEST_CASE("roads indoors are left out and a street underground is a tunnel") {
    for (const char* tags :
         {"indoor=yes", "highway=service level=-1", "highway=service location=underground"})
        CHECK_MESSAGE(ring_with_middle(tags).plan().roads.roads.size() == 1, tags);
    const RoadPlan plan = ring_with_middle("location=underground").plan().roads;
    CHECK(cut(plan.roads[index_of(road_named(plan, "Middle"))].centre, 150, 160).front().z < -5);
}

TEST_CASE("cars stop at a signal in the middle of a block") {
    const City city = ring_with_middle("", "highway=traffic_signals").city();
    CHECK(city.network.signals_in_use() == 1);
    CHECK(std::ranges::count(fixtures_in(city, city.grid.bounds()), Fixture::Kind::traffic_light,
                             &Fixture::kind) == 4);
    const std::unique_ptr<Fleet> fleet = waking_fleet(city.network, 30, 1);
    int passed = 0;
    int had_stood = 0;
    drive(*fleet, 300, [&](const Car& car, LaneId lane, const Marshal& marshal) {
        const Signal& signal = city.network.lane(lane).signal;
        if (!signal.exists()) return;
        CHECK(signal.light_at(fleet->now()) != Light::red);
        ++passed;
        const auto stood = marshal.stood_at.find(car.id);
        had_stood +=
            stood != marshal.stood_at.end() && fleet->now() - stood->second < to_ticks(4) ? 1 : 0;
    });
    CHECK(passed > 10);
    CHECK(had_stood > 1);

    const City closed = ring_with_middle("access=forestry", "highway=traffic_signals").city();
    CHECK(closed.network.signals_in_use() == 0);
    CHECK(is_warned_of(closed.warnings, "signals that no traffic passes"));
}

TEST_CASE("cars go round the island of a mini-roundabout and all give way") {
    OsmSketch map = ring_with_middle("", "highway=mini_roundabout");
    map.way({{0, 150}, {100, 100}, {150, 100}, {200, 100}, {300, 150}}, "highway=tertiary");
    for (const DrivingSide side : {DrivingSide::right, DrivingSide::left}) {
        const RoadNetwork network(map.plan(side).roads);
        int turns = 0;
        for (std::uint32_t i = 0; i < network.lanes().size(); ++i) {
            const Lane& turn = network.lane(LaneId{i});
            const Junction& junction = network.junction(turn.junction);
            if (!turn.is_turn || !junction.is_mini_roundabout) continue;
            ++turns;
            CHECK(turn.rank == Rank::minor);
            for (const LanePoint& point : network.points(LaneId{i})) {
                const glm::vec2 inward = junction.position - point.pose.position;
                CHECK(glm::length(inward) > 2.5f);
                if (glm::length(inward) < 5)
                    CHECK((cross(point.pose.forward(), inward) > 0) ==
                          (side == DrivingSide::right));
            }
        }
        CHECK(turns == 12);
        CHECK(drive(*waking_fleet(network, 30, 1), 100).longest_wait < 60);
    }
}

TEST_CASE("a restriction holds for each of its members") {
    OsmSketch map;
    map.ring(200);
    for (const auto& [end, name] :
         {std::pair{glm::vec2(100, 0), "S"}, {{0, 100}, "W"}, {{200, 100}, "E"}, {{100, 200}, "N"}})
        map.way({end, {100, 100}}, fmt::format("highway=residential name={}", name));
    const int middle = map.node({100, 100});
    map.restriction(fmt::format("from=2 from=3 at={} to=5", middle), "restriction=no_entry");
    map.restriction(fmt::format("from=5 at={} to=2 to=4", middle), "restriction=no_exit");
    map.restriction(fmt::format("from=4 at={} to=5", middle), "restriction:hgv=no_right_turn");
    const CityPlan plan = map.plan();
    const RoadNetwork network(plan.roads);
    std::set<std::string> turns;
    for (std::uint32_t i = 0; i < network.lanes().size(); ++i)
        if (network.lane(LaneId{i}).is_turn)
            turns.insert(road_before(network, LaneId{i}).name +
                         network.road(network.lane(LaneId{i}).road).name);
    for (const char* banned : {"SN", "WN", "NS", "NE"}) CHECK_FALSE(turns.contains(banned));
    for (const char* allowed : {"EN", "NW", "SE"}) CHECK(turns.contains(allowed));
    CHECK(is_warned_of(plan.warnings, "for other vehicles"));
}

/// An H in a ring: A and B lead to the west end of V, and C and D off its east end.
OsmSketch ring_with_an_h(float via_metres) {
    OsmSketch map;
    const float east = 100 + via_metres;
    map.way({{0, 0},
             {100, 0},
             {east, 0},
             {300, 0},
             {300, 160},
             {east, 160},
             {100, 160},
             {0, 160},
             {0, 0}},
            "highway=residential");
    map.way({{100, 0}, {100, 80}}, "highway=tertiary name=A");
    map.way({{100, 160}, {100, 80}}, "highway=tertiary name=B");
    map.way({{100, 80}, {east, 80}}, "highway=primary name=V");
    map.way({{east, 80}, {east, 0}}, "highway=tertiary name=C");
    map.way({{east, 80}, {east, 160}}, "highway=tertiary name=D");
    return map;
}

/// The named roads that the cars drive, one after the other, with a space between two cars.
std::string roads_driven(const RoadNetwork& network, Drivers drivers, bool are_awake) {
    constexpr std::uint32_t cars = 12;
    const std::unique_ptr<Fleet> fleet = Fleet::make(drivers, network, 1);
    Random random(1);
    for (std::uint32_t i = 0; i < cars; ++i) {
        fleet->add(CarId{i}, {network.random_place(random)});
        if (are_awake) fleet->wake(CarId{i});
    }
    std::vector<std::string> logs(cars, " ");
    for (Tick tick = 1; tick < to_ticks(900); ++tick) {
        fleet->advance();
        for (std::uint32_t i = 0; i < cars && tick % 20 == 0; ++i) {
            const CarId id{i};
            if (fleet->is_asleep(id)) fleet->catch_up(std::span(&id, 1));
            const char name =
                (network.road(network.lane(fleet->place_of(id).lane).road).name + ".").front();
            if (logs[i].back() != name) logs[i] += name;
        }
    }
    std::string all;
    for (const std::string& log : logs) all += log;
    std::erase(all, 'V');
    return all;
}

TEST_CASE("a restriction by way of a road binds only those who come its way") {
    for (const float via_metres : {8.0f, 120.0f}) {
        OsmSketch map = ring_with_an_h(via_metres);
        map.restriction("from=2 via=4 to=6", "restriction=no_left_turn");
        map.restriction("from=5 via=4 to=3", "restriction=only_right_turn");
        const RoadNetwork network(map.plan().roads);
        for (const Drivers drivers : {Drivers::idm, Drivers::thesis})
            for (const bool are_awake : {true, false}) {
                const std::string driven = roads_driven(network, drivers, are_awake);
                for (const char* banned : {"AD", "CA", "CD"}) CHECK_FALSE(mentions(driven, banned));
                for (const char* allowed : {"BC", "CB", "DA"})
                    CHECK_MESSAGE(mentions(driven, allowed), std::string(allowed), via_metres);
                CHECK(mentions(driven, "BD") == (via_metres > 100));  // or it would be a U-turn
            }
    }
}

TEST_CASE("a long sleep keeps to restrictions just as single steps do") {
    OsmSketch map = ring_with_an_h(120);
    map.restriction("from=2 via=4 to=6", "restriction=no_left_turn");
    const RoadNetwork network(map.plan().roads);
    std::array<std::uint64_t, 2> hashes{};
    for (const bool are_awake : {true, false}) {
        const std::unique_ptr<Fleet> fleet = Fleet::make(Drivers::thesis, network, 1);
        Random random(1);
        std::vector<CarId> ids;
        for (std::uint32_t i = 0; i < 20; ++i) {
            fleet->add(ids.emplace_back(CarId{i}), {network.random_place(random)});
            if (are_awake) fleet->wake(ids.back());
        }
        while (fleet->now() < to_ticks(600)) fleet->advance();
        if (!are_awake) fleet->catch_up(ids);
        hashes.at(are_awake ? 1 : 0) = fleet->state_hash();
    }
    CHECK(hashes[0] == hashes[1]);
}

TEST_CASE("a way drawn twice is one road with traffic") {
    const std::vector<glm::vec2> square{{0, 0}, {200, 0}, {200, 200}, {0, 200}, {0, 0}};
    for (const bool shares_nodes : {true, false})
        for (const std::string tags : {"highway=residential", "highway=residential oneway=yes"}) {
            OsmSketch map;
            map.way(square, tags);
            if (!shares_nodes) map.forget_nodes();
            map.way({square.rbegin(), square.rend()}, tags);
            const RoadNetwork network(map.plan().roads);
            REQUIRE(network.plan().roads.size() == 1);
            CHECK(network.road(RoadId{0}).lanes_backward == 1);
            CHECK(is_all_driven(network));
        }
}

TEST_CASE("roads join across 180 degrees") {
    OsmSketch west(180);
    west.way({{0, 0}, {-150, 0}, {-150, 200}, {0, 200}}, "highway=tertiary oneway=yes");
    west.forget_nodes();
    west.way({{0.001f, 200}, {150, 200}, {150, 0}, {0.001f, 0}}, "highway=tertiary oneway=yes");
    REQUIRE(mentions(west.xml(), "lon='-180.0000000'"));
    const RoadPlan plan = west.plan().roads;
    CHECK(plan.open_ends.empty());
    CHECK(is_all_driven(RoadNetwork(plan)));
    CHECK(import_osm(Scratch().write("a.osm", west.xml()), {.box = GeoBox{179.9, -1, -179.9, 1}})
              .roads.roads.size() == 2);
}

TEST_CASE("cars turn round in a dead end at any bearing") {
    for (int degrees = 0; degrees < 360; degrees += 3) {
        const Pose along{{}, glm::radians(static_cast<float>(degrees))};
        const Road road{
            .centre = {{310, -77, 0}, {glm::vec2(310, -77) + along.forward() * 400.0f, 0}},
            .lanes_forward = 1 + degrees % 2};
        CHECK_MESSAGE(is_all_driven(RoadNetwork(join_roads(std::span(&road, 1)))), degrees);
    }
}

TEST_CASE(
    "where dozens of roads meet each has a few turns and where hundreds do the map is refused") {
    const auto star = [](int arms) {
        OsmSketch map;
        for (int i = 0; i < arms; ++i)
            map.way({{0, 0},
                     Pose{{}, 6.283f * static_cast<float>(i) / static_cast<float>(arms)}.forward() *
                         400.0f},
                    "highway=residential");
        return map;
    };
    const City city = star(60).city();
    CHECK(std::ranges::count(city.network.lanes(), true, &Lane::is_turn) <= 60 * 5);
    CHECK(is_all_driven(city.network));
    CHECK(mentions(refusal_of<InputError>([&] { star(300).city(); }), "meet at one point"));
}

void check_rules_are_whole(const RoadPlan& plan) {
    const Road& road = plan.roads.at(index_of(road_named(plan, "Wide")));
    CHECK(road.lanes_both_ways == 1);
    CHECK(road.limit(true) == doctest::Approx(30 * kilometres_per_hour));
    CHECK(road.rules_forward.at(0).arrows.has(Arrow::left));
    CHECK(road.rules_backward.at(1).use == LaneUse::buses);
    CHECK(plan.roads.at(index_of(road_named(plan, "Narrow"))).is_single_track);
    CHECK(std::ranges::count(plan.junctions, true, &Junction::is_mini_roundabout) == 1);
    CHECK(plan.route_bans.at(0).roads.size() == 3);
    CHECK(plan.barriers.at(0).metres == doctest::Approx(50).epsilon(0.01));
    CHECK(plan.open_ends.size() == 1);
}

TEST_CASE(
    "the rules of the road come back from a city file and from kept ones of formats 4 and 5") {
    OsmSketch map = ring_with_an_h(120);
    map.restriction("from=2 via=4 to=6", "restriction=no_left_turn");
    map.way({{300, 0}, {500, 0}},
            "highway=primary name=Wide lanes=5 lanes:both_ways=1 maxspeed:backward=30 "
            "turn:lanes:forward=left|through lanes:bus:backward=1");
    map.way({{0, 0}, {-50, 0}, {-100, 0}}, "highway=residential name=Narrow lanes=1");
    map.node({-50, 0}, "barrier=bollard");
    map.node({100, 80}, "highway=mini_roundabout");
    check_rules_are_whole(decode(encode(map.plan()), city_format).roads);
    check_rules_are_whole(load_plan(MALECON_SOURCE "/tests/engine/import/format-4.city").roads);
    const RoadPlan fifth = load_plan(MALECON_SOURCE "/tests/engine/import/format-5.city").roads;
    check_rules_are_whole(fifth);
    CHECK(fifth.bus_stops.size() == 1);
    CHECK(fifth.roads.at(index_of(road_named(fifth, "Narrow"))).paving == Paving::cobbles);
}

}  // namespace
}  // namespace malecon
