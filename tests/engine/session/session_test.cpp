#include <doctest/doctest.h>
#include <malecon/session/session.hpp>

#include "support/scratch.hpp"

namespace malecon {
namespace {

TEST_CASE("a session takes controls and gives frames and measures and begins again the same") {
    const Stage stage("grid:2");
    Session session(stage, stage.options({.measures = true}));
    const auto drive = [&] {
        for (int i = 0; i < 2 * ticks_per_second; ++i) session.tick({{.throttle = 1}});
        return session.state_hash();
    };
    const glm::vec3 start = session.driver().car.pose.position;
    const std::uint64_t first = drive();
    const float metres = glm::distance(session.driver().car.pose.position, start);
    CHECK(metres > 5);
    CHECK(session.summary().metres == doctest::Approx(metres).epsilon(0.02));
    CHECK(session.measures().lane_offset.has_value());
    CHECK_FALSE(session.frame().objects.empty());

    session.reset();
    CHECK(session.frame().tick == 0);
    CHECK(session.summary().ticks == 0);
    CHECK(drive() == first);
    session.reset(2);
    CHECK(drive() != first);
}

TEST_CASE("a session refuses what it cannot use and goes on as it was") {
    CityPlan plan = built_in_city("grid:1").value();
    Session session{Stage(plan)};
    CHECK_THROWS_AS(session.tick({{.throttle = 2}}), InputError);
    CHECK_THROWS_AS(session.tick({{.steering = NAN}}), InputError);
    CHECK_THROWS_AS(session.change(Settings{.cars = largest_fleet + 1}), InputError);
    CHECK_THROWS_AS(session.change(Seat{.lens = {.aspect = 0}}), InputError);
    CHECK_THROWS_AS(session.seek(1), InputError);
    CHECK(session.tick().tick == 1);

    plan.roads.roads.front().lanes_forward = 0;
    CHECK_THROWS_AS(Stage{plan}, InputError);
}

TEST_CASE("a scenario may state its format and one of a newer format is refused") {
    const Scratch scratch;
    CHECK(Stage(scratch.write("a.toml", "format = 1\ncity = 'grid:1'")).title().value().plain ==
          "a");
    CHECK(mentions(refusal_of<InputError>(
                       [&] { return Stage(scratch.write("b.toml", "weather = 3\nformat = 2")); }),
                   "b.toml, line 2: it is of format 2, which is newer"));
}

TEST_CASE("a key of many dotted parts is refused and dots elsewhere are not") {
    const Scratch scratch;
    const auto refusal = [&](const std::string& text) {
        return refusal_of<InputError>(
            [&] { return Stage(scratch.write("a.toml", "city = 'grid:1'\n" + text)); });
    };
    for (const std::string part : {"a.", "'='.", R"("\"," . )"}) {
        std::string key;
        for (int i = 0; i < 50'000; ++i) key += part;
        CHECK(mentions(refusal(key + "a = 1"), "line 2: a key should have 16 dotted parts"));
    }
    const std::string dots(99, '.');
    CHECK(refusal("# it's " + dots + "\ntitle = \"\"\"a \"b\n" + dots + "\"\"\"\"").empty());
}

}  // namespace
}  // namespace malecon
