#include "closures.hpp"

#include "places.hpp"

namespace malecon {
namespace {

/// Of the nearest road: in the direction of `toward`, or else in both.
bool is_closed(const Keys& place, const std::optional<Keys>& toward, const CityPlan& plan) {
    const glm::vec2 at = read_place(place, plan.georeference);
    const glm::vec2 way =
        toward ? glm::vec2(read_place(*toward, plan.georeference)) - at : glm::vec2();
    bool is_so = false;
    float least = std::numeric_limits<float>::max();
    for (const Road& road : plan.roads.roads)
        for (std::size_t i = 1; i < road.centre.size(); ++i) {
            const float gap =
                glm::distance(nearest_on_segment(road.centre[i - 1], road.centre[i], at), at);
            if (gap >= least) continue;
            least = gap;
            const bool is_backward =
                glm::dot(way, glm::vec2(road.centre[i] - road.centre[i - 1])) < 0;
            is_so = toward ? !road.is_open(is_backward) && (!is_backward || road.lanes_backward > 0)
                           : !road.is_open(false) && !road.is_open(true);
        }
    return is_so;
}

bool uses_a_closed_road(const Keys& scenario, const CityPlan& plan) {
    std::vector<Keys> starts = scenario.tables("vehicle");
    std::vector<Keys> passed = scenario.tables("route");
    for (const Keys& vehicle : starts)
        for (const Keys& action : vehicle.tables("action"))
            std::ranges::copy(action.tables("path"), std::back_inserter(passed));
    if (const std::optional<Keys> start = scenario.table("start")) starts.push_back(*start);
    return std::ranges::any_of(passed,
                               [&](const Keys& place) { return is_closed(place, {}, plan); }) ||
           std::ranges::any_of(starts, [&](const Keys& keys) {
               return keys.has("place") &&
                      is_closed(*keys.table("place"), keys.table("toward"), plan);
           });
}

}  // namespace

void lift_closures_if_needed(const Keys& scenario, CityPlan& plan) {
    RoadPlan& roads = plan.roads;
    const auto has_rules = [](const Road& road) {
        return !road.rules_forward.empty() || !road.rules_backward.empty();
    };
    if (scenario.has("format") || roads.spells_out_turns() ||
        std::ranges::none_of(roads.roads, has_rules) || !uses_a_closed_road(scenario, plan))
        return;
    for (Road& road : roads.roads) {
        road.rules_forward.clear();
        road.rules_backward.clear();
        road.is_single_track = false;
    }
    roads.barriers.clear();
    roads.route_bans.clear();
    plan.warnings.emplace_back(
        "The scenario uses a road that the map closes to cars, so all such roads are open, as they "
        "were in release 0.1. "
        "To keep them closed, add format = 1.");
}

}  // namespace malecon
