#include "osm_restrictions.hpp"

#include <algorithm>

#include "osm_values.hpp"

namespace malecon {
namespace {

/// Roads one after the other, and the nodes between them.
struct Manoeuvre {
    std::vector<RoadId> roads;
    std::vector<OsmId> joints;
};

/// Follows a restriction's ways along the roads that were made of them. It goes by their nodes, so
/// it finds a road also where that came from another way, drawn over the same nodes.
class Tracer {
public:
    Tracer(const OsmData& data, const Runs& runs, const RoadNodes& nodes)
        : data_(data), runs_(runs) {
        for (std::uint32_t i = 0; i < nodes.size(); ++i) {
            const std::span<const OsmId> own = nodes[i];
            leaving_[{own.front(), own[1]}] = RoadId{i};
            leaving_[{own.back(), own[own.size() - 2]}] = RoadId{i};
        }
    }

    /// Nothing if the ways do not join up, or are not all roads.
    std::optional<Manoeuvre> trace(const OsmData::Restriction& restriction, OsmId from,
                                   OsmId to) const {
        const std::vector<OsmId> first = nodes_of(from);
        std::vector<OsmId> via = restriction.via_node
                                     ? std::vector{runs_.standing_for(*restriction.via_node)}
                                     : chain_of(restriction.via_ways, first);
        if (via.empty()) return std::nullopt;
        const std::optional<RoadId> in = road_at(via.front(), first, -1);
        const std::optional<RoadId> out = road_at(via.back(), nodes_of(to), 1);
        if (!in || !out) return std::nullopt;

        Manoeuvre manoeuvre{{*in}, {}};
        for (std::size_t i = 0; i + 1 < via.size(); ++i)
            if (const auto road = leaving_.find({via[i], via[i + 1]}); road != leaving_.end()) {
                manoeuvre.joints.push_back(via[i]);
                manoeuvre.roads.push_back(road->second);
            }
        if (via.size() > 1 && manoeuvre.joints.empty()) return std::nullopt;
        manoeuvre.joints.push_back(via.back());
        manoeuvre.roads.push_back(*out);
        return manoeuvre;
    }

    std::vector<RoadId> roads_at(OsmId node) const {
        std::vector<RoadId> roads;
        for (auto arm = leaving_.lower_bound({node, std::numeric_limits<OsmId>::min()});
             arm != leaving_.end() && arm->first.first == node; ++arm)
            roads.push_back(arm->second);
        return roads;
    }

private:
    std::vector<OsmId> nodes_of(OsmId id) const {
        std::vector<OsmId> nodes;
        if (const auto way = data_.ways.find(id); way != data_.ways.end())
            for (const OsmId node : way->second.nodes) nodes.push_back(runs_.standing_for(node));
        return nodes;
    }

    /// The nodes of `ways`, which may come in any order, end to end from where they touch `start`.
    std::vector<OsmId> chain_of(std::vector<OsmId> ways, std::vector<OsmId> start) const {
        constexpr std::size_t most_ways = 50;
        std::vector<OsmId> chain;
        while (!ways.empty() && ways.size() <= most_ways) {
            std::vector<OsmId> nodes;
            const auto next = std::ranges::find_if(ways, [&](OsmId way) {
                nodes = nodes_of(way);
                if (nodes.empty()) return false;
                if (std::ranges::count(start, nodes.front()) == 0) std::ranges::reverse(nodes);
                return std::ranges::count(start, nodes.front()) > 0;
            });
            if (next == ways.end()) return {};
            ways.erase(next);
            chain.insert(chain.end(), nodes.begin() + (chain.empty() ? 0 : 1), nodes.end());
            start = {chain.back()};
        }
        return chain;
    }

    /// The road that leaves `node` along a way. If the way passes through, it is the part that lies
    /// `step` nodes on.
    std::optional<RoadId> road_at(OsmId node, const std::vector<OsmId>& way, int step) const {
        for (const int toward : {step, -step})
            for (std::ptrdiff_t i = 0; i < std::ssize(way); ++i) {
                if (way[i] != node || i + toward < 0 || i + toward >= std::ssize(way)) continue;
                if (const auto road = leaving_.find({node, way[i + toward]});
                    road != leaving_.end())
                    return road->second;
            }
        return std::nullopt;
    }

    const OsmData& data_;
    const Runs& runs_;
    std::map<std::pair<OsmId, OsmId>, RoadId> leaving_;  // by a junction's node, and the next one
};

/// Empty if it is not for cars, or not at all times.
std::string_view kind_for_cars(const Tags& tags) {
    if (!tags.is_any("type", {"restriction", "restriction:motorcar"})) return {};
    for (const std::string_view exempt : parts_of(tags["except"], ';'))
        if (exempt == "motorcar" || exempt == "motor_vehicle") return {};
    for (const std::string_view key :
         {"restriction:motorcar", "restriction:motor_vehicle", "restriction"})
        if (tags[key].starts_with("no_") || tags[key].starts_with("only_")) return tags[key];
    return {};
}

/// Bans the first `steps` roads of a manoeuvre, followed by `last`.
void ban(const Manoeuvre& manoeuvre, std::size_t steps, RoadId last, const RoadNodes& nodes,
         RoadPlan& plan) {
    if (steps == 1) {
        const std::size_t from = index_of(manoeuvre.roads[0]);
        const Road& road = plan.roads[from];
        plan.bans.push_back({manoeuvre.roads[0],
                             nodes[from].back() == manoeuvre.joints[0] ? road.to : road.from,
                             last});
        return;
    }
    std::vector<RoadId>& roads = plan.route_bans.emplace_back(RouteBan{manoeuvre.roads}).roads;
    roads.resize(steps);
    roads.push_back(last);
}

/// Bans each step that leaves all of the manoeuvres `allowed`, which begin alike.
void ban_all_but(std::span<const Manoeuvre> allowed, const Tracer& tracer, const RoadNodes& nodes,
                 RoadPlan& plan) {
    const Manoeuvre& first = allowed.front();
    for (std::size_t steps = 1; steps < first.roads.size(); ++steps)
        for (const RoadId arm : tracer.roads_at(first.joints[steps - 1]))
            if (std::ranges::none_of(allowed,
                                     [&](const Manoeuvre& one) { return one.roads[steps] == arm; }))
                ban(first, steps, arm, nodes, plan);
}

}  // namespace

void add_bans(const OsmData& data, const Runs& runs, const RoadNodes& nodes, RoadPlan& plan,
              Warnings& warnings) {
    const Tracer tracer(data, runs, nodes);
    for (const auto& [id, restriction] : data.restrictions) {
        const std::string_view kind = kind_for_cars(restriction.tags);
        if (kind.empty()) {
            warnings.count("Turn restrictions for other vehicles or certain times, left out");
            continue;
        }
        std::size_t traced = 0;
        for (const OsmId from : restriction.from) {
            std::vector<Manoeuvre> manoeuvres;
            for (const OsmId to : restriction.to)
                if (std::optional<Manoeuvre> one = tracer.trace(restriction, from, to))
                    manoeuvres.push_back(std::move(*one));
            traced += manoeuvres.size();
            if (kind.starts_with("no_"))
                for (const Manoeuvre& one : manoeuvres)
                    ban(one, one.roads.size() - 1, one.roads.back(), nodes, plan);
            else if (!manoeuvres.empty())
                ban_all_but(manoeuvres, tracer, nodes, plan);
        }
        if (traced == 0 || traced < restriction.from.size() * restriction.to.size())
            warnings.count("Turn restrictions on roads that are not imported, left out");
    }
}

}  // namespace malecon
