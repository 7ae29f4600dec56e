#include "tools.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include "city/objects/extents.hpp"

namespace malecon {
namespace {

class Maker {
public:
    Maker(Edits& edits, const Line& points, const std::string& chosen)
        : edits_(edits), points_(points), chosen_(chosen) {}

    std::optional<std::string> make(Tool tool) {
        switch (tool) {
            case Tool::road:
            case Tool::curve: return road(tool == Tool::curve);
            case Tool::junction: return add("junction", {{"at", at()}, {"lights", true}});
            case Tool::building: return outlined("building", {{"height", 10}, {"roof", "hipped"}});
            case Tool::water: return outlined("area", {{"cover", "water"}});
            case Tool::park: return outlined("area", {{"cover", "park"}});
            case Tool::wall:
                return points_.size() < 2
                           ? std::nullopt
                           : std::optional(
                                 add("prop", {{"kind", "wall"}, {"points", listed(points_)}}));
            case Tool::raise: return stroke({{"raise", 5}});
            case Tool::lower: return stroke({{"raise", -5}});
            case Tool::smooth: return stroke({{"smooth", true}});
            case Tool::tree: return add("tree", {{"at", at()}});
            case Tool::car: return add("car", {{"at", at()}, {"heading", heading()}});
            case Tool::box: return part("box");
            case Tool::cylinder: return part("cylinder");
            case Tool::roof: return part("roof");
            case Tool::extrusion: return part("extrusion");
            case Tool::copy: return another_copy();
            case Tool::start: return start();
            case Tool::route: return route();
            case Tool::vehicle: return edits_.add("/scenario/vehicle", placed());
            case Tool::person: return edits_.add("/scenario/person", placed());
            case Tool::cyclist: return edits_.add("/scenario/cyclist", placed());
            case Tool::prop: return edits_.add("/scenario/prop", placed());
            case Tool::works: return edits_.add("/scenario/works", placed());
            case Tool::way: return way();
            case Tool::reveal: return reveal();
            case Tool::trigger: return trigger();
            case Tool::camera: return camera();
            default: return std::nullopt;
        }
    }

private:
    std::string add(const std::string& list, Value table) {
        return edits_.add("/town/" + list, std::move(table));
    }
    Value at() const { return edits_.point(points_.front()); }
    glm::vec2 reach_of_drag() const { return points_.back() - points_.front(); }
    double heading() const {
        return std::round(glm::degrees(std::atan2(reach_of_drag().y, reach_of_drag().x)));
    }

    Value listed(const Line& line, const std::string& path = {}) const {
        Value points = Value::array();
        for (const glm::vec2 point : line) points.push_back(edits_.point(point, path));
        return points;
    }
    Value places() const {
        Value list = Value::array();
        for (const glm::vec2 point : points_) list.push_back(Edits::place(point));
        return list;
    }
    Value placed() const {
        Value table{{"place", Edits::place(points_.front())}};
        if (points_.size() > 1) table["toward"] = Edits::place(points_.back());
        return table;
    }

    /// Empty if it would enclose next to nothing.
    Ring outline() const {
        const Ring ring =
            points_.size() == 2 ? polygon_of(bounds_of(points_)).rings.front() : points_;
        return ring.size() > 2 && Region(Polygon{{ring}}).area() > 0.01f ? ring : Ring();
    }
    std::optional<std::string> outlined(const std::string& list, Value table) {
        const Ring ring = outline();
        if (ring.empty()) return std::nullopt;
        table["outline"] = listed(ring);
        return add(list, std::move(table));
    }

    std::optional<std::string> road(bool is_curved) {
        if (points_.size() < 2) return std::nullopt;
        Value table{{"points", listed(points_)}, {"lanes", {1, 1}}, {"speed", 50}};
        if (is_curved) table["curved"] = true;
        std::string path = add("road", std::move(table));
        edits_.join_crossings(path);
        return path;
    }

    std::string stroke(Value table) {
        table["radius"] = rounded(brush_radius(edits_.document(), chosen_));
        table["points"] = listed(points_);
        return add("ground", std::move(table));
    }

