// Which junction a signal stands for. Maps put one on the junction, or one on each approach.
#include <glm/geometric.hpp>
#include <malecon/traffic/road_network.hpp>

namespace malecon {

std::vector<std::optional<JunctionId>> sites_of_signals(const RoadPlan& plan) {
    constexpr float near_a_meeting = 32;  // metres
    constexpr float on_the_spot = 0.5f;
    std::vector<int> streets(plan.junctions.size());
    std::vector<bool> is_on_roundabout(plan.junctions.size());
    for (const Road& road : plan.roads)
        for (const JunctionId end : {road.from, road.to}) {
            streets[index_of(end)] += road.road_class == RoadClass::service ? 0 : 1;
            if (road.is_roundabout) is_on_roundabout[index_of(end)] = true;
        }
    std::vector<std::pair<float, JunctionId>> by_x;
    for (std::uint32_t i = 0; i < streets.size(); ++i)
        by_x.emplace_back(plan.junctions[i].position.x, JunctionId{i});
    std::ranges::sort(by_x);

    const auto nearest_to = [&](glm::vec2 node, float reach, auto wanted) {
        std::optional<JunctionId> nearest;
        for (auto next = std::ranges::lower_bound(by_x, std::pair(node.x - reach, JunctionId{}));
             next != by_x.end() && next->first < node.x + reach; ++next) {
            const std::size_t i = index_of(next->second);
            const float gap = glm::distance(node, glm::vec2(plan.junctions[i].position));
            if (gap >= reach || !wanted(i)) continue;
            reach = gap;
            nearest = next->second;
        }
        return nearest;
    };
    // A light near a roundabout is for a crossing, more often than for the roundabout.
    const auto is_meeting = [&](std::size_t i) {
        return streets[i] > 2 && !is_on_roundabout[i] && !plan.junctions[i].is_mini_roundabout;
    };
    std::vector<std::optional<JunctionId>> sites;
    for (const glm::vec2 node : plan.signals) {
        const std::optional<JunctionId> meeting = nearest_to(node, near_a_meeting, is_meeting);
        sites.push_back(meeting ? meeting
                                : nearest_to(node, on_the_spot, [](std::size_t) { return true; }));
    }
    return sites;
}

}  // namespace malecon
