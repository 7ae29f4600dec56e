// What kind of map a file is. Downloads are saved under all sorts of names, so its first bytes
// decide; its name does only where they say nothing.
#pragma once

#include <malecon/import/load.hpp>

namespace malecon {

enum class MapKind : std::uint8_t {
    osm,
    osm_gz,
    osm_bz2,
    osm_pbf,
    sumo_network,
    sumo_shapes,
    opendrive,
    city
};

std::optional<MapKind> map_kind_of(const std::filesystem::path& path);
bool is_a_town(const std::filesystem::path& path);

/// The file of buildings that goes with a SUMO network by its name; empty if there is none.
std::filesystem::path shapes_beside(const std::filesystem::path& network);
/// Those that `load_plan` would read.
std::vector<std::filesystem::path> files_of_map(const std::string& name_or_path,
                                                const LoadOptions& options);

}  // namespace malecon
