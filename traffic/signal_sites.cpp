// Which junction a signal stands for. Maps put one on the junction, or one on each approach.
#include <glm/geometric.hpp>
#include <malecon/traffic/road_network.hpp>

#include <tuple>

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
    // In strips from south to north, each from west to east.
    const auto strip_of = [](float y) { return std::floor(y / (2 * near_a_meeting)); };
    std::vector<std::tuple<float, float, JunctionId>> by_place;
    for (std::uint32_t i = 0; i < streets.size(); ++i)
        by_place.emplace_back(strip_of(plan.junctions[i].position.y), plan.junctions[i].position.x,
                              JunctionId{i});
    std::ranges::sort(by_place);

    const auto nearest_to = [&](glm::vec2 node, float reach, auto wanted) {
        std::optional<JunctionId> nearest;
        for (const float strip :
             {strip_of(node.y - near_a_meeting), strip_of(node.y + near_a_meeting)})
            for (auto next = std::ranges::lower_bound(
                     by_place, std::tuple(strip, node.x - reach, JunctionId{}));
                 next != by_place.end() && *next < std::tuple(strip, node.x + reach, JunctionId{});
                 ++next) {
                const JunctionId junction = std::get<JunctionId>(*next);
                const float gap =
                    glm::distance(node, glm::vec2(plan.junctions[index_of(junction)].position));
                if (gap >= reach || !wanted(index_of(junction))) continue;
                reach = gap;
                nearest = junction;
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
