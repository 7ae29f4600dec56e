// Extra tests, on real elevation files from the folder MALECON_SHARED.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/import/load.hpp>

#include "judge.hpp"
#include "support/hills.hpp"
#include "support/osm_sketch.hpp"
#include "support/program.hpp"
#include "support/scratch.hpp"

namespace malecon {
namespace {

const std::filesystem::path shared_maps = MALECON_SHARED "/maps";

TEST_CASE("real maps on real ground have their known heights and roads that can be driven") {
    struct Known {
        const char* map;
        std::vector<std::filesystem::path> files;
        HeightRange heights;  // of the file under the roads, but for those in tunnels
        bool is_partial = false;
    };
    for (Known known :
         {Known{"cities/porto.osm.pbf", {"porto-eudem.tif"}, {2, 151}},
          {"cities/porto.osm.pbf", {"porto-srtm.tif"}, {0, 156}, true},
          {"cities/monaco.osm.pbf", {"N43E007.hgt.zip"}, {-1, 163}},
          {"cities/monaco.osm.pbf", {"monaco-utm32n.asc"}, {-1, 164}},
          {"terrain/north-bayreuth.osm.pbf", {"N49E011.hgt.zip", "N50E011.hgt.zip"}, {307, 495}}}) {
        INFO(known.files.front().string());
        for (std::filesystem::path& file : known.files) file = shared_maps / "terrain" / file;
        const CityPlan plan = load_plan(shared_maps / known.map, {.terrain = known.files});
        const City city = build_city(plan);
        const Profile profile = profile_of(city.network);
        CHECK(std::abs(profile.heights.low - known.heights.low) < 25);
        HeightRange in_the_open;
        double points = 0;
        double astray = 0;  // from the file's heights
        for (const Road& road : city.network.plan().roads) {
            if (road.is_beyond_map || road.structure == Structure::tunnel) continue;
            for (const glm::vec3 point : road.centre) {
                in_the_open.add(point.z);
                ++points;
                astray += std::abs(point.z - height_in(plan.ground, point)) > 15 ? 1 : 0;
            }
        }
        CHECK(astray / points < 0.03);
        CHECK(std::abs(in_the_open.high - known.heights.high) < 25);
        CHECK(profile.share_over_20_percent < 0.01);
        CHECK(profile.hardest_crest < gravity);
        CHECK(is_warned_of(city.warnings, "only part of the map") == known.is_partial);
    }
}

TEST_CASE("an independent judge finds no fault on the hills of Monaco") {
    const std::string city =
        fmt::format("'{0}/cities/monaco.osm.pbf' --terrain '{0}/terrain/N43E007.hgt.zip'",
                    shared_maps.string());
    check_with_the_judge(city, "--tour spin", {"overlapping", "through_walls", "off_the_ground"});
}

}  // namespace
}  // namespace malecon
