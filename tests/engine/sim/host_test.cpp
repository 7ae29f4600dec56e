// What a program that embeds the library can ask, and do.
#include <doctest/doctest.h>
#include <malecon/engine/world.hpp>
#include <malecon/traffic/footprint.hpp>
#include <sys/wait.h>
#include <unistd.h>

#include <set>

#include "support/scenes.hpp"
#include "support/scratch.hpp"
#include "vehicle/tour.hpp"

namespace malecon {
namespace {

/// Three by three blocks of 120 m, with lights at (120, 120).
CityMap open_grid() {
    RoadSketch sketch;
    sketch.add_grid(3, 120);
    sketch.plan.signals = {{120, 120}};
    CityPlan plan;
    plan.roads = sketch.plan;
    return CityMap(plan);
}

/// It shows all of that.
const std::array over_the_grid{View{{180, 180, 400}, {0, 0, -1}, {0, 1, 0}, 1.2f, 1, 900}};

/// Of where all that is drawn is, over some ticks of a glide.
double digest_of_ticks(World& world, Tour& tour, Tick ticks) {
    double sum = 0;
    for (Tick i = 0; i < ticks; ++i) {
        const Scene& scene = world.tick(std::array{tour.next()});
        for (const std::span<const Car> list : {scene.cars, scene.people})
            for (const Car& car : list)
                sum += car.pose.position.x * static_cast<float>(1 + i % 7) + car.pose.position.y;
    }
    return sum;
}

TEST_CASE("lanes join up and routes keep to them") {
    const CityMap map(random_town(2));
    for (std::uint32_t id = 0; id < map.lane_count(); ++id) {
        const LaneInfo lane = map.lane(LaneId{id});
        CHECK(length_of(lane.centre) == doctest::Approx(lane.length).epsilon(0.01));
        for (const LaneId exit : lane.exits)
            CHECK(map.lane(exit).centre.front() == lane.centre.back());
        if (lane.left) CHECK(map.lane(*lane.left).right == LaneId{id});
    }
    std::set<LaneId> starts;
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        Pose pose = map.start(seed);
        pose.position += glm::vec3(left_of(pose.forward()) * 0.4f, 0);
        const LanePosition from = map.nearest_lane(pose).value();
        CHECK(from.left == doctest::Approx(0.4).epsilon(0.02));
        CHECK(glm::distance(map.pose_on(from.lane, from.along).position, map.start(seed).position) <
              0.1f);
        starts.insert(from.lane);

        const LaneId to = map.nearest_lane(map.start(seed + 100)).value().lane;
        const std::vector<LaneId> route = map.route(from.lane, to);
        REQUIRE(route.back() == to);
        for (std::size_t i = 1; i < route.size(); ++i)
            CHECK(glm::distance(map.lane(route[i - 1]).centre.back(),
                                map.lane(route[i]).centre.front()) < 4);
    }
    CHECK(starts.size() > 15);
}

TEST_CASE("a line meets what the meshes put in its way") {
    const CityMap map(random_hill_town(1));
    const Rect area = Rect::around(map.start().position, 80);
    Scenery scenery;
    for (std::uint32_t object = 0; object < map.object_count(); ++object) {
        std::vector<glm::vec3> corners;
        if (map.bounds_of(ObjectId{object}).ground.overlaps(area))
            for (const MeshVertex& vertex : map.mesh_of(ObjectId{object}))
                corners.push_back(vertex.position);
        scenery.add(corners);
    }
    Random random(1);
    const auto point = [&] {
        const glm::vec2 place = area.min + area.size() * glm::vec2(random.unit(), random.unit());
        return glm::vec3(place, map.ground_at(place) + random.between(1, 25));
    };
    int blocked = 0;
    for (int i = 0; i < 300; ++i) {
        const glm::vec3 from = point();
        const glm::vec3 to = point();
        CHECK(map.first_hit(from, to).has_value() == scenery.blocks(from, to));
        blocked += scenery.blocks(from, to) ? 1 : 0;
    }
    CHECK(blocked > 30);
    CHECK(blocked < 270);
}

TEST_CASE("cars wait at a light that is held red and go when it is green") {
    World world(open_grid(), {{.cars = 60}});
    const std::span<const TrafficLight> lights = world.map().lights();
    const auto crossings_under = [&](Light light) {
        for (const TrafficLight& one : lights) world.hold_light(one.turn, light);
        std::set<CarId> crossed;
        for (Tick i = 0; i < to_ticks(70); ++i) {
            for (const Car& car : world.tick(over_the_grid).cars)
                if (i > to_ticks(10) && glm::distance(glm::vec2(car.pose.position), {120, 120}) < 4)
                    crossed.insert(car.id);
            REQUIRE(world.light_of(lights.back().turn) == light);
        }
        return crossed.size();
    };
    CHECK(crossings_under(Light::red) == 0);
    CHECK(crossings_under(Light::green) > 8);

    world.hold_light(lights[0].turn, std::nullopt);
    std::set<Light> shown;
    for (Tick i = 0; i < to_ticks(60); ++i) {
        world.tick(over_the_grid);
        shown.insert(world.light_of(lights[0].turn));
    }
    CHECK(shown.size() == 3);
}

TEST_CASE("traffic touches no body of the host whatever its size") {
    const std::vector<HostBody> bodies{
        {.id = 1, .pose = {{180, 118.4f, 0}}, .size = {40, 2.5f, 3}},
        {.id = 2, .pose = {{60, 228, 0}, 1.5f}, .size = {30, 1, 1}, .is_obstacle = true},
        {.id = 3, .pose = {{241.6f, 60, 0}}, .size = {0.2f, 0.2f, 0.5f}, .is_obstacle = true}};
    const auto touched_if = [&](bool is_told) {
        World world(open_grid(), {{.cars = 70}});
        if (is_told) world.set_bodies(bodies);
        std::set<std::uint32_t> touched;
        for (Tick i = 0; i < to_ticks(120); ++i)
            for (const Car& car : world.tick(over_the_grid).cars) {
                REQUIRE(index_of(car.id) < 70);
                for (const HostBody& body : bodies)
                    if (Footprint::of(car).way_off(
                            Footprint::of(Car{.pose = body.pose, .own_size = body.size})))
                        touched.insert(body.id);
            }
        return touched.size();
    };
    CHECK(touched_if(false) == bodies.size());
    CHECK(touched_if(true) == 0);
}

TEST_CASE("nothing appears or vanishes within the range of a sensor") {
    const CityMap map(built_in_city("grid:8").value());
    const auto pops_with = [&](float sensor_range) {
        World world(map, {{.cars = 150, .sensor_range = sensor_range}, 2});
        Tour tour(map.city(), TourKind::glide, 2);
        std::map<CarId, glm::vec3> before;
        int pops = 0;
        for (Tick i = 0; i < to_ticks(120); ++i) {
            const std::array views{tour.next()};
            const Pose beside{tour.pose().position +
                              glm::vec3(50, 50, 0)};  // in the middle of a block
            world.set_bodies(std::array{HostBody{.pose = beside, .size = glm::vec3(0.1f)}});
            std::map<CarId, glm::vec3> now;
            for (const Car& car : world.tick(views).near_player) now[car.id] = car.pose.position;
            for (const auto& [one, other] : {std::pair(&now, &before), std::pair(&before, &now)})
                for (const auto& [id, place] : *one)
                    if (i > 0 && glm::distance(place, beside.position) < 58 &&
                        (!other->contains(id) || glm::distance(place, other->at(id)) > 1))
                        ++pops;
            before = now;
        }
        return pops;
    };
    CHECK(pops_with(0) > 0);
    CHECK(pops_with(60) == 0);
}

TEST_CASE("bodies that cannot be used are refused by name and change nothing") {
    World world(open_grid(), {});
    const auto refusal = [&](std::vector<HostBody> bodies) {
        return refusal_of<InputError>([&] { world.set_bodies(bodies); });
    };
    CHECK(mentions(refusal({{}, {.id = 1, .size = {500, 1, 1}}}), "Body 1: length is 500"));
    CHECK(mentions(refusal({{.speed = NAN}}), "speed is nan"));
    CHECK(mentions(refusal({{.id = 4}, {.id = 4}}), "the id 4"));
}

TEST_CASE("a world repeats itself after a reset or a restore") {
    const CityMap map(random_town(4));
    World world(map, {{.cars = 60, .people = 100}, 3, 600, true});
    const Tour first(map.city(), TourKind::glide, 1);
    Tour tour = first;
    const double opening = digest_of_ticks(world, tour, 300);
    world.set_bodies(std::array{HostBody{.pose = map.start(3), .is_obstacle = true}});
    world.change({.cars = 80, .people = 100});
    const World::Snapshot early = world.snapshot();
    const Tour then = tour;
    const double future = digest_of_ticks(world, tour, 900);
    const World::Snapshot late = world.snapshot();

    World other(open_grid(), {});
    for (World* restorer : {&world, &other}) {
        restorer->restore(early);
        Tour again = then;
        CHECK(digest_of_ticks(*restorer, again, 900) == future);
    }
    world.restore(early);
    world.restore(late);
    Tour twin = tour;
    CHECK(digest_of_ticks(world, tour, 100) == digest_of_ticks(other, twin, 100));

    for (const std::uint64_t seed : {3, 4}) {
        world.reset(seed);
        Tour again = first;
        CHECK((digest_of_ticks(world, again, 300) == opening) == (seed == 3));
    }
}

TEST_CASE("worlds on one map share the cells of its PVS") {
    const CityMap map(random_town(4));
    const std::array views{View{map.start().position + glm::vec3(0, 0, 1)}};
    const Cell cell = map.city().pvs_scene.cell_of(views[0].eye).value();
    const auto known = [&] {
        return map.city().known_cells->get(cell, PvsMethod::fused, 600, [] { return PvsCell(); });
    };
    CHECK_FALSE(World(map, {}).tick(views).objects.empty());
    CHECK_FALSE(known().objects.empty());
    map.city().known_cells->clear();
    known();  // which plants a cell that sees nothing
    CHECK(World(map, {}).tick(views).objects.empty());
}

TEST_CASE("a world goes on in both processes after a fork") {
    const CityMap map(random_town(5));
    World world(map, {{.cars = 40}});
    Tour tour(map.city(), TourKind::glide, 1);
    for (int round = 0; round < 12; ++round) {
        digest_of_ticks(world, tour, 37);
        std::array<int, 2> ends{};
        REQUIRE(pipe(ends.data()) == 0);
        const pid_t forked = fork();
        if (forked == 0) alarm(120);
        const double digest = digest_of_ticks(world, tour, 150);
        if (forked == 0) {
            world = World(built_in_city("grid:2").value(), {});  // which takes all cores
            _exit(write(ends[1], &digest, sizeof digest) > 0 ? 0 : 1);
        }
        close(ends[1]);
        double theirs = -1;
        CHECK(read(ends[0], &theirs, sizeof theirs) == sizeof theirs);
        CHECK(theirs == digest);
        close(ends[0]);
        waitpid(forked, nullptr, 0);
    }
}

}  // namespace
}  // namespace malecon
