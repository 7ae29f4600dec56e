#include "road_surgery.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

namespace malecon {

JunctionId split_road(RoadPlan& plan, RoadId id, std::size_t edge, glm::vec2 place) {
    constexpr float hair = 0.05f;  // metres
    const auto junction = static_cast<JunctionId>(plan.junctions.size());
    const auto rest = static_cast<RoadId>(plan.roads.size());
    Road& second = plan.roads.emplace_back(Road(plan.roads[index_of(id)]));
    Road& first = plan.roads[index_of(id)];
    const glm::vec3 cut(place, first.centre[edge].z);
    const auto is_at_the_cut = [&](glm::vec2 point) { return glm::distance(point, place) < hair; };
    const std::size_t before = edge > 0 && is_at_the_cut(first.centre[edge]) ? edge : edge + 1;
    const std::size_t after =
        edge + 2 < first.centre.size() && is_at_the_cut(first.centre[edge + 1]) ? edge + 1 : edge;
    first.centre.resize(before);
    first.centre.push_back(cut);
    second.centre.erase(second.centre.begin(),
                        second.centre.begin() + static_cast<std::ptrdiff_t>(after));
    second.centre.front() = cut;
    first.to = second.from = junction;
    first.sign_at_end = second.sign_at_start = Sign::none;
    for (LaneRule& rule : first.rules_forward) rule.arrows = {};
    for (LaneRule& rule : second.rules_backward) rule.arrows = {};
    plan.junctions.push_back({cut});

    for (TurnBan& ban : plan.bans)
        for (RoadId* road : {&ban.from, &ban.to})
            if (*road == id && ban.via == second.to) *road = rest;
    std::erase_if(plan.route_bans,
                  [&](const RouteBan& ban) { return std::ranges::count(ban.roads, id) > 0; });
    const float length = length_of(first.centre);
    for (Barrier& barrier : plan.barriers)
        if (barrier.road == id && barrier.metres > length)
            barrier = {rest, barrier.metres - length};
    for (OpenEnd& end : plan.open_ends)
        if (end.road == id && end.is_at_end) end.road = rest;
    return junction;
}

void reverse_road(RoadPlan& plan, RoadId id) {
    Road& road = plan.roads[index_of(id)];
    std::ranges::reverse(road.centre);
    std::swap(road.from, road.to);
    std::swap(road.lanes_forward, road.lanes_backward);
    std::swap(road.rules_forward, road.rules_backward);
    std::swap(road.sign_at_end, road.sign_at_start);
    std::swap(road.kerbsides[0], road.kerbsides[1]);
    if (road.speed_limit_backward) std::swap(road.speed_limit, *road.speed_limit_backward);
    for (Barrier& barrier : plan.barriers)
        if (barrier.road == id) barrier.metres = length_of(road.centre) - barrier.metres;
    for (OpenEnd& end : plan.open_ends)
        if (end.road == id) end.is_at_end = !end.is_at_end;
}

std::vector<std::optional<RoadId>> remove_roads(RoadPlan& plan, const std::vector<bool>& goes) {
    std::vector<std::optional<RoadId>> numbers;
    for (Road& road : std::exchange(plan.roads, {})) {
        const bool stays = !goes[numbers.size()];
        numbers.push_back(stays ? std::optional(static_cast<RoadId>(plan.roads.size()))
                                : std::nullopt);
        if (stays) plan.roads.push_back(std::move(road));
    }
    const auto renumber = [&](RoadId& road) {
        const std::optional<RoadId> number = numbers[index_of(road)];
        road = number.value_or(road);
        return number.has_value();
    };
    const auto keep = [](auto& items, auto follows) {
        for (auto& item : std::exchange(items, {}))
            if (follows(item)) items.push_back(std::move(item));
    };
    keep(plan.bans, [&](TurnBan& ban) { return renumber(ban.from) && renumber(ban.to); });
    keep(plan.connections,
         [&](Connection& turn) { return renumber(turn.from.road) && renumber(turn.to.road); });
    keep(plan.route_bans, [&](RouteBan& ban) { return std::ranges::all_of(ban.roads, renumber); });
    keep(plan.barriers, [&](Barrier& barrier) { return renumber(barrier.road); });
    keep(plan.open_ends, [&](OpenEnd& end) { return renumber(end.road); });
    return numbers;
}

std::vector<Arm> arms_of(const RoadPlan& plan, JunctionId junction) {
    constexpr float reach = 5;  // metres
    std::vector<Arm> arms;
    const auto add = [&](std::uint32_t road, bool is_at_end, auto point, const auto& end) {
        const glm::vec2 start = *point;
        while (point + 1 != end && glm::distance(glm::vec2(*point), start) < reach) ++point;
        arms.push_back(
            {RoadId{road}, is_at_end, std::atan2(point->y - start.y, point->x - start.x)});
    };
    for (std::uint32_t i = 0; i < plan.roads.size(); ++i) {
        const Road& road = plan.roads[i];
        if (road.from == junction) add(i, false, road.centre.begin(), road.centre.end());
        if (road.to == junction) add(i, true, road.centre.rbegin(), road.centre.rend());
    }
    return arms;
}

std::optional<JunctionId> junction_near(const RoadPlan& plan, glm::vec2 place) {
    constexpr float reach = 8;  // metres
    std::optional<JunctionId> nearest;
    float least = 2 * reach;
    for (std::uint32_t i = 0; i < plan.junctions.size(); ++i) {
        const float gap = glm::distance(glm::vec2(plan.junctions[i].position), place);
        const std::size_t arms = gap < reach ? arms_of(plan, JunctionId{i}).size() : 0;
        if (const float cost = gap + (arms > 2 ? 0 : reach); arms > 1 && cost < least) {
            least = cost;
            nearest = JunctionId{i};
        }
    }
    return nearest;
}

}  // namespace malecon
