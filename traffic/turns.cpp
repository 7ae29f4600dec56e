#include "turns.hpp"

#include <glm/geometric.hpp>
#include <malecon/traffic/memory.hpp>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>

#include "circuits.hpp"
#include "curves.hpp"
#include "junctions.hpp"
#include "lane_choice.hpp"

namespace malecon {
namespace {

constexpr float room_to_change_lane = 14;  // metres

/// Links that turns pass over can lead back to where no car could get without reversing.
bool lies_behind(const Carriageway& in, const Carriageway& out) {
    constexpr float abreast = -0.5f;  // metres; the two lanes of a dead end are, but for rounding
    const glm::vec2 chord = out.start.position - in.end.position;
    return glm::dot(chord, in.end.forward()) < abreast &&
           glm::dot(chord, out.start.forward()) < abreast;
}

/// The work of keeping turns apart grows with the square of their number. So where more roads meet
/// than at any real junction, each leads to only some of the others.
void thin_out(std::vector<std::uint32_t>& exits, RoadId from) {
    constexpr std::size_t most = 16;
    constexpr std::size_t kept = 4;
    if (exits.size() <= most) return;
    std::vector<std::uint32_t> some;
    for (std::size_t i = 0; i < kept; ++i)
        some.push_back(exits[(index_of(from) + i * exits.size() / kept) % exits.size()]);
    exits = std::move(some);
}

/// The carriageways that one can leave by after arriving on another.
class Exits {
public:
    Exits(const RoadPlan& plan, std::span<const RoadSpan> spans, std::span<const Carriageway> ways)
        : plan_(plan), ways_(ways), leaving_(plan.junctions.size()), bans_(plan.bans) {
        for (const RouteBan& ban : plan.route_bans)
            if (roads_with_lanes(ban, spans).size() == 2 &&
                std::ranges::count(ban.roads | std::views::drop(1), ban.roads.back()) == 1)
                bans_.push_back({ban.roads.front(), junction_between(ban.roads[0], ban.roads[1]),
                                 ban.roads.back()});
        std::ranges::sort(bans_);
        for (std::uint32_t i = 0; i < ways.size(); ++i)
            if (is_open(ways[i])) leaving_[index_of(ways[i].from)].push_back(i);
    }

    std::vector<std::uint32_t> after(const Carriageway& in) const {
        std::vector<std::uint32_t> exits;
        if (in.lane_count == 0 || !is_open(in)) return exits;
        exits.reserve(leaving_[index_of(in.to)].size());
        std::vector<const Carriageway*> passed{&in};
        for (std::size_t i = 0; i < passed.size(); ++i)
            for (const std::uint32_t way : leaving_[index_of(passed[i]->to)]) {
                const Carriageway& out = ways_[way];
                if (is_banned(*passed[i], out) || is_banned(in, out)) continue;
                if (out.lane_count > 0 && !lies_behind(in, out)) exits.push_back(way);
                if (out.lane_count == 0 &&
                    std::ranges::count(passed, out.to, &Carriageway::to) == 0)
                    passed.push_back(&out);
            }

        // Traffic turns back only where it must, and never drives into a dead-end driveway for it.
        const auto turns_back = [&](std::uint32_t way) {
            return std::abs(turn_between(in.end.heading, ways_[way].start.heading)) > doubling_back;
        };
        const auto is_service = [&](const Carriageway& way) {
            return plan_.roads[index_of(way.road)].road_class == RoadClass::service;
        };
        const bool can_go_on = std::ranges::any_of(
            exits, [&](std::uint32_t way) { return !turns_back(way) && !is_service(ways_[way]); });
        if (can_go_on || is_service(in)) std::erase_if(exits, turns_back);
        thin_out(exits, in.road);
        return exits;
    }

private:
    bool is_open(const Carriageway& way) const {
        return plan_.roads[index_of(way.road)].is_open(way.is_backward);
    }
    JunctionId junction_between(RoadId first, RoadId second) const {
        const Road& one = plan_.roads[index_of(first)];
        const Road& other = plan_.roads[index_of(second)];
        return one.to == other.from || one.to == other.to ? one.to : one.from;
    }
    bool is_banned(const Carriageway& in, const Carriageway& out) const {
        return std::ranges::binary_search(bans_, TurnBan{in.road, in.to, out.road});
    }

