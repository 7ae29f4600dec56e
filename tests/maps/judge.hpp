// Has the judge that comes with the real maps look at a run.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/program.hpp"
#include "support/scratch.hpp"

namespace malecon {

/// In a minute with mirrors, no car may pop, and none may have any of `faults`. No person may have
/// any fault, but to brush past another.
inline void check_with_the_judge(std::string_view city, std::string_view options,
                                 std::initializer_list<const char*> faults) {
    const Scratch scratch;
    REQUIRE(malecon(fmt::format("export {} -o {}", city, scratch.path("city.obj"))).status == 0);
    malecon(fmt::format("run {} {} --mirrors --seconds 60 --trace {}", city, options,
                        scratch.path("trace")));
    const std::string judge = fmt::format("'{}/sightlines/sightlines' {} {}", MALECON_SHARED,
                                          scratch.path("city.obj"), scratch.path("trace"));
    const Outcome verdict = shell(judge);
    CHECK_MESSAGE(verdict.status == 0, verdict.err);
    for (const char* fault : faults) CHECK_MESSAGE(verdict.number(fault) == 0, fault);

    const Outcome of_people = shell(judge + " --people");
    CHECK_MESSAGE(of_people.status == 0, of_people.err);
    for (const char* fault : {"snapped", "through_walls", "off_the_ground", "struck"})
        CHECK_MESSAGE(of_people.number(fault) == 0, of_people.err);
    CHECK(100 * of_people.number("overlapping") <= of_people.number("cars_met"));
}

}  // namespace malecon
