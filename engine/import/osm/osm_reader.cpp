// Chooses the reader for a file, and puts its complaints into words.
#include <fmt/core.h>
#include <malecon/engine/error.hpp>

#include "import/endings.hpp"
#include "osm_collector.hpp"

namespace malecon {
namespace {

/// libosmium's name for the format of a file, by its ending.
std::string format_of(const std::filesystem::path& path) {
    for (const std::string_view ending : {".osm", ".pbf", ".osm.gz", ".osm.bz2"})
        if (has_ending(path, ending)) return std::string(ending.substr(1));
    throw InputError(
        fmt::format("{} is not a kind of map that can be read. Give a file that ends in .osm, "
                    ".osm.pbf, .osm.gz, .osm.bz2, .net.xml, .net.xml.gz or .city.",
                    path.string()));
}

}  // namespace

OsmData read_osm(const std::filesystem::path& path, const std::optional<GeoBox>& box) {
    const std::string format = format_of(path);
    OsmCollector collector(path, box);
    const auto read = [&] {
        format == "pbf" ? read_osm_pbf(path, collector) : read_osm_xml(path, format, collector);
    };
    try {
        read();
        collector.start_second_pass();
        if (box) read();
    } catch (const InputError&) {
        throw;
    } catch (const std::system_error& error) {
        throw InputError(fmt::format("{} cannot be read: {}. Check its permissions.", path.string(),
                                     error.code().message()));
    } catch (const std::exception& error) {
        throw InputError(fmt::format("{} is cut off or damaged ({}). Download or export it again.",
                                     path.string(), error.what()));
    }
    return collector.finish();
}

}  // namespace malecon
