// Where people walk, the doors that they use, and the cars that are parked beside them.
#include "city/walkways/walkways.hpp"

#include <doctest/doctest.h>

#include "city/objects/doorways.hpp"
#include "city/roads/fixtures.hpp"
#include "city/roads/parking.hpp"
#include "city/roads/surfaces.hpp"
#include "support/osm_sketch.hpp"
#include "support/scenes.hpp"

namespace malecon {
namespace {

City with_parked_cars(CityPlan plan) {
    plan.has_parked_cars = true;
    return build_city(std::move(plan));
}

std::vector<ParkedCar> parked_cars_of(const City& city) {
    std::vector<ParkedCar> cars;
    for (const Bay& bay : bays_near(city, city.grid.bounds()))
        cars.insert(cars.end(), bay.cars.begin(), bay.cars.end());
    return cars;
}

/// The kind of the path that passes within a metre and a half.
std::optional<PathKind> path_at(const Walkways& walkways, glm::vec2 place) {
    const auto found = nearest_lane(walkways, {{place, 0}}, LaneKind::any_road_lane, 1.5f);
    if (!found) return std::nullopt;
    return walkways.kinds[index_of(walkways.network.lane(found->lane).road)];
}

TEST_CASE(
    "walkways are on the ground and clear of all that is drawn and only crossings meet cars") {
    for (const CityPlan& plan : {random_town(21), random_hill_town(22)}) {
        const City city = with_parked_cars(plan);
        const Scenery scenery(city, city.grid.bounds());
        const Walkways walkways = walkways_of(city);
        for (const PathKind kind :
             {PathKind::pavement, PathKind::doorway, PathKind::unmarked_crossing})
            CHECK(std::ranges::count(walkways.kinds, kind) > 5);
        Random random(21);
        for (int i = 0; i < 1000; ++i) {
            const LanePlace place = walkways.network.random_place(random);
            const Pose pose = walkways.network.pose_at(place);
            const glm::vec3 foot = pose.position + glm::vec3(0, 0, city.ground().at(pose.position));
            REQUIRE_FALSE(is_near_lane(city, foot, 2, 2));
            if (walkways.network.lane(place.lane).is_doorway &&
                is_in_building(city, foot + glm::vec3(0, 0, 1)))
                continue;
            REQUIRE(scenery.blocks(foot + glm::vec3(0, 0, 0.3f), foot - glm::vec3(0, 0, 0.3f)));
            REQUIRE_FALSE(is_near_parked_car(city, foot, 1.3f));
            REQUIRE_FALSE(
                is_in_building(city, foot + glm::vec3(0, 0, 1),
                               walkways.network.lane(place.lane).is_doorway ? 0 : straying));
        }
    }
}

TEST_CASE("one can walk in at a door and is then hidden from everywhere") {
    const City city = build_city(random_town(21));
    const Walkways walkways = walkways_of(city);
    Random random(5);
    int doors = 0;
    int seen_within = 0;
    for (std::uint32_t path = 0; path < walkways.kinds.size() && doors < 12; ++path) {
        if (walkways.kinds[path] != PathKind::doorway) continue;
        ++doors;
        const std::span<const LanePoint> line = walkways.network.points(LaneId{2 * path});
        const auto at = [&](std::size_t from_end) {
            return line[line.size() - from_end].pose.position + glm::vec3(0, 0, 1.2f);
        };
        const Scenery scenery(city, Rect::around(at(1), 20));
        CHECK_FALSE(scenery.blocks(at(4), at(3)));
        CHECK_FALSE(scenery.blocks(at(3), at(1)));
        const glm::vec3 outward = glm::normalize(at(4) - at(3));
        for (int i = 0; i < 300; ++i) {
            const glm::vec3 eye =
                at(4) + outward * random.between(-0.6f, 2) +
                glm::vec3(left_of(outward) * random.between(-3, 3), random.between(-1, 1));
            const glm::vec2 body =
                Pose{{}, random.between(0, 7)}.forward() * (straying_in_doorways + 0.25f);
            REQUIRE(scenery.blocks(eye, at(1) + glm::vec3(body, 0)));
            seen_within += scenery.blocks(eye, at(3)) ? 0 : 1;
        }
    }
    CHECK(doors == 12);
    CHECK(seen_within > 300);
}

TEST_CASE("parked cars keep out of the lanes and of each other and stand on asphalt") {
    CHECK(parked_cars_of(build_city(random_town(3))).empty());
    for (const CityPlan& plan :
         {random_town(3), random_hill_town(4), built_in_city("grid:4").value()}) {
        const City city = with_parked_cars(plan);
        const std::vector<ParkedCar> cars = parked_cars_of(city);
        CHECK(cars.size() > 20);
        Surfaces surfaces(city);
        for (const auto& [pose, look] : cars) {
            const glm::vec2 half = glm::vec2(look.vehicle().length, look.vehicle().width) / 2.0f;
            for (const glm::vec2 corner : Rect{-half, half}.corners()) {
                const glm::vec3 place =
                    city.ground().under(glm::vec2(pose.position) + pose.forward() * corner.x +
                                        left_of(pose.forward()) * corner.y);
                REQUIRE_FALSE(is_near_lane(city, place, 1.5f, 2.5f));
                REQUIRE_FALSE(is_in_building(city, place + glm::vec3(0, 0, 1)));
            }
            REQUIRE(surfaces.at(pose.position).kind == Surface::Kind::road);
            REQUIRE(fixtures_in(city, Rect::around(pose.position, 1)).empty());
            REQUIRE(std::ranges::count_if(cars, [&, &own = pose](const ParkedCar& other) {
                        return glm::distance(other.pose.position, own.position) < 4.5f;
                    }) == 1);
        }
        // As a street tile asks for them, a few at a time.
        std::size_t by_tile = 0;
        for (const Rect& tile : city.street_tiles)
            for (const Bay& bay : bays_near(city, tile))
                for (const ParkedCar& car : bay.cars)
                    by_tile += tile.contains(car.pose.position) ? 1 : 0;
        CHECK(by_tile == cars.size());
    }
}

TEST_CASE("the map says which side cars park on and where people cycle and walk") {
    const auto ring = [](const std::string& tags) {
        OsmSketch map;
        map.ring(300, "highway=primary " + tags);
        return with_parked_cars(map.plan());
    };
    const auto is_inside = [](const City& city, const ParkedCar& car) {
        Rect square;
        for (const Road& road : city.network.plan().roads)
            for (const glm::vec2 point : road.centre) square.add(point);
        return square.contains(car.pose.position);
    };
    CHECK(parked_cars_of(ring("")).empty());
    CHECK(parked_cars_of(ring("parking:both=lane parking:both:restriction=no_stopping")).empty());
    // The ring runs anticlockwise.
    for (const auto& [tags, inside] :
         {std::pair{"parking:left=lane", true},
          {"parking:lane:right=parallel", false},
          {"parking:left=street_side parking:right=no oneway=-1", true}}) {
        const City city = ring(tags);
        const std::vector<ParkedCar> cars = parked_cars_of(city);
        CHECK(cars.size() > 50);
        for (const ParkedCar& car : cars) REQUIRE(is_inside(city, car) == inside);
    }

    const auto cycle_lanes = [](const City& city) {
        return std::ranges::count_if(city.network.lanes(),
                                     [](const Lane& lane) { return lane.has_cycle_lane; });
    };
    CHECK(cycle_lanes(ring("cycleway=no")) == 0);
    CHECK(cycle_lanes(ring("cycleway:right=lane")) > 0);
    CHECK(cycle_lanes(ring("cycleway=lane")) == 2 * cycle_lanes(ring("cycleway:right=lane")));

    const auto metres = [](const City& city) {
        return walkways_of(city).network.traffic_metres() / 2;
    };
    CHECK(metres(ring("sidewalk=no")) == 0);
    CHECK(metres(ring("sidewalk=left")) == doctest::Approx(1160).epsilon(0.03));
    CHECK(metres(ring("sidewalk=separate")) == doctest::Approx(2400).epsilon(0.03));
}

TEST_CASE("a map's footways and squares and crossings and bus stops are walked") {
    OsmSketch map;
    map.way({{0, 0}, {50, 0}, {100, 0}, {150, 0}, {150, 150}, {0, 150}, {0, 0}},
            "highway=secondary");
    map.way({{100, 0}, {100, 60}}, "highway=footway");
    map.way({{100, 60}, {150, 60}}, "highway=steps");
    map.way({{100, 60}, {100, 140}}, "highway=footway bridge=yes");
    map.way({{8, 60}, {70, 60}, {70, 142}, {8, 142}, {8, 60}}, "place=square");
    map.node({50, 0}, "highway=crossing crossing=zebra");
    map.node({80, 156}, "highway=bus_stop");
    const City city = map.city();
    const glm::vec2 origin = city.network.plan().bus_stops.at(0) - glm::vec2(80, 156);
    const Walkways walkways = walkways_of(city);
    CHECK(path_at(walkways, origin + glm::vec2(100, 30)) == PathKind::pavement);
    CHECK(path_at(walkways, origin + glm::vec2(125, 60)) == PathKind::pavement);
    CHECK(path_at(walkways, origin + glm::vec2(100, 100)) == std::nullopt);
    CHECK(path_at(walkways, origin + glm::vec2(50, 0)) == PathKind::marked_crossing);
    CHECK(nearest_lane(walkways, {{origin + glm::vec2(40, 100), 0}}, LaneKind::any_road_lane, 6));
    CHECK(std::ranges::count(walkways.kinds, PathKind::bus_stop) > 0);

    // A walk by chance that starts on the footway reaches both pavements and the square.
    Random random(1);
    LaneId lane =
        nearest_lane(walkways, {{origin + glm::vec2(100, 30), 0}}, LaneKind::any_road_lane, 2)
            ->lane;
    Rect reached;
    bool has_crossed_square = false;
    for (int i = 0; i < 20'000; ++i) {
        lane = walkways.network.choose_exit(walkways.network.lane(lane), random.bits());
        const glm::vec2 place =
            glm::vec2(walkways.network.points(lane).front().pose.position) - origin;
        reached.add(place);
        has_crossed_square = has_crossed_square || Rect::around({40, 100}, 10).contains(place);
    }
    CHECK(reached.min.y < -4);
    CHECK(has_crossed_square);
}

TEST_CASE("more people are by a station than far from it") {
    CityPlan plan = built_in_city("grid:6").value();
    plan.attractions = {{{-200, -200}, Attraction::Kind::station}};
    const Walkways walkways = walkways_of(build_city(plan));
    Random random(1);
    int near = 0;
    int far = 0;
    for (int i = 0; i < 20'000; ++i) {
        const glm::vec2 place =
            walkways.network.pose_at(walkways.network.random_place(random)).position;
        near += glm::distance(place, {-200, -200}) < 60 ? 1 : 0;
        far += glm::distance(place, {200, 200}) < 60 ? 1 : 0;
    }
    CHECK(far > 100);
    CHECK(near > 2.5 * far);
}

}  // namespace
}  // namespace malecon