    /// What was drawn; or else all of the chosen part for a roof, or a square as wide as the drag.
    Ring footprint_of(const std::string& shape) const {
        if (Ring drawn = points_.size() > 1 ? outline() : Ring();
            !drawn.empty() || shape == "extrusion")
            return drawn;
        Rect bounds;
        if (shape == "roof" && last_of(parent_of(chosen_)) == "part")
            for (const Grip& grip : edits_.grips_of(chosen_)) bounds.add(glm::vec2(grip.place));
        if (bounds.empty())
            bounds = Rect::around(points_.front(),
                                  points_.size() > 1 ? glm::length(reach_of_drag()) : 1);
        return polygon_of(bounds).rings.front();
    }

    /// A roof goes on top of the part that is chosen.
    std::optional<std::string> part(const std::string& shape) {
        constexpr float usual_height = 3;  // metres
        const Ring ring = footprint_of(shape);
        if (ring.empty()) return std::nullopt;
        if (edits_.opened_object().empty()) {
            std::string copy =
                add_object(edits_, "object", Value::array(), glm::round(bounds_of(ring).centre()));
            Edits within(edits_.document(), edits_.map(), copy);
            Maker(within, points_, chosen_).part(shape);
            return copy;
        }
        const std::string list = edits_.opened_object() + "/part";
        Rect bounds;
        for (const Value& point : listed(ring, list)) bounds.add(edits_.place_of(point).value());
        float floor = 0;
        if (shape == "roof" && parent_of(chosen_) == list)
            for (const Grip& grip : Edits(edits_.document(), edits_.map()).grips_of(chosen_))
                floor = std::max(floor, grip.place.z);
        const glm::vec2 size = glm::clamp(bounds.size(), 0.05f, 500.0f);
        Value table{
            {"shape", shape},
            {"at", {rounded(bounds.centre().x), rounded(bounds.centre().y), rounded(floor)}},
            {"size",
             {rounded(size.x), rounded(size.y),
              shape == "roof" ? rounded(std::max(size.y / 3, 0.05f)) : usual_height}}};
        if (shape == "roof") table["colour"] = "#b4705a";
        if (shape == "extrusion") table["outline"] = listed(ring, list);
        return edits_.add(list, std::move(table));
    }

    /// Of the chosen object or copy, or else of the last object.
    std::optional<std::string> another_copy() {
        const Value& document = edits_.document();
        const Value* objects = find(document, "/town/object");
        if (objects == nullptr || objects->empty()) return std::nullopt;
        Value table{{"object", objects->back().value("name", Value())}};
        if (parent_of(chosen_) == "/town/object")
            table["object"] = find(document, chosen_)->value("name", Value());
        if (parent_of(chosen_) == "/town/copy") table = *find(document, chosen_);
        table["at"] = at();
        if (points_.size() > 1) table["heading"] = heading();
        return add("copy", std::move(table));
    }

    std::string start() {
        Value& table = edits_.scenario()["start"];
        const Value speed = table.is_object() ? table.value("speed", Value(0)) : Value(30);
        table = placed();
        table["speed"] = speed;
        return "/scenario/start";
    }

    std::string route() {
        Value& scenario = edits_.scenario();
        scenario["route"] = places();
        scenario["destination"] = {{"place", Edits::place(points_.back())}};
        return "/scenario/route";
    }

    bool is_an_actor() const {
        const Form* form = is_within(chosen_, "/scenario") ? form_at(chosen_) : nullptr;
        return form != nullptr && form->key("action") != nullptr &&
               find(edits_.document(), chosen_) != nullptr;
    }
    Value& last_action() {
        const Value* actions = find(edits_.document(), chosen_ + "/action");
        if (actions == nullptr || !actions->is_array() || actions->empty())
            edits_.add(chosen_ + "/action", Value::object());
        return reach(edits_.document(), chosen_ + "/action").back();
    }

    /// A vehicle that is on the lanes keeps to them.
    std::optional<std::string> way() {
        if (!is_an_actor()) return std::nullopt;
        const bool drives = parent_of(chosen_) == "/scenario/vehicle" &&
                            !find(edits_.document(), chosen_)->contains("aside");
        Value action{{drives ? "path" : "line", places()}, {"speed", drives ? 30 : 12}};
        if (parent_of(chosen_) == "/scenario/person") action["speed"] = 5;
        if (const Value& last = last_action(); last.contains("path") || last.contains("line"))
            edits_.add(chosen_ + "/action", std::move(action));
        else
            last_action().update(action);
        return chosen_;
    }

