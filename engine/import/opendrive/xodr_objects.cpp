// Buildings, parking, trees, barriers and crossings, from among a road's objects.
#include <fmt/format.h>

#include "city/plan_faults.hpp"
#include "city/region.hpp"
#include "xodr_plan.hpp"

namespace malecon::xodr {
namespace {

/// An object, or one of its repeats.
struct Instance {
    double s, t, length, width, height;
};

class ObjectReader {
public:
    ObjectReader(const XmlFile& file, const Road& road, pugi::xml_node object, CityPlan& plan,
                 Warnings& warnings)
        : file_(file),
          road_(road),
          object_(object),
          type_(object.attribute("type").value()),
          plan_(plan),
          warnings_(warnings) {}

    void read() {
        const double across = 2 * number("radius");
        const Instance own{number("s"), number("t"), std::max(number("length"), across),
                           std::max(number("width"), across), number("height")};
        if (type_ != "building" && type_ != "parkingSpace" && type_ != "tree" &&
            type_ != "crosswalk" && !prop_kind())
            return warnings_.count(
                fmt::format("Objects of the type {}, not used", file_.text(object_, "type")));
        if (object_.child("repeat").empty()) add(own);
        for (const pugi::xml_node repeat : object_.children("repeat")) add_repeats(own, repeat);
    }

private:
    double number(const char* name) const {
        return object_.attribute(name).empty() || *object_.attribute(name).value() == 0
                   ? 0
                   : file_.number(object_, name);
    }

    std::optional<Prop::Kind> prop_kind() const {
        if (type_ == "barrier" || type_ == "railing") return Prop::Kind::guard_rail;
        if (type_ == "soundBarrier") return Prop::Kind::wall;
        return type_ == "vegetation" ? std::optional(Prop::Kind::hedge) : std::nullopt;
    }

    glm::vec2 checked(glm::vec2 place) const {
        if (!is_on_the_map({place, 0})) file_.refuse(object_, "it lies over 120 km from the roads");
        return place;
    }
    glm::vec2 place_of(const Instance& instance, double forward = 0, double left = 0) const {
        const Bearing on_road = road_.line.at(instance.s);
        return checked(
            Bearing{on_road.at(0, instance.t), on_road.heading + number("hdg")}.at(forward, left));
    }

    /// With no distance between them, they make one long object.
    void add_repeats(const Instance& own, pugi::xml_node repeat) {
        constexpr double most = 10'000;
        constexpr double stride = 4;  // metres
        const double length = std::clamp(file_.number(repeat, "length"), 0.0, road_.length);
        const double distance = file_.number(repeat, "distance", 0);
        const auto at = [&](double metres) {
            const auto blend = [&](const char* first, const char* last, double usual) {
                return std::lerp(file_.number(repeat, first, usual),
                                 file_.number(repeat, last, usual),
                                 length > 0 ? metres / length : 0);
            };
            return Instance{file_.number(repeat, "s", own.s) + metres,
                            blend("tStart", "tEnd", own.t),
                            blend("lengthStart", "lengthEnd", own.length),
                            blend("widthStart", "widthEnd", own.width),
                            blend("heightStart", "heightEnd", own.height)};
        };
        if (distance > 0 && length / distance > most)
            file_.refuse(object_, "it is repeated more than 10,000 times");
        for (int i = 0; distance > 0 && i * distance <= length; ++i) add(at(i * distance));
        if (distance > 0) return;

        const int steps = 1 + static_cast<int>(length / stride);
        Line middle;
        for (int i = 0; i <= steps; ++i) middle.push_back(place_of(at(length * i / steps)));
        if (prop_kind()) return add_prop(std::move(middle), at(0).height);
        for (const Polygon& band :
             Region::along(middle, static_cast<float>(std::clamp(at(0).width, 0.0, 1000.0)) / 2,
                           Region::Corners::mitred)
                 .polygons())
            add_shape(band.rings.front(), at(0).height);
    }

