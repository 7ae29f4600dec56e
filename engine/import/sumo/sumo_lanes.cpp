#include "sumo_lanes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "city/roads/streets.hpp"

namespace malecon {

bool allows(pugi::xml_node lane, std::string_view vehicle_class) {
    const auto lists = [&](const char* attribute) {
        const std::string words = fmt::format(" {} ", lane.attribute(attribute).value());
        return words.find(fmt::format(" {} ", vehicle_class)) != std::string::npos ||
               words == " all ";
    };
    return *lane.attribute("allow").value() != '\0' ? lists("allow") : !lists("disallow");
}

Polyline shape_of(const SumoFile& file, pugi::xml_node lane, glm::dvec2 origin) {
    constexpr float shortest_segment = 0.05f;  // metres
    Polyline line;
    for (const glm::dvec3 point : file.points(lane, "shape"))
        if (const glm::vec3 at(point - glm::dvec3(origin, 0));
            line.empty() || glm::distance(glm::vec2(at), glm::vec2(line.back())) > shortest_segment)
            line.push_back(at);
    return line;
}

bool is_for_walking(pugi::xml_node edge) {
    bool is_walked = false;
    for (const pugi::xml_node lane : edge.children("lane")) {
        if (allows(lane, "passenger") || allows(lane, "bus")) return false;
        is_walked = is_walked || allows(lane, "pedestrian");
    }
    return is_walked;
}

/// A lane stops short of its junctions, so each footway is carried on to their middles.
void add_walking(const SumoFile& net, glm::dvec2 origin, CityPlan& plan) {
    std::map<std::string_view, pugi::xml_node> junctions;
    for (const pugi::xml_node junction : net.root().children("junction"))
        junctions.emplace(junction.attribute("id").value(), junction);
    for (const pugi::xml_node edge : net.root().children("edge")) {
        const std::string_view function = edge.attribute("function").as_string("normal");
        if ((function != "normal" && function != "crossing") || !is_for_walking(edge)) continue;
        Line line = line_of(shape_of(net, edge.child("lane"), origin));
        if (line.size() < 2) continue;
        if (function == "crossing") {
            plan.crossings.push_back({glm::mix(line.front(), line.back(), 0.3f)});  // on a lane
            continue;
        }
        for (const char* end : {"from", "to"}) {
            std::ranges::reverse(line);
            if (const auto found = junctions.find(edge.attribute(end).value());
                found != junctions.end())
                line.emplace_back(
                    glm::dvec2(net.number(found->second, "x"), net.number(found->second, "y")) -
                    origin);
        }
        const auto width = static_cast<float>(net.number(edge.child("lane"), "width", 2));
        plan.footways.push_back(
            {std::move(line), std::clamp(width, 1.5f, widest_footway),
             std::string_view(edge.attribute("type").value()).ends_with("steps")});
    }
}

}  // namespace malecon
