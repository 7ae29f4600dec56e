#include "heights.hpp"

#include <malecon/traffic/road_plan.hpp>

#include <queue>
#include <tuple>

namespace malecon {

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
    constexpr float negligible = 1e-3f;  // metres
    const float sign = way == Way::up ? 1 : -1;
    std::priority_queue<std::tuple<float, Node, float>> moves;
    const auto ask = [&](Node node, float goal) {
        if (const float shift = sign * (goal - heights_[node]); shift > negligible)
            moves.emplace(shift, node, goal);
    };

    std::vector<std::pair<Node, float>> undo;
    for (ask(first, height); !moves.empty();) {
        const auto [shift, node, goal] = moves.top();
        moves.pop();
        if (sign * (goal - heights_[node]) <= negligible) continue;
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

}  // namespace malecon
