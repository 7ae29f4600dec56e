// Ways to roads: which are drivable, their lanes and limits, and where they meet.
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

#include "city/roads/grades.hpp"
#include "osm_data.hpp"
#include "osm_values.hpp"

namespace malecon {
namespace {

constexpr int most_lanes = 8;  // each way

struct HighwayKind {
    std::string_view tag;
    RoadClass road_class;
    int one_way_lanes;
    float lane_width;
    float km_per_hour;
    float activity;  // of the junctions that it meets
};

constexpr std::array<HighwayKind, 10> highway_kinds{{
    {"motorway", RoadClass::motorway, 2, 3.6f, 110, 1.5f},
    {"trunk", RoadClass::primary, 2, 3.4f, 70, 1.5f},
    {"primary", RoadClass::primary, 2, 3.2f, 50, 1.5f},
    {"secondary", RoadClass::secondary, 2, 3.2f, 50, 1.25f},
    {"tertiary", RoadClass::tertiary, 1, 3.1f, 50, 1},
    {"unclassified", RoadClass::residential, 1, 2.9f, 40, 0.75f},
    {"residential", RoadClass::residential, 1, 2.9f, 30, 0.75f},
    {"road", RoadClass::residential, 1, 2.9f, 30, 0.75f},
    {"living_street", RoadClass::service, 1, 2.7f, 20, 0.5f},
    {"service", RoadClass::service, 1, 2.7f, 20, 0.5f},
}};

const HighwayKind* kind_of(const Tags& tags) {
    std::string_view highway = tags["highway"];
    if (highway.ends_with("_link")) highway.remove_suffix(std::string_view("_link").size());
    const auto* kind = std::ranges::find(highway_kinds, highway, &HighwayKind::tag);
    return kind == highway_kinds.end() || tags.has("area") ? nullptr : kind;
}

/// The most specific of the access tags decides.
bool is_closed_to_cars(const Tags& tags) {
    for (const std::string_view key : {"motorcar", "motor_vehicle", "vehicle", "access"})
        if (!tags[key].empty()) return tags.is_any(key, {"no", "private"});
    return false;
}

/// 1 along the way, -1 against it, 0 for both directions.
int direction_of(const Tags& tags) {
    if (tags.is_any("oneway", {"-1", "reverse"})) return -1;
    if (tags.is_any("oneway", {"no", "false", "0"})) return 0;
    return tags.is_any("oneway", {"yes", "true", "1"}) ||
                   tags.is_any("junction", {"roundabout", "circular"}) ||
                   tags["highway"] == "motorway"
               ? 1
               : 0;
}

std::optional<int> lane_count(const Tags& tags, std::string_view key, Warnings& warnings) {
    if (tags[key].empty()) return std::nullopt;
    const std::optional<float> number = parse_number(tags[key]);
    const bool is_sane = number && *number >= 1 && *number <= 2 * most_lanes;
    if (!is_sane || tags[key] != std::to_string(std::lround(*number)))
        warnings.count("Lane counts that are not a plain number, and were guessed");
    return is_sane ? std::optional(static_cast<int>(std::lround(*number))) : std::nullopt;
}

Road style_of(const Tags& tags, const HighwayKind& kind, Warnings& warnings) {
    Road road{.lane_width = kind.lane_width,
              .road_class = kind.road_class,
              .is_roundabout = tags.is_any("junction", {"roundabout", "circular"}),
              .name = std::string(tags["name"])};
    const std::optional<float> limit = parse_speed(tags["maxspeed"]);
    if (!limit) warnings.count("Roads with no usable speed limit, given that of their class");
    road.speed_limit = limit.value_or(kind.km_per_hour * kilometres_per_hour);

    const std::optional<int> total = lane_count(tags, "lanes", warnings);
    if (direction_of(tags) != 0) {
        const bool is_narrow = road.is_roundabout || tags["highway"].ends_with("_link");
        road.lanes_forward =
            std::min(total.value_or(is_narrow ? 1 : kind.one_way_lanes), most_lanes);
        road.lanes_backward = 0;
        if (road.lanes_forward == 1) road.lane_width += 0.7f;
        return road;
    }
    const std::optional<int> forward = lane_count(tags, "lanes:forward", warnings);
    const std::optional<int> backward = lane_count(tags, "lanes:backward", warnings);
    const int lanes = total.value_or(forward.value_or(1) + backward.value_or(1));
    road.lanes_forward =
        std::clamp(forward.value_or(lanes - backward.value_or(lanes / 2)), 1, most_lanes);
    road.lanes_backward = std::clamp(backward.value_or(lanes - road.lanes_forward), 1, most_lanes);
    return road;
}

bool is_tunnel(const Tags& tags) {
    return tags.has("tunnel") && tags["tunnel"] != "building_passage";
}

Level level_of(const Tags& tags) {
    constexpr float most_layers = 5;
    std::string_view text = tags["layer"];
    const int sign = text.starts_with('-') ? -1 : 1;
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    const int layer =
        sign * static_cast<int>(std::min(parse_number(text).value_or(0), most_layers));
    if (is_tunnel(tags)) return {std::min(layer, -1), true};
    if (tags.has("bridge")) return {layer < 0 ? layer : std::max(layer, 1), layer >= 0};
    return {layer, false};
}

/// An unbroken run of a drivable way's nodes, in the direction of its traffic.
struct Run {
    std::vector<OsmId> nodes;
    Road style;
    float activity;
    OsmId way;
    bool is_reversed;
    Level level;
};

void add_runs(const OsmData& data, const OsmData::Way& way, const Run& blank,
              std::vector<Run>& runs, Warnings& warnings) {
    std::vector<OsmId> nodes = way.nodes;
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    if (blank.is_reversed) std::ranges::reverse(nodes);
    const auto is_present = [&](OsmId node) { return data.positions.contains(node); };
    if (!std::ranges::all_of(nodes, is_present))
        warnings.count("Roads that name nodes not in the file, split at the gaps");

    for (auto first = nodes.begin(); first != nodes.end();) {
        const auto last = std::find_if_not(first, nodes.end(), is_present);
        if (last - first >= 2)
            runs.push_back({{first, last},
                            blank.style,
                            blank.activity,
                            blank.way,
                            blank.is_reversed,
                            blank.level});
        first = std::find_if(last, nodes.end(), is_present);
    }
}

std::vector<Run> runs_of(const OsmData& data, Warnings& warnings) {
    std::vector<Run> runs;
    for (const auto& [id, way] : data.ways) {
        const HighwayKind* kind = kind_of(way.tags);
        if (kind == nullptr) continue;

        if (is_closed_to_cars(way.tags)) {
            warnings.count("Roads that are private or closed to cars, left out");
        } else if (is_tunnel(way.tags) && kind->road_class == RoadClass::service) {
            warnings.count("Underground service roads, left out");
        } else {
            if (level_of(way.tags).is_structure)
                warnings.count("Bridges and tunnels, given heights and ramps on flat ground");
            add_runs(data, way,
                     {{},
                      style_of(way.tags, *kind, warnings),
                      kind->activity,
                      id,
                      direction_of(way.tags) < 0,
                      level_of(way.tags)},
                     runs, warnings);
        }
    }
    return runs;
}

/// A sign faces the way that its node says, or else the traffic bound for the nearer junction. One
/// on the junction itself is for all roads if it is a stop, and says nothing new if not.
void add_signs(const OsmData& data, const Run& run, std::span<const OsmId> nodes, Road& road) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const auto node = data.tagged_nodes.find(nodes[i]);
        if (node == data.tagged_nodes.end() ||
            !node->second.tags.is_any("highway", {"stop", "give_way"}))
            continue;
        const Tags& tags = node->second.tags;
        const Sign sign = tags["highway"] == "stop" ? Sign::stop : Sign::give_way;
        const glm::vec3 place = road.centre[i];
        bool faces_end = road.lanes_backward == 0 || glm::distance(place, road.centre.back()) <
                                                         glm::distance(place, road.centre.front());
        if (tags.is_any("direction", {"forward", "backward"}))
            faces_end = (tags["direction"] == "forward") != run.is_reversed;

