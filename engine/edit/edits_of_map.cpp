// Of the commands, those that make entries for the things of a map, and those of the clipboard.
#include <fmt/format.h>
#include <glm/trigonometric.hpp>
#include <malecon/engine/error.hpp>

#include "edits.hpp"
#include "town/anchors.hpp"
#include "town/town_names.hpp"

namespace malecon {
namespace {

/// Which of the town's lists changes a thing of that kind; empty if none.
std::string list_of_changes(MapThing kind) {
    return kind > MapThing::road ? "" : "/town/changed_" + name_in(map_thing_names, kind);
}

}  // namespace

Value Edits::anchor_for(MapThing kind, std::size_t index) const {
    const Anchor anchor = anchor_of(map_, kind, index);
    Value table{{"at", point(anchor.at)}};
    if (anchor.size > 0) table["size"] = rounded(anchor.size);
    if (kind == MapThing::road || kind == MapThing::prop)
        table["along"] = std::round(glm::degrees(anchor.heading));
    return table;
}

std::optional<std::pair<MapThing, std::size_t>> Edits::source_of(const std::string& thing) const {
    for (const MapThing kind : {MapThing::building, MapThing::road}) {
        const Value* entry =
            parent_of(thing) == list_of_changes(kind) ? find(document_, thing) : nullptr;
        if (entry == nullptr) continue;
        const std::optional<std::size_t> index = find_anchored(
            map_, {kind, place_of(entry->value("at", Value())).value_or(glm::vec3()),
                   entry->value("size", 0.0f), glm::radians(entry->value("along", 0.0f))});
        return index ? std::optional(std::pair(kind, *index)) : std::nullopt;
    }
    return in_map(thing);
}

void Edits::remove_from_map(const std::string& thing) {
    const auto [kind, index] = source_of(thing).value();
    Value entry = anchor_for(kind, index);
    entry["kind"] = name_in(map_thing_names, kind);
    add("/town/removed", std::move(entry));
}

std::optional<std::pair<std::string, Value>> Edits::own_copy_of(const std::string& thing) const {
    const auto source = source_of(thing);
    const Value* entry = find(document_, thing);
    if (!source)
        return entry != nullptr ? std::optional(std::pair(parent_of(thing), *entry)) : std::nullopt;
    const auto [kind, index] = *source;
    const auto points_of = [&](const auto& line) {
        Value points = Value::array();
        for (const glm::vec2 place : line) points.push_back(point(place));
        return points;
    };
    Value table;
    if (kind == MapThing::building && !map_.buildings[index].solids.empty()) {
        const Building& building = map_.buildings[index];
        const Solid solid = std::ranges::max(
            building.solids, {}, [](const Solid& one) { return area_of(one.footprint); });
        table = {{"outline", points_of(solid.footprint.rings.front())},
                 {"height", rounded(std::clamp(solid.top, 0.5f, 1000.0f))},
                 {"kind", name_in(building_kind_names, building.kind)},
                 {"roof", name_in(roof_shape_names, solid.roof.shape)}};
    } else if (kind == MapThing::road) {
        const Road& road = map_.roads.roads[index];
        table = {
            {"points", points_of(road.centre)},
            {"name", road.name},
            {"lanes", {std::min(road.lanes_forward, 8), std::min(road.lanes_backward, 8)}},
            {"speed", rounded(std::clamp(road.speed_limit / kilometres_per_hour, 5.0f, 160.0f))},
            {"class", name_in(road_class_names, road.road_class)},
            {"lane_width", rounded(std::clamp(road.lane_width, 2.0f, 8.0f))},
            {"paving", name_in(paving_names, road.paving)},
            {"rural", road.is_rural},
            {"roundabout", road.is_roundabout},
            {"structure", name_in(structure_names, road.structure)}};
        if (entry != nullptr) table.update(*entry);
        for (const char* key : {"at", "along"}) table.erase(key);
    } else if (kind == MapThing::tree) {
        const Tree& tree = map_.trees[index];
        table = {{"at", point(tree.position)},
                 {"height", rounded(std::clamp(tree.height, 1.0f, 40.0f))},
                 {"kind", name_in(tree_kind_names, tree.kind)}};
    } else if (kind == MapThing::area) {
        const Area& area = map_.areas[index];
        table = {{"outline", points_of(area.shape.rings.front())},
                 {"cover", name_in(cover_names, is_water(area.cover) ? Cover::water : area.cover)}};
    } else if (kind == MapThing::prop) {
        const Prop& prop = map_.props[index];
        table = {{"points", points_of(prop.line)},
                 {"kind", name_in(prop_kind_names, prop.kind)},
                 {"height", rounded(std::max(prop.height, 0.1f))}};
    }
    if (table.is_null()) return std::nullopt;
    return std::pair("/town/" + name_in(map_thing_names, kind), std::move(table));
}

std::string Edits::adopt(const std::string& thing, bool to_be_moved) {
    const auto source = source_of(thing);
    if (!source) return thing;
    const auto [kind, index] = *source;
    if (kind == MapThing::building || (kind == MapThing::road && !to_be_moved))
        return in_map(thing) ? add(list_of_changes(kind), anchor_for(kind, index)) : thing;
    auto [list, table] = own_copy_of(thing).value();
    remove_from_map(thing);
    return add(list, std::move(table));
}

std::string Edits::copy(const Things& things) const {
    Value copied = Value::object();
    for (const std::string& thing : things) {
        const auto own = own_copy_of(thing);
        if (!own || std::isdigit(static_cast<unsigned char>(last_of(thing).front())) == 0) continue;
        const auto& [list, table] = *own;
        if (last_of(list) == "part") {
            Value& object = reach(copied, "/town/object/0");
            object["name"] = "";  // for whichever is opened
            object["part"].push_back(table);
        } else if (parent_of(parent_of(list)).empty() && last_of(list) != "removed") {
            reach(copied, list).push_back(table);
        }
        if (list != "/town/copy") continue;
        const Value& object = *find(document_, Edits(document_, map_, thing).opened_object());
        Value& objects = reach(copied, "/town/object");
        if (std::find(objects.begin(), objects.end(), object) == objects.end())
            objects.push_back(object);
    }
    return write_toml(copied, "").text;
}

Things Edits::paste(std::string_view text, glm::vec2 middle) {
    const Value copied = read_toml(text, "The clipboard");
    Things pasted;
    for (const Form::Key& file : form_of_documents().keys)
        for (const Form::Key& key : file.form->keys) {
            const std::string list = fmt::format("/{}/{}", file.name, key.name);
            const Value* tables = key.kind == Form::Kind::sections ? find(copied, list) : nullptr;
            for (const Value& table : tables != nullptr ? *tables : Value()) {
                if (!table.is_object()) continue;
                if (list != "/town/object")
                    pasted.push_back(add(list, table));
                else if (const Value name = table.value("name", Value(""));
                         name != Value("") && object_named(name).empty())
                    add(list, table);
                else if (name == Value("") && !opened_object().empty())
                    for (const Value& part : table.value("part", Value()))
                        pasted.push_back(add(opened_object() + "/part", part));
            }
        }
    Rect bounds;
    for (const std::string& thing : pasted)
        for (const Grip& grip : grips_of(thing)) bounds.add(grip.place);
    return bounds.empty() ? pasted
                          : move(pasted, {.shift = {glm::round(middle - bounds.centre()), 0}});
}

}  // namespace malecon
