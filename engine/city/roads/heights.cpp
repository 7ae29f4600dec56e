#include "heights.hpp"

#include <malecon/traffic/road_plan.hpp>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <cmath>
#include <queue>
#include <tuple>

namespace malecon {
namespace {

constexpr float unmoved = 1e-3f;  // metres

}  // namespace

void Heights::link(Node a, Node b, float most) {
    keep_above(a, b, -most);
    keep_above(b, a, -most);
}

bool Heights::try_part(Node upper, Node lower, float gap, Way way) {
    const bool can_move = way == Way::up ? try_move(upper, way, heights_[lower] + gap, lower)
                                         : try_move(lower, way, heights_[upper] - gap, upper);
    if (can_move) keep_above(upper, lower, gap);
    return can_move;
}

void Heights::keep_above(Node upper, Node lower, float gap) {
    limits_[index_of(Way::up)][lower].push_back({upper, -gap});
    limits_[index_of(Way::down)][upper].push_back({lower, -gap});
}

/// Dijkstra's search, taking first the node that must move farthest.
bool Heights::try_move(Node first, Way way, float height, Node fixed) {
    const float sign = way == Way::up ? 1 : -1;
    std::priority_queue<std::tuple<float, Node, float>> moves;
    const auto ask = [&](Node node, float goal) {
        if (const float shift = sign * (goal - heights_[node]); shift > unmoved)
            moves.emplace(shift, node, goal);
    };

    std::vector<std::pair<Node, float>> undo;
    for (ask(first, height); !moves.empty();) {
        const auto [shift, node, goal] = moves.top();
        moves.pop();
        if (sign * (goal - heights_[node]) <= unmoved) continue;
        if (node == fixed) {
            for (; !undo.empty(); undo.pop_back()) heights_[undo.back().first] = undo.back().second;
            return false;
        }
        undo.emplace_back(node, heights_[node]);
        heights_[node] = goal;
        for (const Limit& limit : limits_[index_of(way)][node])
            ask(limit.other, goal - sign * limit.slack);
    }
    return true;
}

/// The same search. Since the present heights keep to the limits, the shift from them only falls
/// along any chain of limits.
std::vector<float> Heights::envelope(Way way, std::vector<float> wishes) const {
    const float sign = way == Way::up ? 1 : -1;
    std::priority_queue<std::tuple<float, Node, float>> moves;
    const auto pull_others = [&](Node node) {
        for (const auto& [other, slack] : limits_[index_of(way)][node])
            if (const float goal = wishes[node] - sign * slack;
                std::isnan(wishes[other]) || sign * (goal - wishes[other]) > unmoved) {
                wishes[other] = goal;
                moves.emplace(sign * (goal - heights_[other]), other, goal);
            }
    };
    for (Node node = 0; node < wishes.size(); ++node)
        if (!std::isnan(wishes[node])) pull_others(node);
    while (!moves.empty()) {
        const auto [shift, node, goal] = moves.top();
        moves.pop();
        if (goal == wishes[node]) pull_others(node);
    }
    return wishes;
}

Heights::Envelopes Heights::envelopes(const std::vector<float>& wishes) const {
    Envelopes both;
    tbb::parallel_invoke([&] { both.raised = envelope(Way::up, wishes); },
                         [&] { both.lowered = envelope(Way::down, wishes); });
    return both;
}

std::vector<float> Heights::nearest_to(const std::vector<float>& wishes) const {
    auto [nearest, lowered] = envelopes(wishes);
    std::ranges::transform(nearest, lowered, nearest.begin(),
                           [](float high, float low) { return (high + low) / 2; });
    return nearest;
}

}  // namespace malecon
