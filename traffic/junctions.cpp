#include "junctions.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "curves.hpp"

namespace malecon {
namespace {

constexpr float kerb_radius = 3;       // metres
constexpr float longest_setback = 22;  // metres, where roads part at a fine angle
constexpr float turning_space = 9;     // metres at a dead end or a mini-roundabout
constexpr float shortest_lane = 1.5f;  // metres
constexpr float widest_cluster = 32;   // metres of links that one junction may swallow
constexpr float heading_stretch = 8;   // metres over which a road's direction is judged

/// A road as it leaves a junction.
struct Arm {
    std::size_t road;
    bool is_start;
    float heading;
    float width;
};

/// How far from the junction `arm` is clear of `other`, with room to turn into it.
float setback_for(const Arm& arm, const Arm& other) {
    const float angle = std::abs(turn_between(arm.heading, other.heading));
    const float sine = std::max(std::sin(angle), std::numeric_limits<float>::epsilon());
    const float cosine = std::cos(angle);
    if (angle < std::numbers::pi_v<float> / 2)
        return kerb_radius + (other.width + arm.width * cosine) / 2 / sine;
    // Toward straight on, the corner gives way to the room needed to shift from lane to lane.
    const float corner = other.width / 2 * std::tan((std::numbers::pi_v<float> - angle) / 2);
    return kerb_radius + corner - cosine * std::abs(arm.width - other.width) * 0.6f;
}

std::vector<std::vector<Arm>> arms_by_junction(const RoadPlan& plan) {
    std::vector<std::vector<Arm>> arms(plan.junctions.size());
    for (std::size_t i = 0; i < plan.roads.size(); ++i) {
        const Road& road = plan.roads[i];
        const float length = length_of(road.centre);
        if (length < shortest_lane) continue;
        const float stretch = std::min(heading_stretch, length / 2);
        const Polyline head = cut(road.centre, 0, stretch);
        const Polyline tail = cut(road.centre, length - stretch, length);
        arms[index_of(road.from)].push_back(
            {i, true, heading_of(head.back() - head.front()), road.width()});
        arms[index_of(road.to)].push_back(
            {i, false, heading_of(tail.front() - tail.back()), road.width()});
    }
    return arms;
}

/// Junctions that short links have joined into one.
class Clusters {
public:
    explicit Clusters(std::size_t count) : parents_(count), link_metres_(count) {
        std::iota(parents_.begin(), parents_.end(), std::size_t{0});
    }

    bool try_join(JunctionId from, JunctionId to, float length) {
        const std::size_t a = root(index_of(from));
        const std::size_t b = root(index_of(to));
        const float joined = link_metres_[a] + (a == b ? 0 : link_metres_[b]) + length;
        if (joined > widest_cluster && length >= shortest_lane) return false;
        parents_[b] = a;
        link_metres_[a] = joined;
        return true;
    }

private:
    std::size_t root(std::size_t junction) const {
        while (parents_[junction] != junction) junction = parents_[junction];
        return junction;
    }

    std::vector<std::size_t> parents_;
    std::vector<float> link_metres_;
};

/// A little is left at each end, since two roads may meet with no junction between them.
std::vector<RoadSpan> spans_as_given(const RoadPlan& plan) {
    std::vector<RoadSpan> spans;
    for (const Road& road : plan.roads) {
        const float length = length_of(road.centre);
        const float setback = std::min(shortest_lane, length / 4);
        spans.push_back({setback, length - setback});
    }
    return spans;
}

}  // namespace

std::vector<RoadSpan> find_road_spans(const RoadPlan& plan) {
    const std::size_t count = plan.roads.size();
    if (plan.spells_out_turns()) return spans_as_given(plan);
    std::vector<glm::vec2> setbacks(count, glm::vec2(kerb_radius));  // at the start, at the end
    for (const std::vector<Arm>& arms : arms_by_junction(plan))
        for (const Arm& arm : arms) {
            const Road& road = plan.roads[arm.road];
            const Junction& junction = plan.junctions[index_of(arm.is_start ? road.from : road.to)];
            float setback = arms.size() == 1 || junction.is_mini_roundabout ? turning_space : 0;
            for (const Arm& other : arms)
                if (&other != &arm) setback = std::max(setback, setback_for(arm, other));
            setbacks[arm.road][arm.is_start ? 0 : 1] = std::min(setback, longest_setback);
        }

    std::vector<std::pair<float, std::size_t>> shortest_first;
    for (std::size_t i = 0; i < count; ++i)
        shortest_first.emplace_back(length_of(plan.roads[i].centre), i);
    std::ranges::sort(shortest_first);

    Clusters clusters(plan.junctions.size());
    std::vector<RoadSpan> spans(count);
    for (const auto& [length, i] : shortest_first) {
        const float squeeze = (length - shortest_lane) / (setbacks[i].x + setbacks[i].y);
        constexpr float tolerable_squeeze = 0.75f;
        if (squeeze < tolerable_squeeze &&
            clusters.try_join(plan.roads[i].from, plan.roads[i].to, length))
            continue;
        const glm::vec2 setback = setbacks[i] * std::min(squeeze, 1.0f);
        spans[i] = {setback.x, length - setback.y};
    }
    return spans;
}

std::vector<RoadId> roads_with_lanes(const RouteBan& ban, std::span<const RoadSpan> spans) {
    std::vector<RoadId> roads{ban.roads.front()};
    std::copy_if(
        ban.roads.begin() + 1, ban.roads.end() - 1, std::back_inserter(roads),
        [&](RoadId road) { return spans[index_of(road)].end > spans[index_of(road)].start; });
    roads.push_back(ban.roads.back());
    return roads;
}

}  // namespace malecon