    void add(Instance instance) {
        if (type_ == "crosswalk") return plan_.crossings.push_back({place_of(instance)});
        if (type_ == "tree")
            return plan_.trees.push_back({place_of(instance),
                                          instance.height > 0
                                              ? static_cast<float>(std::min(instance.height, 60.0))
                                              : Tree().height,
                                          TreeKind::broadleaf, true});
        // Before 1.5 an object had one outline, with no list round it.
        const pugi::xml_node outlines =
            object_.child("outlines").empty() ? object_ : object_.child("outlines");
        for (const pugi::xml_node outline : outlines.children("outline")) {
            Ring ring;
            for (const pugi::xml_node corner : outline.children()) {
                const std::string_view name = corner.name();
                if (name == "cornerRoad")
                    ring.push_back(checked(
                        road_.point_at(file_.number(corner, "s"), file_.number(corner, "t"))));
                if (name == "cornerLocal")
                    ring.push_back(
                        place_of(instance, file_.number(corner, "u"), file_.number(corner, "v")));
                instance.height = std::max(instance.height, file_.number(corner, "height", 0));
            }
            if (outline.attribute("outer").as_bool(true))
                add_shape(std::move(ring), instance.height);
        }
        if (!outlines.child("outline").empty()) return;
        if (prop_kind())
            return add_prop(
                {place_of(instance, -instance.length / 2), place_of(instance, instance.length / 2)},
                instance.height);
        const bool is_round = number("radius") > 0 && number("length") == 0;
        const int sides = is_round ? 12 : 4;
        Ring ring;
        for (int i = 0; i < sides; ++i) {
            const glm::dvec2 corner =
                is_round ? glm::dvec2(Pose{{}, static_cast<float>(i) * 0.5236f}.forward())
                         : glm::dvec2(Rect::around({}, 1).corners().at(i));
            ring.push_back(
                place_of(instance, corner.x * instance.length / 2, corner.y * instance.width / 2));
        }
        add_shape(std::move(ring), instance.height);
    }

    void add_prop(Line line, double height) {
        plan_.props.push_back(
            {*prop_kind(), std::move(line),
             height > 0 ? std::min(static_cast<float>(height), tallest_prop) : 0.8f});
    }

    void add_shape(Ring ring, double height) {
        constexpr float usual_height = 9;  // metres
        if (prop_kind() && ring.size() > 1) return add_prop(std::move(ring), height);
        const std::vector<Polygon> pieces =
            ring.size() < 3 ? std::vector<Polygon>() : Region(Polygon{{ring}}).polygons();
        if (pieces.empty()) return warnings_.count("Objects that enclose nothing, left out");
        if (type_ == "building") {
            if (height <= 0) warnings_.count("Buildings with no height, given one");
            Building& building = plan_.buildings.emplace_back(building_on(
                ring, height > 0 ? static_cast<float>(std::min(height, 1000.0)) : usual_height));
            for (Solid& solid : building.solids)
                solid.mapped.height =
                    height > 0 ? Mapped::Height::of_walls : Mapped::Height::guessed;
        } else if (type_ == "parkingSpace") {
            for (const Polygon& piece : pieces) plan_.areas.push_back({piece, Cover::car_park});
            ring.push_back(ring.front());
            plan_.props.push_back({Prop::Kind::stall_line, std::move(ring)});
        }
    }

    const XmlFile& file_;
    const Road& road_;
    pugi::xml_node object_;
    std::string_view type_;
    CityPlan& plan_;
    Warnings& warnings_;
};

}  // namespace

void add_objects(const XmlFile& file, const Road& road, CityPlan& plan, Warnings& warnings) {
    for (const pugi::xml_node object : road.element.child("objects").children("object"))
        ObjectReader(file, road, object, plan, warnings).read();
}

}  // namespace malecon::xodr
