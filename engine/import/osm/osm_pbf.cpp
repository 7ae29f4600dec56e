#include <osmium/handler.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/visitor.hpp>

#include "osm_collector.hpp"

namespace malecon {
namespace {

Tags tags_of(const osmium::OSMObject& object) {
    Tags tags;
    tags.reserve(object.tags().size());
    for (const osmium::Tag& tag : object.tags()) tags.add(tag.key(), tag.value());
    return tags;
}

struct Handler : osmium::handler::Handler {
    OsmCollector& collector;

    void osm_object(const osmium::OSMObject& object) {
        collector.note_version(osmium::item_type_to_char(object.type()), object.id(),
                               object.version());
    }

    void node(const osmium::Node& node) {
        if (node.visible()) collector.node(node.id(), node.location(), tags_of(node));
    }

    void way(const osmium::Way& way) {
        std::vector<OsmId> nodes;
        nodes.reserve(way.nodes().size());
        for (const osmium::NodeRef& node : way.nodes()) nodes.push_back(node.ref());
        if (way.visible()) collector.way(way.id(), std::move(nodes), tags_of(way));
    }

    void relation(const osmium::Relation& relation) {
        std::vector<OsmMember> members;
        for (const osmium::RelationMember& member : relation.members())
            if (member.type() != osmium::item_type::relation)
                members.push_back(
                    {member.type() == osmium::item_type::way, member.ref(), member.role()});
        if (relation.visible()) collector.relation(relation.id(), members, tags_of(relation));
    }
};

}  // namespace

void read_osm_pbf(const std::filesystem::path& path, OsmCollector& collector) {
    namespace kinds = osmium::osm_entity_bits;
    osmium::thread::Pool pool;  // its usual one lasts for ever, and would be dead after a fork
    // An absolute path, since libosmium would fetch a name that looks like a URL.
    osmium::io::Reader reader(
        osmium::io::File(std::filesystem::absolute(path).string(), "pbf"),
        (collector.wants_nodes() ? kinds::node : kinds::nothing) |
            (collector.wants_ways() ? kinds::way | kinds::relation : kinds::nothing),
        pool);
    Handler handler{{}, collector};
    osmium::apply(reader, handler);
    reader.close();
}

}  // namespace malecon
