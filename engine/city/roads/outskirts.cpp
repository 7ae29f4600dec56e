#include "outskirts.hpp"

#include <algorithm>
#include <bitset>

#include "overlaps.hpp"
#include "ways_out.hpp"

namespace malecon {
namespace {

constexpr std::size_t most_gates = 400;  // the greatest roads come first

/// An open end that has room to go on.
struct Gate {
    OpenEnd end;
    Polyline way_out;
    bool lets_out;
    bool lets_in;
    RoadId road{};  // along `way_out`, once that is built
};

/// From a gate that lets out to one that lets in.
struct Link {
    float cost;
    std::size_t out;
    std::size_t in;
    auto operator<=>(const Link&) const = default;
};

std::vector<Gate> find_gates(const RoadPlan& plan, WaysOut& ways) {
    constexpr float shortest = 1;  // metres of road that give a direction
    std::vector<OpenEnd> ends = plan.open_ends;
    std::ranges::stable_sort(
        ends, {}, [&](OpenEnd end) { return plan.roads[index_of(end.road)].road_class; });
    ends.resize(std::min(ends.size(), most_gates));
    std::vector<Gate> gates;
    for (const OpenEnd end : ends) {
        const Road& road = plan.roads[index_of(end.road)];
        Polyline outward = road.centre;
        if (!end.is_at_end) std::ranges::reverse(outward);
        if (glm::distance(glm::vec2(outward.front()), glm::vec2(outward.back())) < shortest)
            continue;
        if (std::optional<Polyline> line = ways.carry_on(outward, road.width() / 2))
            gates.push_back(
                {end, std::move(*line), road.is_open(!end.is_at_end), road.is_open(end.is_at_end)});
    }
    return gates;
}

std::size_t carriageway_of(RoadId road, bool is_backward) {
    return 2 * index_of(road) + (is_backward ? 1 : 0);
}

/// Which gates lead to which, through the map and along the links so far.
class Round {
public:
    Round(const RoadPlan& plan, std::span<const Gate> gates) : leads_(2 * gates.size()) {
        // A plan that spells out its turns leads from carriageway to carriageway; any other from
        // junction to junction.
        const bool by_road = plan.spells_out_turns();
        std::vector<std::vector<std::size_t>> next(by_road ? 2 * plan.roads.size()
                                                           : plan.junctions.size());
        for (const Connection& turn : plan.connections)
            next[carriageway_of(turn.from.road, turn.from.is_backward)].push_back(
                carriageway_of(turn.to.road, turn.to.is_backward));
        for (const Road& road : plan.roads) {
            if (!by_road && road.is_open(false))
                next[index_of(road.from)].push_back(index_of(road.to));
            if (!by_road && road.is_open(true))
                next[index_of(road.to)].push_back(index_of(road.from));
        }
        const auto node_of = [&](const Gate& gate, bool is_leaving) {
            const Road& road = plan.roads[index_of(gate.end.road)];
            return by_road ? carriageway_of(gate.end.road, is_leaving != gate.end.is_at_end)
                           : index_of(gate.end.is_at_end ? road.to : road.from);
        };
        for (std::size_t i = 0; i < leads_.size(); ++i) leads_[i].set(i);
        for (std::size_t in = 0; in < gates.size(); ++in) {
            if (!gates[in].lets_in) continue;
            const std::vector<bool> reached = reached_from(node_of(gates[in], false), next);
            for (std::size_t out = 0; out < gates.size(); ++out)
                if (gates[out].lets_out && reached[node_of(gates[out], true)])
                    leads_[2 * in].set(2 * out + 1);
        }
        for (std::size_t i = 0; i < gates.size(); ++i)
            if (gates[i].lets_in && gates[i].lets_out) add({0, i, i});  // cars turn at its far end
    }

    void add(const Link& link) {
        for (Leads& leads : leads_)
            if (leads[2 * link.out + 1]) leads |= leads_[2 * link.in];
    }
    bool would_close_a_circuit(const Link& link) const {
        return leads_[2 * link.in][2 * link.out + 1];
    }
    bool is_needless(const Link& link) const { return leads_[2 * link.out + 1][2 * link.in]; }

private:
    /// Entering by each gate, and then leaving by it.
    using Leads = std::bitset<2 * most_gates>;

