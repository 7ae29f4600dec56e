#include <doctest/doctest.h>
#include <fmt/format.h>

#include "scenario/scenario_file.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

TEST_CASE("the judge finds no pop in the shipped scenarios on three screens and in the mirrors") {
    const Scratch scratch;
    int judged = 0;
    for (const auto& file :
         std::filesystem::directory_iterator(MALECON_SOURCE "/assets/scenarios")) {
        const ScenarioFile scenario = ScenarioFile::read(file);
        if (!mentions(scenario.text, "destination")) continue;
        const std::string city = scratch.path(scenario.city().first + ".obj");
        if (!std::filesystem::exists(city))
            malecon(fmt::format("export {} --parked-cars off -o {}", scenario.city().first, city));
        REQUIRE(malecon(fmt::format("play '{}' --headless --pace 40 --screens 3 --trace {}",
                                    file.path().string(), scratch.path("trace")))
                    .status == 0);
        for (const bool of_people : {false, true}) {
            const Outcome verdict =
                shell(fmt::format("'{}/sightlines/sightlines' {} {} {}", MALECON_SHARED, city,
                                  scratch.path("trace"), of_people ? "--people" : ""));
            // It gives no verdict where there was nobody to see.
            const bool has_any = of_people ? mentions(scenario.text, "[[person]]") ||
                                                 mentions(scenario.text, "[[cyclist]]")
                                           : mentions(scenario.text, "[[vehicle]]");
            CHECK_MESSAGE((verdict.status == 0 || (verdict.status == 2 && !has_any)),
                          file.path().stem(), ": ", verdict.err);
        }
        ++judged;
    }
    CHECK(judged >= 12);
}

}  // namespace
}  // namespace malecon
