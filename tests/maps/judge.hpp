// Has the judge that comes with the real maps look at a run.
#pragma once

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/program.hpp"
#include "support/scratch.hpp"

namespace malecon {

/// In a minute with mirrors, no car may pop, and none may have any of `faults`.
inline void check_with_the_judge(std::string_view city, std::string_view options,
                                 std::initializer_list<const char*> faults) {
    const Scratch scratch;
    REQUIRE(malecon(fmt::format("export {} -o {}", city, scratch.path("city.obj"))).status == 0);
    malecon(fmt::format("run {} {} --mirrors --seconds 60 --trace {}", city, options,
                        scratch.path("trace")));
    const Outcome verdict = shell(fmt::format("'{}/sightlines/sightlines' {} {}", MALECON_SHARED,
                                              scratch.path("city.obj"), scratch.path("trace")));
    CHECK_MESSAGE(verdict.status == 0, verdict.err);
    for (const char* fault : faults) CHECK_MESSAGE(verdict.number(fault) == 0, fault);
}

}  // namespace malecon
