// Runs of nodes to roads: where they meet, and what stands on them.
#include <glm/geometric.hpp>
#include <malecon/traffic/road_network.hpp>

#include <algorithm>
#include <unordered_set>

#include "city/roads/outskirts.hpp"
#include "city/roads/overlaps.hpp"
#include "osm_access.hpp"
#include "osm_restrictions.hpp"

namespace malecon {
namespace {

using NodeSet = std::unordered_set<OsmId>;

const Tags& tags_of(const OsmData& data, OsmId node) {
    static const Tags none;
    const auto found = data.tagged_nodes.find(node);
    return found == data.tagged_nodes.end() ? none : found->second.tags;
}

/// A sign faces the way that its node says, or else the traffic bound for the nearer junction. One
/// on the junction itself is for all roads if it is a stop, and says nothing new if not.
void add_signs(const OsmData& data, const Run& run, std::span<const OsmId> nodes, Road& road) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Tags& tags = tags_of(data, nodes[i]);
        if (!tags.is_any("highway", {"stop", "give_way"})) continue;
        const Sign sign = tags["highway"] == "stop" ? Sign::stop : Sign::give_way;
        const glm::vec3 place = road.centre[i];
        bool faces_end = !road.is_open(true) || glm::distance(place, road.centre.back()) <
                                                    glm::distance(place, road.centre.front());
        if (tags.is_any("direction", {"forward", "backward"}))
            faces_end = (tags["direction"] == "forward") != run.style.is_reversed;

        const bool is_on_junction = i == 0 || i + 1 == nodes.size();
        if (is_on_junction &&
            (faces_end == (i == 0) || sign != Sign::stop ||
             (tags["stop"] == "minor" && road.road_class < RoadClass::residential)))
            continue;
        (faces_end ? road.sign_at_end : road.sign_at_start) = sign;
    }
}

/// A way's arrows are for the junction at its end, which may be a few close together.
void drop_arrows_far_from_the_end(const OsmData& data, const Run& run, std::span<const OsmId> nodes,
                                  Road& road) {
    constexpr float one_junction = 25;  // metres
    const auto drop_unless_near = [&](OsmId node, OsmId end, std::vector<LaneRule>& rules) {
        if (glm::distance(data.positions.at(node), data.positions.at(end)) > one_junction)
            for (LaneRule& rule : rules) rule.arrows = {};
    };
    drop_unless_near(nodes.back(), run.nodes.back(), road.rules_forward);
    drop_unless_near(nodes.front(), run.nodes.front(), road.rules_backward);
}

struct CutRoads {
    RoadPlan plan;
    std::vector<Level> levels;
    RoadNodes nodes;
};

/// Cuts the runs where they meet, at mini-roundabouts, and at `cuts`.
CutRoads cut_into_roads(const OsmData& data, const Runs& runs, const NodeSet& cuts) {
    std::unordered_map<OsmId, int> uses;
    for (const Run& run : runs.all)
        for (const OsmId node : run.nodes) ++uses[node];
    const auto is_mini_roundabout = [&](OsmId node) {
        return tags_of(data, node)["highway"] == "mini_roundabout";
    };
    const auto is_junction = [&](OsmId node) {
        return uses[node] > 1 || cuts.contains(node) || is_mini_roundabout(node);
    };

    CutRoads cut;
    RoadPlan& plan = cut.plan;
    std::unordered_map<OsmId, JunctionId> junctions;
    const auto junction_at = [&](OsmId node, float activity) {
        const auto [entry, is_new] =
            junctions.emplace(node, static_cast<JunctionId>(plan.junctions.size()));
        if (is_new)
            plan.junctions.push_back(
                {{data.positions.at(node), 0}, activity, is_mini_roundabout(node)});
        Junction& junction = plan.junctions[index_of(entry->second)];
        junction.activity = std::max(junction.activity, activity);
        return entry->second;
    };
    for (const Run& run : runs.all)
        for (std::size_t first = 0; first + 1 < run.nodes.size();) {
            std::size_t last = first + 1;
            while (last + 1 < run.nodes.size() && !is_junction(run.nodes[last])) ++last;
            const std::span<const OsmId> nodes =
                std::span(run.nodes).subspan(first, last - first + 1);
            Road road = run.style.road;
            road.from = junction_at(nodes.front(), run.style.activity);
            road.to = junction_at(nodes.back(), run.style.activity);
            for (const OsmId node : nodes) road.centre.emplace_back(data.positions.at(node), 0);
            add_signs(data, run, nodes, road);
            drop_arrows_far_from_the_end(data, run, nodes, road);
            plan.roads.push_back(std::move(road));
            cut.levels.push_back(run.level);
            cut.nodes.push_back(nodes);
            first = last;
        }
    return cut;
}

