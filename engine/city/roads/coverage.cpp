#include "coverage.hpp"

#include <map>

namespace malecon {
namespace {

using ArmsByJunction = std::vector<std::vector<RoadId>>;

JunctionId far_end(const Road& road, JunctionId near) {
    return road.from == near ? road.to : road.from;
}

/// The links without lanes of their own that lead from one junction to another.
std::vector<RoadId> links_between(const RoadNetwork& network, const ArmsByJunction& arms,
                                  JunctionId from, JunctionId to) {
    std::map<JunctionId, std::vector<RoadId>> ways{{from, {}}};
    std::vector<JunctionId> reached{from};
    for (std::size_t i = 0; i < reached.size() && !ways.contains(to); ++i) {
        const JunctionId at = reached[i];
        for (const RoadId arm : arms[index_of(at)]) {
            const Road& road = network.road(arm);
            if (network.span(arm).end > network.span(arm).start || !road.is_open(road.from != at))
                continue;
            const auto [way, is_new] = ways.emplace(far_end(road, at), ways[at]);
            if (!is_new) continue;
            way->second.push_back(arm);
            reached.push_back(way->first);
        }
    }
    return ways[to];
}

/// Prunes the open roads from their dead ends inward. An end that the map cut off is not dead.
std::vector<bool> find_culs_de_sac(const RoadNetwork& network, const ArmsByJunction& arms) {
    std::vector<std::size_t> left;
    for (const std::vector<RoadId>& some : arms) left.push_back(some.size());
    for (const auto [road, is_at_end] : network.plan().open_ends)
        ++left[index_of(is_at_end ? network.road(road).to : network.road(road).from)];
    std::vector<bool> is_pruned(network.plan().roads.size());
    for (std::uint32_t first = 0; first < arms.size(); ++first)
        for (JunctionId at{first}; left[index_of(at)] == 1;) {
            const auto arm = std::ranges::find_if(
                arms[index_of(at)], [&](RoadId road) { return !is_pruned[index_of(road)]; });
            if (arm == arms[index_of(at)].end()) break;
            is_pruned[index_of(*arm)] = true;
            --left[index_of(at)];
            at = far_end(network.road(*arm), at);
            --left[index_of(at)];
        }
    return is_pruned;
}

}  // namespace

std::vector<Coverage> coverage_of(const RoadNetwork& network) {
    const std::vector<Road>& roads = network.plan().roads;
    std::vector<Coverage> coverage(roads.size(), Coverage::closed);
    ArmsByJunction arms(network.plan().junctions.size());
    for (std::uint32_t i = 0; i < roads.size(); ++i) {
        if (!roads[i].is_open(false) && !roads[i].is_open(true)) continue;
        coverage[i] =
            roads[i].road_class == RoadClass::service ? Coverage::service : Coverage::cut_off;
        for (const JunctionId end : {roads[i].from, roads[i].to})
            arms[index_of(end)].push_back(RoadId{i});
    }
    const std::vector<bool> is_cul_de_sac = find_culs_de_sac(network, arms);
    for (std::size_t i = 0; i < roads.size(); ++i)
        if (coverage[i] == Coverage::cut_off && is_cul_de_sac[i])
            coverage[i] = Coverage::cul_de_sac;

    for (const Lane& turn : network.lanes()) {
        if (!turn.is_turn) continue;
        coverage[index_of(turn.road)] = Coverage::driven;
        const Road& onto = network.road(turn.road);
        if (const JunctionId to = turn.is_backward ? onto.to : onto.from; to != turn.junction)
            for (const RoadId link : links_between(network, arms, turn.junction, to))
                coverage[index_of(link)] = Coverage::driven;
    }
    return coverage;
}

}  // namespace malecon
