// Chooses the reader for a file, and puts its complaints into words.
#include <fmt/format.h>
#include <malecon/engine/error.hpp>

#include "base/refusal.hpp"
#include "import/map_kind.hpp"
#include "osm_collector.hpp"

namespace malecon {
namespace {

/// libosmium's name for the format of a file.
std::string format_of(const std::filesystem::path& path) {
    const std::optional<MapKind> kind = map_kind_of(path);
    if (kind == MapKind::osm) return "osm";
    if (kind == MapKind::osm_gz) return "osm.gz";
    if (kind == MapKind::osm_bz2) return "osm.bz2";
    if (kind == MapKind::osm_pbf) return "pbf";
    if (kind == MapKind::sumo_shapes)
        refuse_file(path, "holds SUMO's shapes, and no roads",
                    "Give the network, and name this with --buildings");
    refuse_file(
        path, "is not a kind of map that can be read",
        "Give OpenStreetMap's XML or PBF, a SUMO network, OpenDRIVE or a .city file, and unpack it "
        "first if it is in a ZIP");
}

}  // namespace

OsmData read_osm(const std::filesystem::path& path, const LoadOptions& options) {
    const std::string format = format_of(path);
    OsmCollector collector(path, options.box);
    const auto read = [&] {
        format == "pbf" ? read_osm_pbf(path, collector) : read_osm_xml(path, format, collector);
    };
    try {
        read();
        collector.start_second_pass();
        if (options.box) read();
    } catch (const InputError&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::resource_unavailable_try_again)
            throw;  // no room for a thread
        throw InputError(fmt::format("{} cannot be read: {}. Check its permissions.", path.string(),
                                     error.code().message()));
    } catch (const std::exception& error) {
        throw InputError(fmt::format("{} is cut off or damaged ({}). Download or export it again.",
                                     path.string(), error.what()));
    }
    return collector.finish(options.origin);
}

}  // namespace malecon
