#include "edits.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>
#include <malecon/engine/error.hpp>
#include <malecon/import/load.hpp>

#include "city/objects/extents.hpp"
#include "town/anchors.hpp"
#include "town/models.hpp"
#include "town/town_file.hpp"

namespace malecon {
namespace {

const Form::Key* key_at(const std::string& path) {
    const Form* form = form_at(parent_of(path));
    return form != nullptr ? form->key(last_of(path)) : nullptr;
}

/// Within what its form allows.
void set_number(Value& document, const std::string& table, std::string_view key, double number) {
    const Form::Key& form = *form_at(table)->key(key);
    reach(document, table)[std::string(key)] =
        rounded(std::clamp(static_cast<float>(number), form.least, form.most));
}

bool is_a_part(const std::string& path) {
    return path.starts_with("/town/object/") && last_of(parent_of(path)) == "part";
}

Value point_with_height(glm::vec3 point) {
    return {rounded(point.x), rounded(point.y), rounded(point.z)};
}

}  // namespace

double rounded(float number) { return std::round(100.0 * number) / 100; }

std::string text_of(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

double number_at(const Value& document, const std::string& table, std::string_view key) {
    const Value* value = find(document, fmt::format("{}/{}", table, key));
    return value != nullptr && value->is_number() ? value->get<double>()
                                                  : std::stod(form_at(table)->key(key)->usual);
}

std::string Edits::object_named(const Value& name) const {
    const Value* objects = find(document_, "/town/object");
    for (std::size_t i = 0; objects != nullptr && objects->is_array() && i < objects->size(); ++i)
        if (const Value& object = objects->at(i); object.contains("name") && object["name"] == name)
            return fmt::format("/town/object/{}", i);
    return {};
}

std::string Edits::opened_object() const {
    const Value* name = opened_.empty() ? nullptr : find(document_, opened_ + "/object");
    return name != nullptr ? object_named(*name) : "";
}

Siting Edits::siting_for(const std::string& path) const {
    if (!path.starts_with("/town/object/") || opened_object().empty()) return {};
    return {place_of(*find(document_, opened_ + "/at")).value_or(glm::vec3()),
            glm::radians(static_cast<float>(number_at(document_, opened_, "heading"))),
            static_cast<float>(number_at(document_, opened_, "scale"))};
}

Value Edits::point(glm::vec2 place, const std::string& path) const {
    const glm::vec2 own = siting_for(path).inverse().of(place);
    return {rounded(own.x), rounded(own.y)};
}

Value Edits::place(glm::vec2 point) { return {{"x", rounded(point.x)}, {"y", rounded(point.y)}}; }

std::optional<glm::vec3> Edits::place_of(const Value& value) const {
    const auto number = [&](const auto& key) { return value.at(key).template get<double>(); };
    if (!value.is_structured() ||
        !std::all_of(value.begin(), value.end(), std::mem_fn(&Value::is_number)))
        return std::nullopt;
    if (value.is_array())
        return value.size() < 2 ? std::nullopt
                                : std::optional(glm::vec3(number(0U), number(1U),
                                                          value.size() > 2 ? number(2U) : 0));
    const double z = value.contains("z") ? number("z") : 0;
    if (value.contains("x") && value.contains("y")) return glm::vec3(number("x"), number("y"), z);
    if (!value.contains("lat") || !value.contains("lon") || !map_.georeference) return std::nullopt;
    return glm::vec3(to_metres(*map_.georeference, number("lat"), number("lon")), z);
}

/// A place stays in the form that it has.
void Edits::put(const std::string& path, glm::vec3 place) {
    constexpr double steps = 1e7;  // to a degree
    Value& value = reach(document_, path);
    place = siting_for(path).inverse().of(place);
    if (value.is_array()) {
        value = value.size() > 2 ? point_with_height(place) : point(place);
        return;
    }
    if (value.contains("z")) value["z"] = rounded(place.z);
    if (value.contains("x")) return value.update(Edits::place(place));
    const glm::dvec2 degrees =
        glm::round(to_degrees(map_.georeference.value(), glm::vec2(place)) * steps) / steps;
    value.update(Value{{"lat", degrees.y}, {"lon", degrees.x}});
}

void Edits::find_grips(const std::string& path, const Form::Key& key,
                       std::vector<Grip>& grips) const {
    using Kind = Form::Kind;
    const Value* value = find(document_, path);
    if (value == nullptr) return;
    const bool is_a_list =
        key.kind == Kind::points || key.kind == Kind::places || key.kind == Kind::sections;
    if (is_a_list && value->is_array() && last_of(path) == key.name) {
        for (std::size_t i = 0; i < value->size(); ++i)
            find_grips(fmt::format("{}/{}", path, i), key, grips);
    } else if (key.form != nullptr) {
        for (const Form::Key& inner : key.form->keys)
            find_grips(fmt::format("{}/{}", path, inner.name), inner, grips);
    } else if (is_a_list || key.kind == Kind::point || key.kind == Kind::place) {
        if (const std::optional<glm::vec3> place = place_of(*value))
            grips.push_back({path, siting_for(path).of(*place), value->size() > 2});
    }
}

std::optional<Part> Edits::part_at(const std::string& path) const {
    if (!is_a_part(path) || find(document_, path) == nullptr) return std::nullopt;
    const Value object{{"name", ""}, {"part", Value::array({*find(document_, path)})}};
    try {
        return TownFile{{}, write_toml({{"object", Value::array({object})}}, "/town").text}
            .town({})
            .objects.at(0)
            .parts.at(0);
    } catch (const InputError&) {
        return std::nullopt;  // the project says what is wrong with it
    }
}

/// A box, a cylinder or a roof offers the vertices that it would have as a mesh.
std::vector<Grip> Edits::grips_of(const std::string& thing) const {
    std::vector<Grip> grips;
    if (const std::optional<Part> part = part_at(thing);
        part && part->form != Part::Form::extrusion) {
        for (const Part mesh = as_mesh(*part); const glm::vec3 vertex : mesh.vertices)
            grips.push_back({fmt::format("{}/vertices/{}", thing, grips.size()),
                             siting_for(thing).of(vertex), true});
        return grips;
    }
    const Form::Key* key = key_at(thing);
    if (key == nullptr) key = key_at(parent_of(thing));
    if (key != nullptr && last_of(parent_of(thing)) != "object") find_grips(thing, *key, grips);
    if (is_a_part(thing))
        std::erase_if(grips, [](const Grip& grip) { return last_of(grip.path) == "at"; });
    return grips;
}

Value& Edits::scenario() {
    if (!document_.contains("scenario"))
        document_["scenario"] = {
            {"format", 1}, {"view", "cockpit"}, {"mirrors", true}, {"settings", {{"cars", 0}}}};
    return document_["scenario"];
}

std::string Edits::add(const std::string& list, Value table) {
    if (is_within(list, "/scenario")) scenario();
    Value& items = reach(document_, list);
    if (!items.is_array()) items = Value::array();
    items.push_back(std::move(table));
    return fmt::format("{}/{}", list, items.size() - 1);
}

void Edits::join_crossings(const std::string& road) {
    const auto line_at = [&](const std::string& path) {
        Line line;
        for (const Grip& grip : grips_of(path)) line.emplace_back(grip.place);
        return line;
    };
    const auto is_level = [&](const std::string& path) {
        return find(document_, path)->value("structure", Value("none")) == "none";
    };
    // Returns the point that is there already, or else the new one.
    const auto share = [&](const std::string& path, glm::vec2 place, float near) {
        const Line line = line_at(path);
        for (const glm::vec2 own : line)
            if (glm::distance(own, place) < near) return own;
        Value& points = reach(document_, path + "/points");
        points.insert(points.begin() + static_cast<std::ptrdiff_t>(foot_on(line, place).edge + 1),
                      point(place));
        return place;
    };
    const auto meetings_with = [&](const Line& other) {
        constexpr float touching = 0.3f;  // metres
        const Line line = line_at(road);
        Line places;
        for (const glm::vec2 own : line)
            if (foot_on(other, own).gap < touching) places.push_back(own);
        for (std::size_t i = 1; i < line.size(); ++i)
            for (std::size_t k = 1; k < other.size(); ++k)
                if (const auto along =
                        share_to_crossing(line[i - 1], line[i], other[k - 1], other[k]))
                    places.push_back(glm::mix(line[i - 1], line[i], *along));
        return places;
    };
    if (!is_level(road)) return;
    for (std::size_t i = 0; i < find(document_, "/town/road")->size(); ++i)
        if (const std::string other = fmt::format("/town/road/{}", i);
            other != road && is_level(other))
            for (const glm::vec2 place : meetings_with(line_at(other)))
                share(other, share(road, place, 1), 0.008f);
    const Rect bounds = bounds_of(line_at(road));
    for (const Road& other : map_.roads.roads)
        if (const Line line(other.centre.begin(), other.centre.end());
            other.structure == Structure::none && bounds_of(line).overlaps(bounds))
            for (const glm::vec2 place : meetings_with(line)) share(road, place, 1);
}

void Edits::replace(const std::string& thing, Value table) {
    const Value old = std::exchange(reach(document_, thing), std::move(table));
    if (parent_of(thing) != "/town/object" || find(document_, "/town/copy") == nullptr) return;
    for (Value& copy : reach(document_, "/town/copy"))
        if (copy["object"] == old.value("name", Value()))
            copy["object"] = find(document_, thing)->value("name", Value(""));
}

Things Edits::move(const Things& things, const Motion& motion) {
    Things moved;
    for (const std::string& given : things) {
        const std::string& thing = moved.emplace_back(adopt(given, true));
        const Form::Key* key = key_at(thing) != nullptr ? key_at(thing) : key_at(parent_of(thing));
        if (key == nullptr || parent_of(thing) == "/town/object" ||
            find(document_, thing) == nullptr)
            continue;
        if (const std::optional<Part> part = part_at(thing); part && part->form != Part::Form::mesh)
            reach(document_, thing)["at"] = point_with_height(part->at);
        std::vector<Grip> grips;
        find_grips(thing, *key, grips);
        for (const auto& [path, place, has_height] : grips)
            put(path, {motion.of(place),
                       place.z * (is_a_part(thing) ? motion.scale : 1) + motion.shift.z});
        move_numbers(thing, motion);
    }
    // What changed a road of the map has gone into its copy.
    Things replaced;
    std::ranges::copy_if(things, std::back_inserter(replaced), [](const std::string& thing) {
        return parent_of(thing) == "/town/changed_road";
    });
    drop(std::move(replaced));
    return moved;
}

void Edits::move_numbers(const std::string& thing, const Motion& motion) {
    const Form* form = form_at(thing);
    if (form == nullptr || !is_within(thing, "/town") ||
        find(document_, thing)->contains("vertices"))
        return;
    const bool is_drawn_out = find(document_, thing)->contains("outline");
    for (const std::string_view key : {"heading", "turn"})
        if (form->key(key) != nullptr && motion.turn != 0 && !is_drawn_out)
            set_number(
                document_, thing, key,
                std::remainder(number_at(document_, thing, key) + glm::degrees(motion.turn), 360));
    for (const std::string_view key :
         {"scale", "radius", parent_of(thing) == "/town/tree" ? "height" : ""})
        if (form->key(key) != nullptr && motion.scale != 1)
            set_number(document_, thing, key, number_at(document_, thing, key) * motion.scale);
    Value& table = reach(document_, thing);
    if (const std::optional<Part> part = part_at(thing); part && motion.scale != 1)
        table["size"] = point_with_height(glm::clamp(part->size * motion.scale, 0.02f, 500.0f));
    if (form->key("move") != nullptr) {
        const glm::vec2 anchor = place_of(table["at"]).value_or(glm::vec3());
        table["move"] = point(
            motion.of(anchor +
                      glm::vec2(place_of(table.value("move", Value())).value_or(glm::vec3()))) -
            anchor);
    }
}

std::string Edits::stretch(const std::string& given, float top) {
    constexpr float least = 0.05f;  // metres
    if (const auto source = in_map(given);
        source && (source->first == MapThing::road || source->first == MapThing::area))
        return given;
    std::string thing = adopt(given, false);
    if (const std::optional<Part> part = part_at(thing)) {
        top /= siting_for(thing).scale;
        const auto [ground, low, high] = bounds_of(facets_of(as_mesh(*part), {}));
        const float height = std::clamp(top - low, least, 400.0f);
        if (part->form != Part::Form::mesh)
            reach(document_, thing)["size"] = point_with_height({glm::vec2(part->size), height});
        for (std::size_t i = 0; i < part->vertices.size() && high > low; ++i)
            reach(document_, fmt::format("{}/vertices/{}", thing, i)) =
                point_with_height({glm::vec2(part->vertices[i]),
                                   low + (part->vertices[i].z - low) * height / (high - low)});
    } else if (const Form* form = form_at(thing);
               form != nullptr && form->key("height") != nullptr) {
        set_number(document_, thing, "height", top);
    }
    return thing;
}

void Edits::move_grip(const std::string& path, glm::vec3 to) {
    const std::string owner = parent_of(parent_of(path));
    if (const std::optional<Part> part = part_at(owner);
        part && part->form < Part::Form::extrusion) {
        const Part mesh = as_mesh(*part);
        Value& table = reach(document_, owner);
        for (const char* key : {"at", "size", "heading", "sides"}) table.erase(key);
        table.update(Value{{"shape", "mesh"}, {"vertices", Value::array()}, {"faces", mesh.faces}});
        for (const glm::vec3 vertex : mesh.vertices)
            table["vertices"].push_back(point_with_height(vertex));
    }
    const Value old = *find(document_, path);
    if (parent_of(owner) == "/town/road")
        for (const char* list : {"/town/road", "/town/junction"})
            for (const Grip& grip : grips_of(list))
                if (*find(document_, grip.path) == old) put(grip.path, to);
    put(path, to);
}

std::string Edits::add_grip(const std::string& path) {
    const std::string list = parent_of(path);
    const std::size_t index = std::stoul(last_of(path));
    Value& points = reach(document_, list);
    const glm::vec3 middle =
        (place_of(points[index]).value() + place_of(points[(index + 1) % points.size()]).value()) /
        2.0f;
    points.insert(points.begin() + static_cast<std::ptrdiff_t>(index + 1), Value(points[index]));
    std::string added = fmt::format("{}/{}", list, index + 1);
    put(added, siting_for(path).of(middle));
    return added;
}

bool Edits::remove_grip(const std::string& path) {
    const std::string list = parent_of(path);
    const Value* points = find(document_, list);
    if (points == nullptr || !points->is_array() || last_of(list) == "vertices") return false;
    const std::size_t least = last_of(list) == "outline" ? 3 : 1;
    if (points->size() <= (list.starts_with("/town/road/") ? 2 : least)) return false;
    reach(document_, list).erase(std::stoul(last_of(path)));
    return true;
}

void Edits::paint_face(const std::string& part, std::size_t face, Colour colour) {
    const std::optional<Part> read = part_at(part);
    if (!read) return;
    std::vector<Colour> colours = read->colours;
    colours.resize(std::max(colours.size(), face + 1), read->colour);
    colours[face] = colour;
    Value& texts = reach(document_, part)["colours"] = Value::array();
    for (const Colour one : colours) texts.push_back(text_of(one));
}

void Edits::erase(Things things) {
    for (const std::string& thing : Things(things)) {
        if (source_of(thing)) remove_from_map(thing);
        const Value* copies =
            parent_of(thing) == "/town/object" ? find(document_, "/town/copy") : nullptr;
        for (std::size_t i = 0; copies != nullptr && i < copies->size(); ++i)
            if ((*copies)[i].value("object", Value()) ==
                find(document_, thing)->value("name", Value()))
                things.push_back(fmt::format("/town/copy/{}", i));
    }
    drop(std::move(things));
}

void Edits::drop(Things things) {
    // The innermost and the last of each list go first, so that the paths of the rest still hold.
    std::ranges::sort(things, std::greater(),
                      [](const std::string& thing) { return std::pair(thing.size(), thing); });
    things.erase(std::ranges::unique(things).begin(), things.end());
    for (const std::string& thing : things) {
        if (find(document_, thing) == nullptr || thing == "/town") continue;
        const std::string list = parent_of(thing);
        Value& owner = reach(document_, list);
        if (!owner.is_array()) {
            owner.erase(last_of(thing));
            continue;
        }
        owner.erase(std::stoul(last_of(thing)));
        if (owner.empty()) reach(document_, parent_of(list)).erase(last_of(list));
    }
}

}  // namespace malecon
