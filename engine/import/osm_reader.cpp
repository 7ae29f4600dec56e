// The only file that knows libosmium.
#include <fmt/core.h>
#include <malecon/engine/error.hpp>

#include <GeographicLib/TransverseMercator.hpp>
#include <algorithm>
#include <osmium/handler.hpp>
#include <osmium/io/bzip2_compression.hpp>
#include <osmium/io/gzip_compression.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>
#include <osmium/visitor.hpp>

#include "osm_data.hpp"

namespace malecon {
namespace {

Tags tags_of(const osmium::OSMObject& object) {
    Tags tags;
    for (const osmium::Tag& tag : object.tags()) tags.add(tag.key(), tag.value());
    return tags;
}

/// Keeps everything, since a file may give its ways before their nodes.
struct Collector : osmium::handler::Handler {
    OsmData data;
    std::vector<std::pair<OsmId, osmium::Location>> locations;

    void node(const osmium::Node& node) {
        if (!node.visible() || !node.location().valid()) return;
        locations.emplace_back(node.id(), node.location());
        if (!node.tags().empty()) data.tagged_nodes[node.id()].tags = tags_of(node);
    }

    void way(const osmium::Way& way) {
        if (!way.visible()) return;
        OsmData::Way& kept = data.ways[way.id()] = {{}, tags_of(way)};
        for (const osmium::NodeRef& node : way.nodes()) kept.nodes.push_back(node.ref());
    }

    void relation(const osmium::Relation& relation) {
        if (!relation.visible()) return;
        if (relation.tags().has_tag("type", "multipolygon")) multipolygon(relation);
        if (relation.tags().has_tag("type", "restriction")) restriction(relation);
    }

    void restriction(const osmium::Relation& relation) {
        OsmData::Restriction& kept = data.restrictions[relation.id()] = {};
        kept.tags = tags_of(relation);
        for (const osmium::RelationMember& member : relation.members()) {
            const std::string_view role = member.role();
            if (role == "from") kept.from = member.ref();
            if (role == "to") kept.to = member.ref();
            if (role == "via" && member.type() == osmium::item_type::node)
                kept.via_node = member.ref();
            if (role == "via" && member.type() == osmium::item_type::way)
                kept.via_ways.push_back(member.ref());
        }
    }

    void multipolygon(const osmium::Relation& relation) {
        OsmData::Multipolygon& kept = data.multipolygons[relation.id()] = {{}, tags_of(relation)};
        for (const osmium::RelationMember& member : relation.members())
            if (member.type() == osmium::item_type::way) kept.ways.push_back(member.ref());
    }

    /// Around the median node, since a long ferry or border may reach far outside the town.
    void project() {
        if (locations.empty()) return;
        const auto median = [&](auto coordinate) {
            std::vector<double> values;
            for (const auto& [id, location] : locations) values.push_back(coordinate(location));
            const auto middle = values.begin() + std::ssize(values) / 2;
            std::ranges::nth_element(values, middle);
            return *middle;
        };
        const double longitude = median([](osmium::Location at) { return at.lon(); });
        const double latitude = median([](osmium::Location at) { return at.lat(); });
        const GeographicLib::TransverseMercator projection(GeographicLib::Constants::WGS84_a(),
                                                           GeographicLib::Constants::WGS84_f(), 1);
        glm::dvec2 origin{};
        projection.Forward(longitude, latitude, longitude, origin.x, origin.y);
        data.positions.reserve(locations.size());
        for (const auto& [id, location] : locations) {
            glm::dvec2 place{};
            projection.Forward(longitude, location.lat(), location.lon(), place.x, place.y);
            data.positions[id] = place - origin;
        }
        for (auto& [id, node] : data.tagged_nodes) node.position = data.positions.at(id);
    }
};

/// libosmium's name for the format of a file, by its ending.
std::string format_of(const std::filesystem::path& path) {
    std::string name = path.filename().string();
    std::ranges::transform(name, name.begin(),
                           [](unsigned char letter) { return std::tolower(letter); });
    for (const std::string_view ending : {".osm", ".pbf", ".osm.gz", ".osm.bz2"})
        if (name.ends_with(ending)) return std::string(ending.substr(1));
    throw InputError(
        fmt::format("{} is not a kind of map that can be read. Give a file that ends in .osm, "
                    ".osm.pbf, .osm.gz, .osm.bz2 or .city.",
                    path.string()));
}

}  // namespace

OsmData read_osm(const std::filesystem::path& path) {
    // An absolute path, since libosmium would fetch a name that looks like a URL.
    const osmium::io::File file(std::filesystem::absolute(path).string(), format_of(path));
    Collector collector;
    try {
        osmium::io::Reader reader(file);
        osmium::apply(reader, collector);
        reader.close();
    } catch (const std::system_error& error) {
        throw InputError(fmt::format("{} cannot be read: {}. Check its permissions.", path.string(),
                                     error.code().message()));
    } catch (const std::exception& error) {
        throw InputError(fmt::format("{} is cut off or damaged ({}). Download or export it again.",
                                     path.string(), error.what()));
    }
    collector.project();
    return std::move(collector.data);
}

}  // namespace malecon
