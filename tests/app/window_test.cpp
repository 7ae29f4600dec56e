#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>

#include "support/program.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

TEST_CASE("real keys drive the car and change the camera and the algorithm") {
    const Scratch scratch;
    const Outcome outcome =
        on_a_display(fmt::format("'{}/tests/app/press_keys.sh' '{}' {}", MALECON_SOURCE,
                                 MALECON_PROGRAM, scratch.path("trace")));
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    CHECK(outcome.text("algorithm") == "basic");

    CHECK(mentions(read_file(scratch.path("malecon/settings.toml")), "cockpit = true"));

    const std::string trace = read_file(scratch.path("trace"));
    const Outcome first{.out = trace.substr(0, trace.find('\n')), .err = {}};
    const Outcome last{.out = trace.substr(trace.rfind("{\"t\"")), .err = {}};
    const auto moved = [&](const char* path) { return last.number(path) - first.number(path); };
    CHECK(std::hypot(moved("views/0/eye/0"), moved("views/0/eye/1")) > 20);
    CHECK(moved("views/0/eye/2") < -1);
}

}  // namespace
}  // namespace malecon
