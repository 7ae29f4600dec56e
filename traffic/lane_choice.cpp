#include "lane_choice.hpp"

#include <bit>

#include "curves.hpp"

namespace malecon {

template <class Wanted>
bool LaneChoice::name(Arrow arrow, Wanted wanted) {
    bool is_any = false;
    for (Exit& exit : exits_)
        if (wanted(exit)) {
            exit.arrows.add(arrow);
            is_any = true;
        }
    return is_any;
}

LaneChoice::LaneChoice(const RoadPlan& plan, const Carriageway& in,
                       std::span<const Carriageway> ways, std::span<const std::uint32_t> exits)
    : side_(plan.side) {
    for (const std::uint32_t exit : exits)
        exits_.push_back({turn_between(in.end.heading, ways[exit].start.heading)});
    for (int lane = 0; lane < in.lane_count; ++lane) {
        rules_.push_back(plan.roads[index_of(in.road)].rule(in.is_backward, lane, plan.side));
        painted_.bits |= rules_.back().arrows.bits;
    }
    if (!painted_.empty()) name_exits();
}

/// Mappers call a fork's branch a turn, and a bend in the main road straight on. So an arrow takes
/// the exit that its word suggests if there is one, and otherwise the next best.
void LaneChoice::name_exits() {
    const bool forks = std::ranges::count_if(exits_, &Exit::is_straight) > 1;
    for (const auto& [turn, slight, sign] : {std::tuple{Arrow::left, Arrow::slight_left, 1.0f},
                                             {Arrow::right, Arrow::slight_right, -1.0f}}) {
        const auto is_turn = [sign = sign](const Exit& exit) {
            return sign * exit.angle >= straight_on;
        };
        const auto is_branch = [&, sign = sign](const Exit& exit) {
            return forks && exit.is_straight() &&
                   std::ranges::none_of(exits_, [&](const Exit& other) {
                       return other.is_straight() && sign * other.angle > sign * exit.angle;
                   });
        };
        if (painted_.has(turn) && !name(turn, is_turn)) name(turn, is_branch);
        if (painted_.has(slight) && !name(slight, is_branch)) name(slight, is_turn);
    }
    name(Arrow::reverse, [](const Exit& exit) { return std::abs(exit.angle) > doubling_back; });
    if (name(Arrow::through,
             [&](const Exit& exit) { return exit.is_straight() && exit.arrows.empty(); }))
        return;
    const auto cost = [](const Exit& exit) {
        return std::abs(exit.angle) + (exit.arrows.empty() ? 0 : straight_on);
    };
    if (const auto best = std::ranges::min_element(exits_, {}, cost);
        best != exits_.end() && std::abs(best->angle) < 2 * straight_on)
        best->arrows.add(Arrow::through);
}

LaneSet LaneChoice::lanes_to(std::size_t exit, bool goes_on) const {
    const auto [angle, arrows] = exits_[exit];
    LaneSet open = 0;
    LaneSet unmarked = 0;
    LaneSet marked_for_it = 0;
    LaneSet marked_for_later = 0;  // their arrows point to no exit here
    for (std::size_t lane = 0; lane < rules_.size(); ++lane) {
        if (rules_[lane].use != LaneUse::any) continue;
        open |= 1U << lane;
        if (rules_[lane].arrows.empty()) unmarked |= 1U << lane;
        if (rules_[lane].arrows.meets(arrows)) marked_for_it |= 1U << lane;
        if (!rules_[lane].arrows.empty() && std::ranges::none_of(exits_, [&](const Exit& some) {
                return some.arrows.meets(rules_[lane].arrows);
            }))
            marked_for_later |= 1U << lane;
    }
    // Those go straight on, or if no lane can, whichever way there is.
    if (std::abs(angle) < straight_on ||
        (marked_for_later == open && std::ranges::none_of(exits_, &Exit::is_straight)))
        unmarked |= marked_for_later;
    if (std::abs(angle) < straight_on || !goes_on) return marked_for_it | unmarked;
    const bool toward_kerb = (angle < 0) == (side_ == DrivingSide::right);
    const LaneSet nearest = toward_kerb ? open & (~open + 1) : std::bit_floor(open);
    return marked_for_it | (unmarked & nearest);
}

}  // namespace malecon