    std::optional<std::string> reveal() {
        if (!is_an_actor()) return std::nullopt;
        last_action()["reveal"] = {{"seconds", 2}, {"before", Edits::place(points_.front())}};
        return chosen_;
    }

    /// For the chosen actor's last action, or the chosen cue, or else a new cue.
    std::string trigger() {
        const Value when{
            {"place", Edits::place(points_.front())},
            {"distance", points_.size() > 1 ? rounded(glm::length(reach_of_drag())) : 10}};
        if (!is_an_actor() && parent_of(chosen_) != "/scenario/cue")
            return edits_.add("/scenario/cue", {{"independent", true}, {"when", when}});
        (is_an_actor() ? last_action() : reach(edits_.document(), chosen_))["when"] = when;
        return chosen_;
    }

    std::string camera() {
        constexpr double apart = 5;  // seconds
        const Value* keys = find(edits_.document(), "/scenario/camera");
        const double time =
            keys == nullptr || keys->empty()
                ? 0
                : apart + number_at(edits_.document(),
                                    fmt::format("/scenario/camera/{}", keys->size() - 1), "time");
        Value eye = Edits::place(points_.front());
        eye["z"] = 15;
        return edits_.add("/scenario/camera",
                          {{"time", time}, {"eye", eye}, {"target", Edits::place(points_.back())}});
    }

    Edits& edits_;
    const Line& points_;
    const std::string& chosen_;
};

}  // namespace

Gesture gesture_of(Tool tool) {
    switch (tool) {
        case Tool::select:
        case Tool::paint:
        case Tool::sight: return Gesture::none;
        case Tool::road:
        case Tool::curve:
        case Tool::wall:
        case Tool::route:
        case Tool::way: return Gesture::line;
        case Tool::building:
        case Tool::water:
        case Tool::park:
        case Tool::extrusion: return Gesture::outline;
        case Tool::raise:
        case Tool::lower:
        case Tool::smooth: return Gesture::brush;
        default: return Gesture::spot;
    }
}

float brush_radius(const Value& document, const std::string& chosen) {
    const bool is_a_stroke = parent_of(chosen) == "/town/ground";
    return static_cast<float>(number_at(is_a_stroke ? document : Value(),
                                        is_a_stroke ? chosen : "/town/ground/0", "radius"));
}

std::optional<std::string> use(Tool tool, Edits& edits, const Line& points,
                               const std::string& chosen) {
    constexpr float nearest = 0.05f;  // metres
    Line apart;
    for (const glm::vec2 point : points)
        if (apart.empty() || glm::distance(point, apart.back()) > nearest) apart.push_back(point);
    if (apart.empty()) return std::nullopt;
    return Maker(edits, apart, chosen).make(tool);
}

std::string add_object(Edits& edits, const std::string& name, Value parts, glm::vec2 place) {
    std::string free = name;
    for (int number = 2; !edits.object_named(free).empty(); ++number)
        free = fmt::format("{} {}", name, number);
    edits.add("/town/object", {{"name", free}, {"part", std::move(parts)}});
    return edits.add("/town/copy", {{"object", free}, {"at", edits.point(place)}});
}

Value part_of(std::span<const Facet> facets) {
    constexpr double steps = 1000;  // to a metre
    const Box box = bounds_of(facets);
    std::map<std::array<double, 3>, std::size_t> numbers;
    Value vertices = Value::array();
    Value faces = Value::array();
    Value colours = Value::array();
    for (const auto& [corners, colour] : facets) {
        std::vector<std::size_t> face;
        for (const glm::vec3 corner : corners) {
            const glm::dvec3 own =
                glm::round(glm::dvec3(corner - glm::vec3(box.ground.centre(), box.bottom)) *
                           steps) /
                steps;
            const auto [entry, is_new] = numbers.try_emplace({own.x, own.y, own.z}, numbers.size());
            if (is_new) vertices.push_back(entry->first);
            face.push_back(entry->second);
        }
        faces.push_back(face);
        colours.push_back(text_of(colour));
    }
    return {{"shape", "mesh"}, {"colours", colours}, {"vertices", vertices}, {"faces", faces}};
}

}  // namespace malecon