    static std::vector<bool> reached_from(std::size_t start,
                                          const std::vector<std::vector<std::size_t>>& next) {
        std::vector<bool> reached(next.size());
        for (std::vector<std::size_t> open{start}; !open.empty();) {
            const std::size_t node = open.back();
            open.pop_back();
            if (!reached[node]) open.insert(open.end(), next[node].begin(), next[node].end());
            reached[node] = true;
        }
        return reached;
    }

    std::vector<Leads> leads_;
};

/// First each one-way road is paired with a like one nearby. Then whatever still lies on no circuit
/// is put on one, by the shortest links that do it.
std::vector<Link> choose_links(const RoadPlan& plan, std::span<const Gate> gates) {
    constexpr float nearby = 700;           // metres
    constexpr float cost_of_a_class = 100;  // metres, for each step between two roads' classes
    const auto rank_of = [&](const Gate& gate) {
        return static_cast<float>(plan.roads[index_of(gate.end.road)].road_class);
    };
    std::vector<Link> candidates;
    for (std::size_t out = 0; out < gates.size(); ++out)
        for (std::size_t in = 0; in < gates.size(); ++in)
            if (out != in && gates[out].lets_out && gates[in].lets_in)
                candidates.push_back(
                    {glm::distance(gates[out].way_out.back(), gates[in].way_out.back()) +
                         cost_of_a_class * std::abs(rank_of(gates[out]) - rank_of(gates[in])),
                     out, in});
    std::ranges::sort(candidates);

    Round round(plan, gates);
    std::vector<Link> links;
    std::vector<bool> is_paired;
    for (const Gate& gate : gates) is_paired.push_back(gate.lets_in && gate.lets_out);
    for (const Link& link : candidates)
        if (link.cost < nearby && !is_paired[link.out] && !is_paired[link.in]) {
            is_paired[link.out] = is_paired[link.in] = true;
            round.add(links.emplace_back(link));
        }
    for (const Link& link : candidates)
        if (round.would_close_a_circuit(link) && !round.is_needless(link))
            round.add(links.emplace_back(link));
    std::erase_if(links, [&](const Link& link) { return !round.would_close_a_circuit(link); });
    return links;
}

RoadId add_road_like(RoadPlan& plan, const Road& model, JunctionId from, JunctionId to,
                     Polyline centre) {
    plan.roads.push_back({.from = from,
                          .to = to,
                          .centre = std::move(centre),
                          .lanes_forward = model.lanes_forward,
                          .lanes_backward = model.lanes_backward,
                          .lane_width = model.lane_width,
                          .speed_limit = model.speed_limit,
                          .road_class = model.road_class,
                          .name = model.name,
                          .speed_limit_backward = model.speed_limit_backward,
                          .lanes_both_ways = model.lanes_both_ways,
                          .is_beyond_map = true});
    return static_cast<RoadId>(plan.roads.size() - 1);
}

/// Lane by lane, from the traffic that arrives at one end of a road to that which sets out from
/// another, in a plan that spells out its turns.
void connect(RoadPlan& plan, OpenEnd from, OpenEnd to) {
    const Road& in = plan.roads[index_of(from.road)];
    const Road& out = plan.roads[index_of(to.road)];
    const int ins = from.is_at_end ? in.lanes_forward : in.lanes_backward;
    const int outs = to.is_at_end ? out.lanes_backward : out.lanes_forward;
    const int most = plan.spells_out_turns() && std::min(ins, outs) > 0 ? std::max(ins, outs) : 0;
    for (int i = 0; i < most; ++i)
        plan.connections.push_back({{from.road, i * ins / most, !from.is_at_end},
                                    {to.road, i * outs / most, to.is_at_end}});
}

void build_way_out(RoadPlan& plan, Gate& gate) {
    const Road model = plan.roads[index_of(gate.end.road)];
    const auto tip = static_cast<JunctionId>(plan.junctions.size());
    plan.junctions.push_back({gate.way_out.back()});
    gate.road = gate.end.is_at_end ? add_road_like(plan, model, model.to, tip, gate.way_out)
                                   : add_road_like(plan, model, tip, model.from,
                                                   {gate.way_out.rbegin(), gate.way_out.rend()});
    const OpenEnd near{gate.road, !gate.end.is_at_end};
    const OpenEnd far{gate.road, gate.end.is_at_end};
    for (const auto& [from, to] : {std::pair(gate.end, near), {near, gate.end}, {far, far}})
        connect(plan, from, to);
    Road& road = plan.roads.back();
    if (gate.way_out.front().z != 0) road.structure = model.structure;
    road.rules_forward = model.rules_forward;
    road.rules_backward = model.rules_backward;
    for (std::vector<LaneRule>* rules : {&road.rules_forward, &road.rules_backward})
        for (LaneRule& rule : *rules) rule.arrows = {};
}

void build_link(RoadPlan& plan, const WaysOut& ways, const Gate& out, const Gate& in) {
    const Road& leaving = plan.roads[index_of(out.road)];
    const Road& entering = plan.roads[index_of(in.road)];
    Road model = leaving;
    model.lanes_forward =
        std::min(out.end.is_at_end ? leaving.lanes_forward : leaving.lanes_backward,
                 in.end.is_at_end ? entering.lanes_backward : entering.lanes_forward);
    model.lanes_backward = model.lanes_both_ways = 0;
    const RoadId link = add_road_like(plan, model, out.end.is_at_end ? leaving.to : leaving.from,
                                      in.end.is_at_end ? entering.to : entering.from,
                                      ways.link(out.way_out, in.way_out, model.speed_limit));
    connect(plan, {out.road, out.end.is_at_end}, {link, false});
    connect(plan, {link, true}, {in.road, in.end.is_at_end});
}

/// Of a plan whose turns follow from its junctions.
std::vector<OpenEnd> loose_ends_by_junction(const RoadPlan& plan) {
    struct Arms {
        int count = 0;
        bool has_way_in = false;
        bool has_way_out = false;
        OpenEnd greatest{};
    };
    std::vector<Arms> junctions(plan.junctions.size());
    for (std::uint32_t i = 0; i < plan.roads.size(); ++i) {
        const Road& road = plan.roads[i];
        if (road.road_class == RoadClass::service || (!road.is_open(false) && !road.is_open(true)))
            continue;
        for (const bool is_at_end : {false, true}) {
            Arms& arms = junctions[index_of(is_at_end ? road.to : road.from)];
            if (++arms.count == 1 ||
                road.road_class < plan.roads[index_of(arms.greatest.road)].road_class)
                arms.greatest = {RoadId{i}, is_at_end};
            arms.has_way_in = arms.has_way_in || road.is_open(!is_at_end);
            arms.has_way_out = arms.has_way_out || road.is_open(is_at_end);
        }
    }
    std::vector<OpenEnd> ends;
    for (const Arms& arms : junctions)
        if (arms.has_way_in != arms.has_way_out ||
            (arms.count == 1 &&
             plan.roads[index_of(arms.greatest.road)].road_class < RoadClass::residential))
            ends.push_back(arms.greatest);
    return ends;
}

std::vector<OpenEnd> loose_ends_by_connection(const RoadPlan& plan) {
    std::vector<std::array<bool, 2>> is_joined(plan.roads.size());  // at the start, at the end
    for (const Connection& turn : plan.connections)
        is_joined[index_of(turn.to.road)][turn.to.is_backward ? 1 : 0] =
            is_joined[index_of(turn.from.road)][turn.from.is_backward ? 0 : 1] = true;
    std::vector<OpenEnd> ends;
    for (std::uint32_t i = 0; i < plan.roads.size(); ++i)
        for (const bool is_at_end : {false, true})
            if (!is_joined[i][is_at_end ? 1 : 0] && plan.roads[i].is_open(false) &&
                plan.roads[i].road_class != RoadClass::service)
                ends.push_back({RoadId{i}, is_at_end});
    return ends;
}

}  // namespace

std::vector<OpenEnd> loose_ends_of(const RoadPlan& plan) {
    return plan.spells_out_turns() ? loose_ends_by_connection(plan) : loose_ends_by_junction(plan);
}

void add_outskirts(CityPlan& plan) {
    if (plan.roads.open_ends.empty()) return;
    WaysOut ways(plan);
    std::vector<Gate> gates = find_gates(plan.roads, ways);
    const std::vector<Link> links = choose_links(plan.roads, gates);
    std::vector<bool> is_linked(gates.size());
    for (const Link& link : links) is_linked[link.out] = is_linked[link.in] = true;
    for (std::size_t i = 0; i < gates.size(); ++i)
        if (is_linked[i] || (gates[i].lets_in && gates[i].lets_out))
            build_way_out(plan.roads, gates[i]);
    for (const Link& link : links) build_link(plan.roads, ways, gates[link.out], gates[link.in]);
    close_overlapping_lanes(plan.roads);
}

}  // namespace malecon
