#include "osm_sketch.hpp"

#include <fmt/format.h>

#include <sstream>

#include "scratch.hpp"

namespace malecon {
namespace {

template <class Write>
std::string for_each_pair(std::string_view pairs, Write write) {
    std::string xml;
    std::istringstream words{std::string(pairs)};
    for (std::string word; words >> word;)
        xml += write(word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
    return xml;
}

std::string xml_of(std::string_view tags) {
    return for_each_pair(tags, [](const std::string& key, const std::string& value) {
        return fmt::format("<tag k='{}' v='{}'/>", key, value);
    });
}

}  // namespace

int OsmSketch::node(glm::vec2 point, std::string_view tags) {
    const auto [entry, is_new] = ids_.emplace(std::pair(point.x, point.y), nodes_.size() + 1);
    if (is_new) nodes_.emplace_back(point, "");
    nodes_[entry->second - 1].second += xml_of(tags);
    return entry->second;
}

int OsmSketch::way(const std::vector<glm::vec2>& points, std::string_view tags) {
    ways_ += fmt::format("<way id='{}'>", ++last_id_);
    for (const glm::vec2 point : points) ways_ += fmt::format("<nd ref='{}'/>", node(point));
    ways_ += xml_of(tags) + "</way>\n";
    return last_id_;
}

int OsmSketch::ring(float side, std::string_view tags) {
    const float half = side / 2;
    return way({{0, 0},
                {half, 0},
                {side, 0},
                {side, half},
                {side, side},
                {half, side},
                {0, side},
                {0, half},
                {0, 0}},
               tags);
}

void OsmSketch::restriction(std::string_view members, std::string_view tags) {
    const auto member = [](const std::string& role, const std::string& id) {
        return fmt::format("<member type='{}' ref='{}' role='{}'/>", role == "at" ? "node" : "way",
                           id, role == "at" ? "via" : role);
    };
    relations_ +=
        fmt::format("<relation id='{}'>{}{}{}</relation>\n", ++last_id_,
                    for_each_pair(members, member), xml_of("type=restriction"), xml_of(tags));
}

std::string OsmSketch::xml() const {
    constexpr glm::dvec2 metres_per_degree(111'319.5, 110'574.3);  // at the equator
    std::string xml = "<osm version='0.6'>\n";
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        const glm::dvec2 degrees = glm::dvec2(nodes_[i].first) / metres_per_degree;
        const double longitude = longitude_ + degrees.x;
        xml += fmt::format("<node id='{}' lat='{:.7f}' lon='{:.7f}'>{}</node>\n", i + 1, degrees.y,
                           longitude > 180 ? longitude - 360 : longitude, nodes_[i].second);
    }
    return xml + ways_ + relations_ + "</osm>\n";
}

CityPlan OsmSketch::plan(DrivingSide side) const {
    return import_osm(Scratch().write("sketch.osm", xml()), {side});
}

RoadId road_named(const RoadPlan& plan, std::string_view name) {
    const auto found = std::ranges::find(plan.roads, name, &Road::name);
    if (found == plan.roads.end()) throw std::out_of_range(std::string(name));
    return static_cast<RoadId>(found - plan.roads.begin());
}

bool is_warned_of(const std::vector<std::string>& warnings, std::string_view words) {
    return std::ranges::any_of(warnings,
                               [&](const std::string& line) { return mentions(line, words); });
}

}  // namespace malecon
