#include "tiled_map.hpp"

#include <osmium/io/pbf_input.hpp>
#include <osmium/io/pbf_output.hpp>

namespace malecon {
namespace {

/// Of its buildings and roads, since a ferry or a border may reach far outside the town.
osmium::Box extent_of(const osmium::memory::Buffer& objects) {
    std::unordered_map<osmium::object_id_type, osmium::Location> places;
    for (const osmium::Node& node : objects.select<osmium::Node>())
        places[node.id()] = node.location();
    osmium::Box extent;
    for (const osmium::Way& way : objects.select<osmium::Way>())
        if (way.tags().has_key("building") || way.tags().has_key("highway"))
            for (const osmium::NodeRef& node : way.nodes()) extent.extend(places[node.ref()]);
    return extent;
}

void move_by(osmium::memory::Buffer& objects, std::int32_t east, std::int32_t north) {
    constexpr osmium::object_id_type id_step = 100'000'000'000;
    for (osmium::OSMObject& object : objects.select<osmium::OSMObject>())
        object.set_id(object.id() + id_step);
    for (osmium::Node& node : objects.select<osmium::Node>())
        node.set_location({node.location().x() + east, node.location().y() + north});
    for (osmium::Way& way : objects.select<osmium::Way>())
        for (osmium::NodeRef& node : way.nodes()) node.set_ref(node.ref() + id_step);
    for (osmium::Relation& relation : objects.select<osmium::Relation>())
        for (osmium::RelationMember& member : relation.members())
            member.set_ref(member.ref() + id_step);
}

}  // namespace

void write_tiled_map(const std::filesystem::path& map, int copies,
                     const std::filesystem::path& tiled) {
    osmium::memory::Buffer objects = osmium::io::read_file(osmium::io::File(map.string(), "pbf"));
    const osmium::Box extent = extent_of(objects);
    const std::int32_t width = extent.top_right().x() - extent.bottom_left().x();
    const std::int32_t height = extent.top_right().y() - extent.bottom_left().y();
    osmium::io::Writer writer(osmium::io::File(tiled.string(), "pbf"),
                              osmium::io::overwrite::allow);
    for (int copy = 0; copy < copies; ++copy) {
        for (const osmium::OSMObject& object : objects.select<osmium::OSMObject>()) writer(object);
        copy % 2 == 0 ? move_by(objects, 0, height) : move_by(objects, width, -height);
    }
    writer.close();
}

}  // namespace malecon
