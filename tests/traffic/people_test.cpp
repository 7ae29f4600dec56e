// People on one pavement, 40 m long, with no city round it.
#include <doctest/doctest.h>
#include <malecon/traffic/people.hpp>

#include "support/scenes.hpp"

namespace malecon {
namespace {

struct OnePavement {
    explicit OnePavement(std::vector<Post> its_posts = {}) : posts(std::move(its_posts)) {}

    static RoadPlan far_road() {
        RoadSketch sketch;
        sketch.add({{0, 50}, {40, 50}});
        return sketch.plan;
    }
    /// Awake, and walking east or west.
    CarId add(float x, bool is_westward) {
        Random random(people->size());
        const LaneId lane{is_westward ? 1U : 0U};
        auto id = static_cast<CarId>(people->id_limit());
        while (people->first_of_party(id) != id) id = static_cast<CarId>(index_of(id) + 1);
        people->add(id, {paths.place_at(lane, is_westward ? 40 - x : x), random_person(random)});
        REQUIRE(people->wake(id));
        return id;
    }
    glm::vec2 place_of(CarId id) const { return people->pose_of(id).position; }

    std::vector<Post> posts;
    std::array<PathKind, 1> kinds{PathKind::pavement};
    RoadNetwork paths = RoadNetwork::of_paths(
        {{}, {{40, 0, 0}}}, std::array{Path{JunctionId{0}, JunctionId{1}, {{}, {40, 0, 0}}}});
    RoadNetwork roads{far_road()};
    std::unique_ptr<Fleet> cars = Fleet::make(Drivers::idm, roads, 1);
    std::unique_ptr<Fleet> people =
        make_walkers({paths, kinds, [](glm::vec2) { return 0.0f; },
                      [this](glm::vec2) { return std::span<const Post>(posts); }, *cars, true},
                     1, 0);
};

TEST_CASE("two people who meet at a post get past it and each other without touching") {
    for (const float post_y : {-0.4f, -0.25f, 0.0f, 0.1f, 0.3f}) {
        OnePavement street({{{20, post_y}, 0.12f}});
        const CarId east = street.add(14, false);
        const CarId west = street.add(26, true);
        for (Tick i = 0; i < to_ticks(14); ++i) {
            street.people->advance();
            REQUIRE(glm::distance(street.place_of(east), street.place_of(west)) > 0.3f);
            for (const CarId id : {east, west})
                REQUIRE(glm::distance(street.place_of(id), street.posts[0].middle) > 0.3f);
        }
        CHECK(street.place_of(east).x > 23);
        CHECK(street.place_of(west).x < 17);
    }
}

TEST_CASE("somebody turns back from a car that stands in their way") {
    OnePavement street;
    const CarId id = street.add(12, false);
    for (Tick i = 0; i < to_ticks(14); ++i) {
        REQUIRE(street.people->meet(Car{.pose = {{20, 0, 0}}}) == 0);
        street.people->advance();
        REQUIRE(street.place_of(id).x < 20 - Look{}.vehicle().length / 2);
    }
    CHECK(street.people->car(id).pose.forward().x < -0.9f);
    CHECK_FALSE(street.people->is_down(id));
}

TEST_CASE("somebody who is hit is counted once and stays on the ground") {
    OnePavement street;
    const CarId id = street.add(20, false);
    std::size_t hits = 0;
    for (Tick i = 0; i < to_ticks(5); ++i) {
        hits += street.people->meet(Car{.pose = {{5 + 8 * to_seconds(i), 0, 0}}, .speed = 8});
        street.people->advance();
    }
    CHECK(hits == 1);
    CHECK(street.people->is_down(id));
    CHECK(street.people->car(id).fall == 1);
}

TEST_CASE("companions keep together and end up where they would have while asleep") {
    OnePavement street;
    Fleet& people = *street.people;
    CarId second{1};
    while (people.first_of_party(second) == second)
        second = static_cast<CarId>(index_of(second) + 1);
    const std::array party{people.first_of_party(second), second};
    Random random(1);
    for (const CarId id : party) people.add(id, {{LaneId{0}, 0}, random_person(random)});
    for (Tick i = 0; i < to_ticks(100); ++i) people.advance();
    const LanePlace slept_to = people.place_of(party[0]);
    CHECK(people.place_of(party[1]) == slept_to);
    people.catch_up(party);
    CHECK(people.place_of(party[0]) == slept_to);

    for (const CarId id : party) REQUIRE(people.wake(id));
    for (Tick i = 0; i < to_ticks(100); ++i) {
        people.advance();
        const float gap = glm::distance(street.place_of(party[0]), street.place_of(party[1]));
        REQUIRE(gap > 0.25f);
        REQUIRE(gap < 2);
    }
}

}  // namespace
}  // namespace malecon
