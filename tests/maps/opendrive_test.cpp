#include "judge.hpp"

namespace malecon {
namespace {

TEST_CASE("OpenDRIVE files have their lights and carry traffic that the judge finds clean") {
    for (const auto& [name, lights] : {std::pair{"Town03.xodr.gz", 0},
                                       {"Town07.xodr.gz", 17},
                                       {"multi_intersections.xodr.gz", 34},
                                       {"e6mini-lht.xodr", 0},
                                       {"soderleden.xodr", 0}}) {
        const std::string path = fmt::format("{}/maps/opendrive/{}", MALECON_SHARED, name);
        INFO(path);
        const Outcome info = malecon(fmt::format("info {} --json", path));
        CHECK(info.number("signals") == lights);
        CHECK(info.number("traffic_km") > 0.95 * info.number("road_km"));
        if (lights > 0)
            check_with_the_judge(path, "--range 300", {"overlapping", "snapped", "off_the_ground"});
    }
}

}  // namespace
}  // namespace malecon
