#include <malecon/traffic/road_plan.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace malecon {
namespace {

using Key = std::array<long, 3>;

Key key_of(glm::vec3 point) {
    return {std::lround(point.x * 100), std::lround(point.y * 100), std::lround(point.z * 100)};
}

}  // namespace

LaneRule Road::rule(bool is_backward, int from_kerb, DrivingSide side) const {
    const std::vector<LaneRule>& rules = is_backward ? rules_backward : rules_forward;
    if (rules.empty()) return {};
    return rules[side == DrivingSide::left ? from_kerb : std::ssize(rules) - 1 - from_kerb];
}

bool Road::is_open(bool is_backward) const {
    const std::vector<LaneRule>& rules = is_backward ? rules_backward : rules_forward;
    if (rules.empty()) return !is_backward || lanes_backward > 0;
    return std::ranges::count(rules, LaneUse::any, &LaneRule::use) > 0;
}

bool has_limits_in_miles(const RoadPlan& plan) {
    const auto is_round = [](float speed, float unit) {
        return std::abs(std::remainder(speed / unit, 5.0f)) < 0.03f;
    };
    const auto in_miles = std::ranges::count_if(plan.roads, [&](const Road& road) {
        return is_round(road.speed_limit, mile_per_hour) &&
               !is_round(road.speed_limit, kilometres_per_hour);
    });
    return 10 * in_miles > std::ssize(plan.roads);
}

RoadPlan join_roads(std::span<const Road> roads) {
    std::vector<Polyline> lines;
    std::map<Key, int> uses;
    for (const Road& road : roads) {
        Polyline& line = lines.emplace_back();
        for (const glm::vec3 point : road.centre)
            if (line.empty() || key_of(line.back()) != key_of(point)) line.push_back(point);
        for (const glm::vec3 point : line) ++uses[key_of(point)];
    }

    RoadPlan plan;
    std::map<Key, JunctionId> junctions;
    const auto junction_at = [&](glm::vec3 point) {
        const auto [entry, is_new] =
            junctions.emplace(key_of(point), static_cast<JunctionId>(junctions.size()));
        if (is_new) plan.junctions.push_back({point});
        return entry->second;
    };
    for (std::size_t i = 0; i < roads.size(); ++i) {
        const Polyline& line = lines[i];
        Road piece = roads[i];
        piece.centre.clear();
        if (line.size() < 2) plan.roads.push_back(piece);  // to be refused, rather than lost
        for (const glm::vec3& point : line) {
            piece.centre.push_back(point);
            const bool is_last = &point == &line.back();
            if (piece.centre.size() < 2 || (!is_last && uses[key_of(point)] == 1)) continue;
            piece.from = junction_at(piece.centre.front());
            piece.to = junction_at(point);
            piece.sign_at_end = is_last ? roads[i].sign_at_end : Sign::none;
            plan.roads.push_back(piece);
            piece.centre = {point};
            piece.sign_at_start = Sign::none;
        }
    }
    return plan;
}

}  // namespace malecon
