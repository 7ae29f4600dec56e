// Turn restrictions to bans.
#include <algorithm>

#include "osm_data.hpp"

namespace malecon {
namespace {

std::optional<RoadId> road_at(const RoadPlan& plan, const RoadSources& sources, OsmId way,
                              JunctionId junction) {
    for (auto [entry, last] = sources.roads_by_way.equal_range(way); entry != last; ++entry)
        if (const Road& road = plan.roads[index_of(entry->second)];
            road.from == junction || road.to == junction)
            return entry->second;
    return std::nullopt;
}

/// The junction at which `way` meets the restriction's via.
std::optional<JunctionId> junction_on(const OsmData& data, const RoadSources& sources,
                                      const OsmData::Restriction& restriction, OsmId way) {
    std::vector<OsmId> nodes;
    if (restriction.via_node) nodes.push_back(*restriction.via_node);
    for (const OsmId id : restriction.via_ways)
        if (const auto via = data.ways.find(id);
            via != data.ways.end() && !via->second.nodes.empty())
            nodes.insert(nodes.end(), {via->second.nodes.front(), via->second.nodes.back()});
    const auto own = data.ways.find(way);
    for (const OsmId node : nodes)
        if (own != data.ways.end() && std::ranges::count(own->second.nodes, node) > 0 &&
            sources.junctions_by_node.contains(node))
            return sources.junctions_by_node.at(node);
    return std::nullopt;
}

}  // namespace

std::vector<TurnBan> bans_of(const OsmData& data, const RoadPlan& plan, const RoadSources& sources,
                             Warnings& warnings) {
    std::vector<std::vector<RoadId>> arms(plan.junctions.size());
    for (std::uint32_t i = 0; i < plan.roads.size(); ++i)
        for (const JunctionId end : {plan.roads[i].from, plan.roads[i].to})
            arms[index_of(end)].push_back(RoadId{i});

    std::vector<TurnBan> bans;
    for (const auto& [id, restriction] : data.restrictions) {
        const Tags& tags = restriction.tags;
        const std::string_view kind =
            tags.has("restriction:motorcar") ? tags["restriction:motorcar"] : tags["restriction"];
        if (kind.empty() || tags["except"].find("motorcar") != std::string_view::npos) continue;

        const auto via = junction_on(data, sources, restriction, restriction.from);
        const auto exit = junction_on(data, sources, restriction, restriction.to);
        const auto from = via ? road_at(plan, sources, restriction.from, *via) : std::nullopt;
        auto to = exit ? road_at(plan, sources, restriction.to, *exit) : std::nullopt;
        if (!from || !to) {
            warnings.count("Turn restrictions on roads that are not imported, left out");
        } else if (kind.starts_with("no_")) {
            bans.push_back({*from, *via, *to});
        } else if (kind.starts_with("only_")) {
            if (!restriction.via_node)
                to = road_at(plan, sources, restriction.via_ways.front(), *via);
            for (const RoadId arm : arms[index_of(*via)])
                if (to && arm != *to) bans.push_back({*from, *via, arm});
        }
    }
    return bans;
}

}  // namespace malecon
