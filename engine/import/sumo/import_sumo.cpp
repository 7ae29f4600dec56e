#include <fmt/format.h>
#include <malecon/engine/error.hpp>

#include <algorithm>

#include "import/map_kind.hpp"
#include "import/osm/osm_data.hpp"
#include "import/osm/osm_values.hpp"
#include "sumo_lanes.hpp"

namespace malecon {
namespace {

/// Nothing unless the network is in a zone of UTM. `origin` is in its own metres.
std::optional<Georeference> georeference_of(const SumoFile& net, glm::dvec2 origin) {
    constexpr double utm_scale = 0.9996;
    const pugi::xml_node location = net.root().child("location");
    const std::string_view parameters = location.attribute("projParameter").value();
    const std::size_t at = parameters.find("+zone=");
    const std::optional<float> zone =
        at == std::string_view::npos ? std::nullopt : parse_number(parameters.substr(at + 6, 2));
    if (!zone) return std::nullopt;
    const std::vector<glm::dvec3> offset = net.points(location, "netOffset");
    const glm::dvec2 false_origin(
        500'000, parameters.find("+south") != std::string_view::npos ? 10'000'000 : 0);
    return Georeference{
        6 * *zone - 183, utm_scale,
        false_origin + (offset.empty() ? glm::dvec2() : glm::dvec2(offset[0])) - origin};
}

/// polyconvert gives a shape its OpenStreetMap tag, as in "building.house", or by default only the
/// name of a group of tags. Its parks are in the group "tourism".
std::pair<std::string_view, std::string_view> tag_for(std::string_view type) {
    constexpr std::array<std::string_view, 8> green{"park",   "tourism", "leisure", "sport",
                                                    "forest", "natural", "farm",    "landuse"};
    if (const std::size_t dot = type.find('.'); dot != std::string_view::npos)
        return {type.substr(0, dot), type.substr(dot + 1)};
    if (std::ranges::count(green, type) > 0) return {"leisure", "park"};
    return {type == "water" ? "natural" : type, type};
}

/// As the ways that they came from.
OsmData shapes_in(const SumoFile& file, const std::optional<Georeference>& earth, glm::dvec2 origin,
                  Warnings& warnings) {
    constexpr double farthest = 1e6;  // metres
    OsmData data;
    for (const pugi::xml_node poly : file.root().children("poly")) {
        std::vector<glm::dvec3> points = file.points(poly, "shape");
        const bool is_in_degrees = poly.attribute("geo").as_bool();
        if (is_in_degrees && !earth)
            file.refuse(poly, "it is in degrees, and the network has no UTM zone");
        const bool is_closed = points.size() > 1 && points.front() == points.back();
        if (is_closed) points.pop_back();
        if (points.size() < 3 || (!is_closed && !poly.attribute("fill").as_bool(true))) {
            warnings.count("Shapes that are only lines, such as streams, left out");
            continue;
        }

        OsmData::Way& way = data.ways[std::ssize(data.ways)];
        const auto [key, value] = tag_for(poly.attribute("type").value());
        way.tags.add(key, value);
        for (const pugi::xml_node parameter : poly.children("param"))
            way.tags.add(parameter.attribute("key").value(), parameter.attribute("value").value());
        for (const glm::dvec2 point : points) {
            const glm::dvec2 place =
                is_in_degrees ? to_metres(*earth, point.y, point.x) : point - origin;
            if (!(glm::length(place) < farthest))
                file.refuse(poly, "it lies nowhere near the network");
            way.nodes.push_back(std::ssize(data.positions));
            data.positions[way.nodes.back()] = place;
        }
        way.nodes.push_back(way.nodes.front());
    }
    return data;
}

}  // namespace

CityPlan import_sumo(const std::filesystem::path& path, const std::filesystem::path& buildings) {
    const SumoFile net(path);
    if (std::string_view(net.root().name()) != "net")
        throw InputError(
            fmt::format("{} begins with <{}>, not <net>. Give a network that netconvert wrote.",
                        path.string(), net.root().name()));
    // Old networks are in raw UTM, which is too large for floats.
    const std::vector<glm::dvec3> first_lane =
        net.points(net.root().child("edge").child("lane"), "shape");
    const glm::dvec2 origin =
        first_lane.empty() ? glm::dvec2() : glm::round(glm::dvec2(first_lane.front()));

    Warnings warnings;
    CityPlan plan;
    plan.name = path.string();
    plan.georeference = georeference_of(net, origin);
    plan.roads = roads_of(net, origin, warnings);
    add_walking(net, origin, plan);
    std::vector<bool> has_lights(plan.roads.junctions.size());
    for (const Connection& connection : plan.roads.connections)
        if (const JunctionId at = plan.roads.roads[index_of(connection.from.road)].to;
            connection.signal.exists() && !has_lights[index_of(at)]) {
            has_lights[index_of(at)] = true;
            plan.roads.signals.emplace_back(plan.roads.junctions[index_of(at)].position);
        }
    if (!net.root()
             .find_node([](pugi::xml_node node) {
                 return std::string_view(node.attribute("type").value()).starts_with("highway.");
             })
             .empty())
        plan.credit = osm_credit;

    if (const std::filesystem::path shapes = buildings.empty() ? shapes_beside(path) : buildings;
        shapes.empty()) {
        plan.warnings.emplace_back(
            "There is no .poly.xml beside it, so there are no buildings. Name one with "
            "--buildings.");
    } else {
        const OsmData data = shapes_in(SumoFile(shapes), plan.georeference, origin, warnings);
        plan.buildings = buildings_of(data, warnings);
        plan.areas = areas_of(data);
    }
    warnings.append_to(plan.warnings);
    return plan;
}

}  // namespace malecon
