#include "turns.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

#include "circuits.hpp"
#include "curves.hpp"

namespace malecon {
namespace {

constexpr float doubling_back = 2.5f;      // radians, at least
constexpr float room_to_change_lane = 14;  // metres

/// Links that turns pass over can lead back to where no car could get without reversing.
bool lies_behind(const Carriageway& in, const Carriageway& out) {
    const glm::vec2 chord = out.start.position - in.end.position;
    return glm::dot(chord, in.end.forward()) < 0 && glm::dot(chord, out.start.forward()) < 0;
}

/// The carriageways that one can leave by after arriving on another.
class Exits {
public:
    Exits(const RoadPlan& plan, std::span<const Carriageway> ways)
        : plan_(plan), ways_(ways), leaving_(plan.junctions.size()), bans_(plan.bans) {
        std::ranges::sort(bans_);
        for (std::uint32_t i = 0; i < ways.size(); ++i)
            leaving_[index_of(ways[i].from)].push_back(i);
    }

    std::vector<std::uint32_t> after(const Carriageway& in) const {
        std::vector<std::uint32_t> exits;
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
        return exits;
    }

private:
    bool is_banned(const Carriageway& in, const Carriageway& out) const {
        return std::ranges::binary_search(bans_, TurnBan{in.road, in.to, out.road});
    }

    const RoadPlan& plan_;
    std::span<const Carriageway> ways_;
    std::vector<std::vector<std::uint32_t>> leaving_;
    std::vector<TurnBan> bans_;
};

/// Joins the lanes of `in` to those of the carriageways `exits`.
void join_lanes(const RoadPlan& plan, const Carriageway& in, std::span<const Carriageway> exits,
                std::vector<Turn>& turns) {
    const auto angle_to = [&](const Carriageway& out) {
        return turn_between(in.end.heading, out.start.heading);
    };
    const auto is_straight = [&](const Carriageway& out) {
        return std::abs(angle_to(out)) < straight_on;
    };
    const bool goes_on = std::ranges::any_of(exits, is_straight);

    for (int from = 0; from < in.lane_count; ++from)
        for (const Carriageway& out : exits) {
            const float appeal = appeal_of(plan.roads[index_of(out.road)].road_class);
            const auto join = [&](int to, float weight) {
                turns.push_back({in.first_lane + from, out.first_lane + to, appeal * weight});
            };
            if (is_straight(out) || !goes_on) {
                // Lanes carry on side by side, fanning out or merging evenly.
                const int first = from * out.lane_count / in.lane_count;
                const int last = ((from + 1) * out.lane_count - 1) / in.lane_count;
                const float weight = is_straight(out) ? 3.0f : 1.0f;
                for (int to = first; to <= last; ++to)
                    join(to, weight / static_cast<float>(last - first + 1));
                if (glm::distance(in.end.position, out.start.position) < room_to_change_lane)
                    continue;
                if (first > 0) join(first - 1, weight / 12);
                if (last + 1 < out.lane_count) join(last + 1, weight / 12);
                continue;
            }
            const bool toward_kerb = (angle_to(out) < 0) == (plan.side == DrivingSide::right);
            if (from != (toward_kerb ? 0 : in.lane_count - 1)) continue;
            for (int to = 0; to < out.lane_count; ++to)
                join(to, 1 / static_cast<float>(out.lane_count));
        }
}

std::vector<Turn> turns_as_given(const RoadPlan& plan, std::span<const Carriageway> carriageways) {
    std::vector<Turn> turns;
    for (const Connection& given : plan.connections) {
        // A road's forward carriageway comes before its other one.
        const Carriageway& in =
            *std::ranges::lower_bound(carriageways, given.from.road, {}, &Carriageway::road);
        const Carriageway& out =
            *std::ranges::lower_bound(carriageways, given.to.road, {}, &Carriageway::road);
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

std::vector<Turn> find_turns(const RoadPlan& plan, std::span<const Carriageway> carriageways) {
    if (!plan.connections.empty()) return turns_as_given(plan, carriageways);
    const Exits exits(plan, carriageways);
    std::vector<float> lengths;
    std::vector<Edge> moves;
    for (std::uint32_t i = 0; i < carriageways.size(); ++i) {
        lengths.push_back(carriageways[i].length);
        if (carriageways[i].lane_count == 0) continue;
        for (const std::uint32_t exit : exits.after(carriageways[i])) moves.push_back({i, exit});
    }
    const std::vector<std::uint32_t> circuits = find_circuits(lengths, moves);

    std::vector<Turn> turns;
    std::vector<Carriageway> open;
    for (auto move = moves.begin(); move != moves.end();) {
        const std::uint32_t in = move->from;
        for (open.clear(); move != moves.end() && move->from == in; ++move)
            if (circuits[in] != no_circuit && circuits[move->to] == circuits[in])
                open.push_back(carriageways[move->to]);
        join_lanes(plan, carriageways[in], open, turns);
    }
    return turns;
}

}  // namespace malecon