    const RoadPlan& plan_;
    std::span<const Carriageway> ways_;
    std::vector<std::vector<std::uint32_t>> leaving_;
    std::vector<TurnBan> bans_;
};

/// From one carriageway to the next.
struct Move {
    Edge ways;
    bool is_straight;
    LaneSet lanes;             // from which it is made, where the road also goes on
    LaneSet lanes_if_it_ends;  // and where it does not
};

std::vector<Move> moves_between(std::span<const Carriageway> ways, const RoadPlan& plan,
                                const Exits& exits) {
    constexpr std::size_t batch_size = 4096;
    std::vector<std::vector<Move>> batches(ways.size() / batch_size + 1);
    tbb::parallel_for(std::size_t{0}, batches.size(), [&](std::size_t batch) {
        const std::size_t end = std::min((batch + 1) * batch_size, ways.size());
        std::vector<Move> moves;
        for (auto in = static_cast<std::uint32_t>(batch * batch_size); in < end; ++in) {
            const std::vector<std::uint32_t> outs = exits.after(ways[in]);
            const LaneChoice choice(plan, ways[in], ways, outs);
            for (std::size_t i = 0; i < outs.size(); ++i) {
                const float angle = turn_between(ways[in].end.heading, ways[outs[i]].start.heading);
                if (const LaneSet lanes = choice.lanes_to(i, false); lanes != 0)
                    moves.push_back({{in, outs[i]},
                                     std::abs(angle) < straight_on,
                                     choice.lanes_to(i, true),
                                     lanes});
            }
        }
        batches[batch] = std::move(moves);
    });
    std::vector<Move> moves;
    reserve_large(moves, 3 * ways.size());
    for (const std::vector<Move>& batch : batches)
        moves.insert(moves.end(), batch.begin(), batch.end());
    return moves;
}

/// Leaves the moves that lie on a circuit, each with the `lanes` that it is then made from.
void keep_moves_on_circuits(std::span<const Carriageway> ways, std::vector<Move>& moves) {
    std::vector<float> lengths(ways.size());
    std::ranges::transform(ways, lengths.begin(), &Carriageway::length);
    std::vector<Edge> edges(moves.size());
    std::ranges::transform(moves, edges.begin(), &Move::ways);
    const std::vector<std::uint32_t> circuits = find_circuits(lengths, edges);
    std::erase_if(moves, [&](const Move& move) {
        return circuits[move.ways.from] == no_circuit ||
               circuits[move.ways.from] != circuits[move.ways.to];
    });

    std::vector<bool> goes_on(ways.size());
    for (const Move& move : moves)
        if (move.is_straight) goes_on[move.ways.from] = true;
    for (Move& move : moves)
        if (!goes_on[move.ways.from]) move.lanes = move.lanes_if_it_ends;
}

/// The lane that has `rank` lanes of the set between it and the kerb.
std::uint32_t lane_in(LaneSet lanes, int rank) {
    for (; rank > 0; --rank) lanes &= lanes - 1;
    return std::countr_zero(lanes);
}

/// The lanes of a move carry on side by side into those of `onto`, fanning out or merging evenly.
void join_lanes(const RoadPlan& plan, std::span<const Carriageway> ways, const Move& move,
                LaneSet onto, std::vector<Turn>& turns) {
    const Carriageway& in = ways[move.ways.from];
    const Carriageway& out = ways[move.ways.to];
    const int ins = std::popcount(move.lanes);
    const int outs = std::popcount(onto);
    const float appeal = appeal_of(plan.roads[index_of(out.road)].road_class);
    const float weight = move.is_straight ? 3.0f : 1.0f;
    for (int from = 0; from < ins && outs > 0; ++from) {
        const auto join = [&](int to, float share) {
            turns.push_back({in.first_lane + lane_in(move.lanes, from),
                             out.first_lane + lane_in(onto, to), appeal * share});
        };
        const int first = from * outs / ins;
        const int last = ((from + 1) * outs - 1) / ins;
        for (int to = first; to <= last; ++to)
            join(to, weight / static_cast<float>(last - first + 1));
        if (glm::distance(in.end.position, out.start.position) < room_to_change_lane) continue;
        if (first > 0) join(first - 1, weight / 12);
        if (last + 1 < outs) join(last + 1, weight / 12);
    }
}

std::vector<Turn> turns_as_given(const RoadPlan& plan, std::span<const Carriageway> carriageways) {
    std::vector<Turn> turns;
    const auto way_of = [&](const RoadLane& lane) {
        // A road's forward carriageway comes before its other one.
        return std::ranges::lower_bound(carriageways, lane.road, {}, &Carriageway::road) +
               (lane.is_backward ? 1 : 0);
    };
    for (const Connection& given : plan.connections) {
        const Carriageway& in = *way_of(given.from);
        const Carriageway& out = *way_of(given.to);
        if (given.from.lane >= in.lane_count || given.to.lane >= out.lane_count) continue;
        const float weight =
            std::abs(turn_between(in.end.heading, out.start.heading)) < straight_on ? 3 : 1;
        turns.push_back({in.first_lane + given.from.lane, out.first_lane + given.to.lane,
                         weight * appeal_of(plan.roads[index_of(out.road)].road_class), &given});
    }
    const auto lanes_of = [](const Turn& turn) { return std::pair(turn.from, turn.to); };
    std::ranges::stable_sort(turns, {}, lanes_of);
    turns.erase(
        std::unique(turns.begin(), turns.end(),
                    [&](const Turn& a, const Turn& b) { return lanes_of(a) == lanes_of(b); }),
        turns.end());
    return turns;
}

}  // namespace

float appeal_of(RoadClass road_class) {
    constexpr std::array appeal{3.0f, 3.0f, 2.2f, 1.6f, 1.0f, 0.08f};
    return appeal.at(index_of(road_class));
}

std::vector<Turn> find_turns(const RoadPlan& plan, std::span<const RoadSpan> spans,
                             std::span<const Carriageway> carriageways) {
    if (plan.spells_out_turns()) return turns_as_given(plan, carriageways);
    std::vector<Move> moves = moves_between(carriageways, plan, Exits(plan, spans, carriageways));
    keep_moves_on_circuits(carriageways, moves);

    std::vector<LaneSet> leading_on(carriageways.size());
    for (const Move& move : moves) leading_on[move.ways.from] |= move.lanes;
    std::vector<Turn> turns;
    reserve_large(turns, moves.size());
    for (const Move& move : moves)
        join_lanes(plan, carriageways, move, leading_on[move.ways.to], turns);
    if (!std::ranges::is_sorted(turns, {}, &Turn::from))
        std::ranges::stable_sort(turns, {}, &Turn::from);
    return turns;
}

}  // namespace malecon