        const bool is_on_junction = i == 0 || i + 1 == nodes.size();
        if (is_on_junction &&
            (faces_end == (i == 0) || sign != Sign::stop ||
             (tags["stop"] == "minor" && road.road_class < RoadClass::residential)))
            continue;
        (faces_end ? road.sign_at_end : road.sign_at_start) = sign;
    }
}

}  // namespace

RoadPlan roads_of(const OsmData& data, Warnings& warnings) {
    const std::vector<Run> runs = runs_of(data, warnings);
    std::unordered_map<OsmId, int> uses;
    for (const Run& run : runs)
        for (const OsmId node : run.nodes) ++uses[node];

    RoadPlan plan;
    RoadSources sources;
    std::vector<Level> levels;
    const auto junction_at = [&](OsmId node, float activity) {
        const auto [entry, is_new] =
            sources.junctions_by_node.emplace(node, static_cast<JunctionId>(plan.junctions.size()));
        if (is_new) plan.junctions.push_back({{data.positions.at(node), 0}, activity});
        Junction& junction = plan.junctions[index_of(entry->second)];
        junction.activity = std::max(junction.activity, activity);
        return entry->second;
    };
    for (const Run& run : runs)
        for (std::size_t first = 0; first + 1 < run.nodes.size();) {
            std::size_t last = first + 1;
            while (last + 1 < run.nodes.size() && uses[run.nodes[last]] == 1) ++last;
            Road road = run.style;
            road.from = junction_at(run.nodes[first], run.activity);
            road.to = junction_at(run.nodes[last], run.activity);
            for (std::size_t i = first; i <= last; ++i)
                road.centre.emplace_back(data.positions.at(run.nodes[i]), 0);
            add_signs(data, run, std::span(run.nodes).subspan(first, last - first + 1), road);
            sources.roads_by_way.emplace(run.way, static_cast<RoadId>(plan.roads.size()));
            plan.roads.push_back(std::move(road));
            levels.push_back(run.level);
            first = last;
        }
    plan.bans = bans_of(data, plan, sources, warnings);
    for (std::size_t left_level = set_grades(plan, levels); left_level > 0; --left_level)
        warnings.count("Crossings too near a junction for a ramp, where traffic takes turns");
    return plan;
}

}  // namespace malecon