/// Adds the map's signals, and returns those that are near no junction and so need their own.
NodeSet add_signals(const OsmData& data, const Runs& runs, RoadPlan& plan) {
    std::vector<OsmId> nodes;
    for (const auto& [id, node] : data.tagged_nodes)
        if (node.tags["highway"] == "traffic_signals") {
            plan.signals.push_back(node.position);
            nodes.push_back(runs.standing_for(id));
        }
    const std::vector<std::optional<JunctionId>> sites = sites_of_signals(plan);
    NodeSet lone;
    for (std::size_t i = 0; i < sites.size(); ++i)
        if (!sites[i]) lone.insert(nodes[i]);
    return lone;
}

/// Closes each road that has a barrier on it. One where roads meet is on the least of them.
void add_barriers(const OsmData& data, const RoadNodes& nodes, RoadPlan& plan) {
    std::unordered_map<OsmId, RoadClass> least;
    for (std::size_t i = 0; i < nodes.size(); ++i)
        for (const OsmId node : nodes[i])
            if (bars_cars(tags_of(data, node)))
                least[node] = std::max(least[node], plan.roads[i].road_class);

    NodeSet built;
    for (std::uint32_t i = 0; i < nodes.size(); ++i)
        for (std::size_t at = 0; at < nodes[i].size(); ++at) {
            Road& road = plan.roads[i];
            const auto barrier = least.find(nodes[i][at]);
            if (barrier == least.end() || barrier->second != road.road_class) continue;
            road.rules_forward.assign(road.lanes_forward, {LaneUse::closed});
            road.rules_backward.assign(road.lanes_backward, {LaneUse::closed});
            if (built.insert(barrier->first).second)
                plan.barriers.push_back(
                    {RoadId{i},
                     length_of({road.centre.begin(),
                                road.centre.begin() + static_cast<std::ptrdiff_t>(at) + 1})});
        }
}

/// Where the map itself says that a road ends, or goes on as something that cars may not use.
NodeSet true_ends_of(const OsmData& data) {
    NodeSet ends;
    for (const auto& [id, node] : data.tagged_nodes)
        if (node.tags.has("noexit") || node.tags.has("barrier") ||
            node.tags.is_any("highway", {"turning_circle", "turning_loop"}))
            ends.insert(id);
    for (const auto& [id, way] : data.ways)
        if (is_road(way.tags) ? is_private(way.tags) || is_indoors(way.tags)
                              : way.tags.is_any("highway", {"pedestrian", "track"}))
            ends.insert(way.nodes.begin(), way.nodes.end());
    return ends;
}

}  // namespace

RoadPlan roads_of(const OsmData& data, std::optional<DrivingSide>& side, Warnings& warnings) {
    // The side decides where a bus lane is, and the junctions which signals need a cut. Both show
    // only in the roads, so those are cut twice.
    Warnings unheard;
    const Runs draft_runs = runs_of(data, DrivingSide::right, unheard);
    RoadPlan draft = cut_into_roads(data, draft_runs, {}).plan;
    const NodeSet lone_signals = add_signals(data, draft_runs, draft);
    if (!side) side = driving_side_of(data, draft);

    const Runs runs = runs_of(data, side.value_or(DrivingSide::right), warnings);
    auto [plan, levels, nodes] = cut_into_roads(data, runs, lone_signals);
    plan.side = side.value_or(DrivingSide::right);
    plan.signals = std::move(draft.signals);
    add_barriers(data, nodes, plan);
    for (const auto& [id, node] : data.tagged_nodes)
        if (node.tags["highway"] == "bus_stop") plan.bus_stops.push_back(node.position);
    add_bans(data, runs, nodes, plan, warnings);
    const NodeSet true_ends = true_ends_of(data);
    for (const OpenEnd end : loose_ends_of(plan))
        if (const std::span<const OsmId> own = nodes[index_of(end.road)];
            !true_ends.contains(end.is_at_end ? own.back() : own.front()))
            plan.open_ends.push_back(end);
    for (std::size_t left_level = set_grades(plan, levels); left_level > 0; --left_level)
        warnings.count("Crossings too near a junction for a ramp, where traffic takes turns");
    for (std::size_t closed = close_overlapping_lanes(plan); closed > 0; --closed)
        warnings.count("Lanes that would lie on another road's, left empty");
    return std::move(plan);
}

}  // namespace malecon
