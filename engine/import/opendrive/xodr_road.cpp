#include "xodr_road.hpp"

#include <fmt/format.h>
#include <malecon/engine/city_plan.hpp>

#include <algorithm>
#include <utility>

namespace malecon::xodr {
namespace {

constexpr int outermost_lane = 32;
constexpr double same_place = 0.5;  // metres along a road

int lane_id_in(const XmlFile& file, pugi::xml_node element) {
    return static_cast<int>(std::clamp(file.number(element, "id"), -1e6, 1e6));
}

Lane read_lane(const XmlFile& file, pugi::xml_node element, double start, bool keeps_left,
               Warnings& warnings) {
    Lane lane{.id = lane_id_in(file, element),
              .type = element.attribute("type").value(),
              .width = Cubics(file, element, "width", "sOffset", start),
              .border = Cubics(file, element, "border", "sOffset", start)};
    if (lane.id == 0 || std::abs(lane.id) > outermost_lane)
        file.refuse(element,
                    "its id should be from 1 to 32 on the left, or from -1 to -32 on the right");
    const std::string_view direction = element.attribute("direction").value();
    if (direction == "both") lane.type = "bidirectional";
    lane.goes_along = ((lane.id < 0) != keeps_left) != (direction == "reversed");
    for (const std::size_t end : {0, 1})
        for (const pugi::xml_node link :
             element.child("link").children(end == 0 ? "predecessor" : "successor"))
            lane.links.at(end).push_back(lane_id_in(file, link));
    for (const pugi::xml_node speed : element.children("speed"))
        lane.limits.emplace_back(start + file.number(speed, "sOffset", 0),
                                 speed_in(file, speed, "max", "m/s"));
    if (!lane.use() &&
        std::ranges::count(std::array<std::string_view, 4>{"none", "sidewalk", "parking", "biking"},
                           lane.type) == 0)
        warnings.count(
            fmt::format("Lanes of the type {}, left as verge", file.text(element, "type")));
    return lane;
}

/// Has a lane of one section go on unchanged in the next.
Lane carried_on(Lane& lane) {
    Lane next = lane;
    lane.links[1] = next.links[0] = {lane.id};
    return next;
}

std::vector<Section> read_sections(const XmlFile& file, const Road& road, Warnings& warnings) {
    std::vector<Section> sections;
    for (const pugi::xml_node element : road.element.child("lanes").children("laneSection")) {
        const double earliest = sections.empty() ? 0 : sections.back().start;
        Section section{std::clamp(file.number(element, "s"), earliest, road.length), road.length};
        for (const bool is_left : {true, false}) {
            const pugi::xml_node side = element.child(is_left ? "left" : "right");
            for (const pugi::xml_node lane : side.children("lane"))
                section.lanes.push_back(
                    read_lane(file, lane, section.start, road.keeps_left, warnings));
            if (side.empty() && element.attribute("singleSide").as_bool() && !sections.empty())
                for (Lane& lane : sections.back().lanes)
                    if ((lane.id > 0) == is_left) section.lanes.push_back(carried_on(lane));
        }
        std::ranges::sort(section.lanes, std::greater(), &Lane::id);
        if (std::ranges::adjacent_find(section.lanes, {}, &Lane::id) != section.lanes.end())
            file.refuse(element, "two of its lanes have one id");
        if (!sections.empty()) sections.back().end = section.start;
        sections.push_back(std::move(section));
    }
    if (sections.empty()) file.refuse(road.element, "it has no laneSection");
    return sections;
}

void split_at(std::vector<Section>& sections, double s) {
    const auto first = std::ranges::upper_bound(sections, s, {}, &Section::end);
    if (first == sections.end() || s < first->start + same_place || s > first->end - same_place)
        return;
    Section second{s, std::exchange(first->end, s)};
    for (Lane& lane : first->lanes) second.lanes.push_back(carried_on(lane));
    sections.insert(first + 1, std::move(second));
}

}  // namespace

std::optional<float> speed_in(const XmlFile& file, pugi::xml_node element, const char* name,
                              const char* usual_unit) {
    constexpr double unlimited = 130 * kilometres_per_hour;
    const std::string_view word = element.attribute(name).value();
    if (word.empty() || word == "undefined") return std::nullopt;
    if (word == "no limit") return unlimited;
    std::string_view unit = element.attribute("unit").value();
    if (unit.empty()) unit = usual_unit;
    if (unit != "m/s" && unit != "km/h" && unit != "mph")
        file.refuse(element, "its unit should be m/s, km/h or mph");
    const double speed =
        file.number(element, name) *
        (unit == "m/s" ? 1 : (unit == "mph" ? mile_per_hour : kilometres_per_hour));
    return speed > 0 ? std::optional<float>(std::clamp(speed, 1.0, 55.0)) : std::nullopt;
}

std::optional<LaneUse> Lane::use() const {
    constexpr std::array<std::string_view, 10> for_all{
        "driving",        "entry",    "exit",     "onRamp",  "offRamp",
        "connectingRamp", "slipLane", "mwyEntry", "mwyExit", "HOV"};
    if (std::ranges::count(for_all, type) > 0) return LaneUse::any;
    if (type == "bus" || type == "taxi") return LaneUse::buses;
    return type == "bidirectional" ? std::optional(LaneUse::closed) : std::nullopt;
}

Road::Road(const XmlFile& file, pugi::xml_node road, glm::dvec2 origin,
           std::vector<Order> its_orders, Warnings& warnings)
    : element(road),
      name(file.text(road, "name")),
      junction(road.attribute("junction").value()),
      keeps_left(std::string_view(road.attribute("rule").value()) == "LHT"),
      length(file.number(road, "length")),
      line(file, road, origin),
      elevation(file, road.child("elevationProfile"), "elevation", "s"),
      lane_offset(file, road.child("lanes"), "laneOffset", "s"),
      orders(std::move(its_orders)) {
    if (junction == "-1") junction = {};
    if (!(length >= 0 && length <= 2 * widest_city))
        file.refuse(road,
                    fmt::format("its length is {} m, and should be from 0 to 120 km", length));
    for (const pugi::xml_node type : road.children("type"))
        types.push_back({file.number(type, "s", 0), type.attribute("type").value(),
                         speed_in(file, type.child("speed"), "max", "m/s")});
    sections = read_sections(file, *this, warnings);

    std::vector<double> changes;
    for (const Type& type : types) changes.push_back(type.s);
    for (const Order& order : orders) changes.push_back(order.s);
    for (const Section& section : sections)
        for (const Lane& lane : section.lanes)
            for (const auto& [s, limit] : lane.limits) changes.push_back(s);
    for (const double s : changes)
        if (junction.empty()) split_at(sections, s);
}

glm::vec3 Road::point_at(double s, double t) const {
    return {line.at(s).at(0, t), elevation.at(s)};
}

std::vector<glm::dvec2> Road::edges_at(const Section& section, double s) const {
    std::vector<glm::dvec2> edges(section.lanes.size());
    const auto count = std::ssize(section.lanes);
    const auto lefts =
        std::ranges::count_if(section.lanes, [](const Lane& lane) { return lane.id > 0; });
    for (const int side : {1, -1}) {
        double inner = lane_offset.at(s);
        for (auto i = side > 0 ? lefts - 1 : lefts; i >= 0 && i < count; i -= side) {
            const Lane& lane = section.lanes[i];
            const double width = lane.width.empty() && !lane.border.empty()
                                     ? (lane.border.at(s) - inner) * side
                                     : lane.width.at(s);
            const double outer = inner + side * std::max(width, 0.0);
            edges[i] = {std::max(inner, outer), std::min(inner, outer)};
            inner = outer;
        }
    }
    return edges;
}

/// A lane's own comes first, then that of the last sign that its traffic has passed, and then the
/// road's.
std::optional<float> Road::limit_of(const Section& section, const Lane& lane) const {
    const double middle = (section.start + section.end) / 2;
    std::optional<float> limit;
    for (const auto& [s, own] : lane.limits)
        if (s <= middle) limit = own;
    if (limit) return limit;
    double least = length;
    for (const Order& order : orders)
        if (const double since = lane.goes_along ? middle - order.s : order.s - middle;
            order.kind == Order::Kind::limit && order.is_for(lane) && since >= 0 &&
            since <= least) {
            least = since;
            limit = order.limit;
        }
    if (limit) return limit;
    for (const Type& type : types)
        if (type.s <= middle) limit = type.limit;
    return limit;
}

std::string_view Road::type_at(double s) const {
    std::string_view found;
    for (const Type& type : types)
        if (type.s <= s) found = type.name;
    return found;
}

}  // namespace malecon::xodr
