#include "map_kind.hpp"

#include <expat.h>
#include <zlib.h>

#include <memory>

#include "endings.hpp"

namespace malecon {
namespace {

/// The name of the first element; empty if it is not XML.
std::string root_of(std::string_view start) {
    // Any 8-bit encoding will do for that, and this one has no wrong bytes.
    const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(
        XML_ParserCreate("ISO-8859-1"), XML_ParserFree);
    std::string root;
    XML_SetUserData(parser.get(), &root);
    XML_SetStartElementHandler(
        parser.get(), [](void* found, const XML_Char* name, const XML_Char**) {
            if (std::string& first = *static_cast<std::string*>(found); first.empty()) first = name;
        });
    XML_Parse(parser.get(), start.data(), static_cast<int>(start.size()), XML_FALSE);
    return root;
}

std::optional<MapKind> kind_by_content(const std::filesystem::path& path) {
    if (std::error_code unheeded; !std::filesystem::is_regular_file(path, unheeded))
        return std::nullopt;
    const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rb"), gzclose);
    if (!file) return std::nullopt;
    std::string start(1 << 16, '\0');  // SUMO puts its whole configuration before the first element
    start.resize(std::max(gzread(file.get(), start.data(), start.size()), 0));
    const bool is_packed = gzdirect(file.get()) == 0;

    if (!is_packed && start.starts_with("MALECON\n")) return MapKind::city;
    if (!is_packed && start.starts_with("BZh")) return MapKind::osm_bz2;
    constexpr std::size_t pbf_type_at = 6;  // after a length, a field's number and another length
    if (!is_packed && start.find("OSMHeader") == pbf_type_at) return MapKind::osm_pbf;
    const std::string root = root_of(start);
    if (root == "osm") return is_packed ? MapKind::osm_gz : MapKind::osm;
    if (root == "OpenDRIVE") return MapKind::opendrive;
    if (root == "net") return MapKind::sumo_network;
    if (root == "additional" || root == "shapes") return MapKind::sumo_shapes;
    return std::nullopt;
}

}  // namespace

std::optional<MapKind> map_kind_of(const std::filesystem::path& path) {
    if (const std::optional<MapKind> kind = kind_by_content(path)) return kind;
    for (const auto& [ending, kind] : {std::pair{".osm", MapKind::osm},
                                       {".osm.gz", MapKind::osm_gz},
                                       {".osm.bz2", MapKind::osm_bz2},
                                       {".pbf", MapKind::osm_pbf},
                                       {".net.xml", MapKind::sumo_network},
                                       {".net.xml.gz", MapKind::sumo_network},
                                       {".poly.xml", MapKind::sumo_shapes},
                                       {".poly.xml.gz", MapKind::sumo_shapes},
                                       {".xodr", MapKind::opendrive},
                                       {".xodr.gz", MapKind::opendrive},
                                       {".city", MapKind::city}})
        if (has_ending(path, ending)) return kind;
    return std::nullopt;
}

bool is_a_town(const std::filesystem::path& path) {
    return has_ending(path, ".town") || has_ending(path, ".town.txt");
}

/// "town.net (1).xml" goes with "town.poly (1).xml", and else with "town.poly.xml".
std::filesystem::path shapes_beside(const std::filesystem::path& network) {
    std::filesystem::path unpacked = network.filename();
    if (has_ending(unpacked, ".gz")) unpacked.replace_extension();
    const std::filesystem::path bare = unpacked.stem();
    const std::string middle = bare.extension();
    const std::string copy =
        middle.substr(std::min(middle.size(), std::string_view(".net").size()));
    for (const std::string& kind : {".poly" + copy, std::string(".poly")})
        for (const char* ending : {".xml", ".xml.gz"}) {
            std::filesystem::path shapes =
                network.parent_path() / bare.stem().concat(kind).concat(ending);
            if (std::error_code unheeded; std::filesystem::exists(shapes, unheeded)) return shapes;
        }
    return {};
}

std::vector<std::filesystem::path> files_of_map(const std::string& name_or_path,
                                                const LoadOptions& options) {
    std::vector<std::filesystem::path> files = options.terrain;
    files.push_back(options.buildings);
    if (!is_built_in_city(name_or_path)) {
        files.emplace_back(name_or_path);
        if (options.buildings.empty() && map_kind_of(name_or_path) == MapKind::sumo_network)
            files.push_back(shapes_beside(name_or_path));
    }
    std::erase(files, std::filesystem::path());
    return files;
}

}  // namespace malecon
