#include "osm_runs.hpp"

#include <algorithm>
#include <set>

#include "osm_access.hpp"
#include "osm_values.hpp"

namespace malecon {
namespace {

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

/// Appends a run like `blank` for each stretch of two nodes or more whose steps are all `kept`.
template <class Kept>
void add_stretches(const Run& blank, std::span<const OsmId> nodes, Kept kept,
                   std::vector<Run>& runs) {
    bool is_running = false;
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        if (nodes[i] == nodes[i - 1]) continue;
        const bool is_kept = kept(nodes[i - 1], nodes[i]);
        if (is_kept && !is_running) runs.push_back({{nodes[i - 1]}, blank.style, blank.level});
        if (is_kept) runs.back().nodes.push_back(nodes[i]);
        is_running = is_kept;
    }
}

void add_way(const OsmData& data, const OsmData::Way& way, DrivingSide side, std::vector<Run>& runs,
             Warnings& warnings) {
    const Run blank{{}, style_of(way.tags, side, warnings), level_of(way.tags)};
    if (blank.level.is_structure)
        warnings.count("Bridges and tunnels, given heights and ramps on flat ground");
    std::vector<OsmId> nodes = way.nodes;
    if (blank.style.is_reversed) std::ranges::reverse(nodes);
    const auto is_present = [&](OsmId node) { return data.positions.contains(node); };
    if (!std::ranges::all_of(nodes, is_present))
        warnings.count("Roads that name nodes not in the file, split at the gaps");
    add_stretches(
        blank, nodes, [&](OsmId a, OsmId b) { return is_present(a) && is_present(b); }, runs);
}

/// Of two nodes at one place on one layer, the first stands for both, unless only the other has
/// tags.
void merge_nodes(const OsmData& data, Runs& runs) {
    std::map<std::array<long, 3>, OsmId> by_place;
    for (const bool is_tagged : {true, false})
        for (const Run& run : runs.all)
            for (const OsmId node : run.nodes) {
                if (data.tagged_nodes.contains(node) != is_tagged) continue;
                const glm::vec2 place = data.positions.at(node) * 100.0f;
                const OsmId first =
                    by_place
                        .emplace(std::array<long, 3>{std::lround(place.x), std::lround(place.y),
                                                     run.level.layer},
                                 runs.standing_for(node))
                        .first->second;
                if (first != node && !runs.merged.contains(first)) runs.merged.emplace(node, first);
            }
    for (Run& run : runs.all)
        for (OsmId& node : run.nodes) node = runs.standing_for(node);
}

/// Two one-way ways over the same nodes, in opposite directions, are one two-way road.
void join_opposites(std::vector<Run>& runs) {
    std::map<std::vector<OsmId>, Run*> one_ways;
    for (Run& run : runs) {
        if (run.style.road.lanes_backward > 0) continue;
        const auto other = one_ways.find({run.nodes.rbegin(), run.nodes.rend()});
        if (other == one_ways.end()) {
            one_ways.emplace(run.nodes, &run);
            continue;
        }
        Road& road = other->second->style.road;
        road.lanes_backward = run.style.road.lanes_forward;
        road.rules_backward = run.style.road.rules_forward;
        road.speed_limit_backward = run.style.road.speed_limit;
    }
}

/// Where several ways take the same step from one node to the next, the greatest road keeps it.
std::vector<Run> drawn_once(std::vector<Run> runs, Warnings& warnings) {
    join_opposites(runs);
    const auto standing = [](const Run* run) {
        const Road& road = run->style.road;
        return std::tuple(!road.is_open(false), !road.is_open(true), road.road_class,
                          -road.lane_count());
    };
    std::map<std::pair<OsmId, OsmId>, const Run*> owners;
    for (const Run& run : runs)
        for (std::size_t i = 1; i < run.nodes.size(); ++i) {
            const Run*& owner = owners[std::minmax(run.nodes[i - 1], run.nodes[i])];
            if (owner == nullptr || standing(&run) < standing(owner)) owner = &run;
        }
    std::vector<Run> kept;
    for (const Run& run : runs) {
        bool is_whole = true;
        const auto takes = [&](OsmId from, OsmId to) {
            const Run*& owner = owners[std::minmax(from, to)];
            if (owner != &run) return is_whole = false;
            owner = nullptr;  // for a way that doubles back on itself
            return true;
        };
        add_stretches(run, run.nodes, takes, kept);
        if (!is_whole) warnings.count("Roads that are drawn over another, left out there");
    }
    return kept;
}

}  // namespace

Runs runs_of(const OsmData& data, DrivingSide side, Warnings& warnings) {
    Runs runs;
    for (const auto& [id, way] : data.ways) {
        if (way.tags.is_any("highway", {"track", "construction", "raceway"}))
            warnings.count("Tracks, raceways and roads under construction, left out");
        if (!is_road(way.tags)) continue;
        if (is_private(way.tags))
            warnings.count("Roads that are private or closed to cars, left out");
        else if (is_indoors(way.tags))
            warnings.count("Roads indoors, and service roads underground, left out");
        else
            add_way(data, way, side, runs.all, warnings);
    }
    merge_nodes(data, runs);
    runs.all = drawn_once(std::move(runs.all), warnings);
    return runs;
}

}  // namespace malecon
