#include "smoothing.hpp"

#include <algorithm>
#include <deque>
#include <numeric>

namespace malecon {
namespace {

constexpr float shortest_step = 0.2f;  // metres; stations may all but coincide

float step_from(const Station& station) {
    return std::max(glm::length(station.onward), shortest_step);
}

/// What draws a node to a height.
struct Pull {
    double strength = 0;
    double moment = 0;  // that, times the height

    void add(const Pull& other, double share) {
        strength += other.strength * share;
        moment += other.moment * share;
    }
};

std::vector<Bend> bends_of(const RoadPlan& plan, std::span<const Station> stations) {
    constexpr float onward = -0.5f;  // a cosine, between two arms that cars take at speed
    struct Arm {
        const Station* next;
        glm::vec2 away;
    };
    std::vector<Bend> bends;
    const auto add = [&](const Arm& a, Heights::Node middle, const Arm& b) {
        const glm::vec2 lengths =
            glm::max(glm::vec2(glm::length(a.away), glm::length(b.away)), shortest_step);
        if (glm::dot(a.away, b.away) > onward * lengths.x * lengths.y) return;
        const auto limit = [&](const Arm& arm) {
            const Road& road = plan.roads[arm.next->road];
            return std::max(road.limit(false), road.limit(true));
        };
        const float speed = std::min(limit(a), limit(b));
        bends.push_back({{a.next->node, middle, b.next->node},
                         {1 / lengths.x, -1 / lengths.x - 1 / lengths.y, 1 / lengths.y},
                         hardest_heave / (speed * speed) * (lengths.x + lengths.y) / 2});
    };
    std::vector<std::vector<Arm>> arms(plan.junctions.size());
    for (std::size_t i = 0; i < stations.size(); ++i) {
        const Station& here = stations[i];
        std::vector<Arm> own;
        std::vector<Arm>& all = here.node < arms.size() ? arms[here.node] : own;
        const auto meet = [&](const Arm& arm) {
            for (const Arm& other : all) add(other, here.node, arm);
            all.push_back(arm);
        };
        if (i > 0 && stations[i - 1].road == here.road)
            meet({&stations[i - 1], -stations[i - 1].onward});
        if (i + 1 < stations.size() && stations[i + 1].road == here.road)
            meet({&stations[i + 1], here.onward});
    }
    return bends;
}

}  // namespace

/// The stations within each road are eliminated exactly, which leaves only the junctions to be
/// solved by iteration.
std::vector<float> evened(const RoadPlan& plan, std::span<const Station> stations,
                          std::vector<float> wishes,
                          const std::function<float(const Station&)>& reach) {
    constexpr int sweeps = 100;
    constexpr double overshoot = 1.6;
    struct Knot {
        Pull pull;
        std::vector<std::pair<Heights::Node, double>> ties;
    };
    struct Eliminated {
        Pull pull;
        double to_start = 0;
        double to_next = 0;
        double total() const { return pull.strength + to_start + to_next; }
    };
    std::vector<Knot> junctions(plan.junctions.size());
    std::vector<Eliminated> chain(stations.size());
    for (std::size_t i = 0; i + 1 < stations.size(); ++i) {
        const Station& station = stations[i];
        const Station& next = stations[i + 1];
        if (next.road != station.road) continue;
        const auto start = static_cast<Heights::Node>(plan.roads[station.road].from);
        const double length = step_from(station);
        const double strength = length / 2 / std::pow(reach(station), 2);
        Eliminated& here = chain[i];
        Eliminated& after = chain[i + 1];
        here.pull.add({1, wishes[station.node]}, strength);
        after.pull.add({1, wishes[next.node]}, strength);
        here.to_next = 1 / length;
        if (station.node < junctions.size()) {
            junctions[start].pull.add(here.pull, 1);
            after.to_start = here.to_next;
        } else {
            junctions[start].pull.add(here.pull, here.to_start / here.total());
            after.pull.add(here.pull, here.to_next / here.total());
            after.to_start = here.to_start * here.to_next / here.total();
        }
        if (next.node >= junctions.size()) continue;
        junctions[next.node].pull.add(after.pull, 1);
        if (next.node == start) continue;
        junctions[next.node].ties.emplace_back(start, after.to_start);
        junctions[start].ties.emplace_back(next.node, after.to_start);
    }

    std::vector<float> heights = std::move(wishes);
    for (int sweep = 0; sweep < sweeps; ++sweep)
        for (std::size_t i = 0; i < junctions.size(); ++i) {
            Pull pull = junctions[i].pull;
            for (const auto& [other, strength] : junctions[i].ties)
                pull.add({1, heights[other]}, strength);
            if (pull.strength > 0)
                heights[i] +=
                    static_cast<float>(overshoot * (pull.moment / pull.strength - heights[i]));
        }
    for (std::size_t i = stations.size(); i-- > 0;)
        if (const Eliminated& here = chain[i]; stations[i].node >= junctions.size())
            heights[stations[i].node] = static_cast<float>(
                (here.pull.moment +
                 here.to_start * heights[index_of(plan.roads[stations[i].road].from)] +
                 here.to_next * heights[stations[i + 1].node]) /
                here.total());
    return heights;
}

void round_crests(const RoadPlan& plan, std::span<const Station> stations, std::vector<Bend> bends,
                  std::vector<float>& heights) {
    constexpr float slack = 1.3f;
    constexpr std::size_t most_tries = 200;  // for each bend, on average
    std::ranges::copy(bends_of(plan, stations), std::back_inserter(bends));
    std::vector<std::vector<std::uint32_t>> at_node(heights.size());
    for (std::uint32_t i = 0; i < bends.size(); ++i)
        for (const Heights::Node node : bends[i].nodes) at_node[node].push_back(i);

    std::deque<std::uint32_t> open(bends.size());
    std::iota(open.begin(), open.end(), 0);
    std::vector<bool> is_open(bends.size(), true);
    for (std::size_t left = most_tries * bends.size(); left > 0 && !open.empty(); --left) {
        const auto& [nodes, weights, most] = bends[open.front()];
        is_open[open.front()] = false;
        open.pop_front();
        const float middle = heights[nodes[1]];
        const float change =
            weights.x * (heights[nodes[0]] - middle) + weights.z * (heights[nodes[2]] - middle);
        if (std::abs(change) <= slack * most) continue;
        const glm::vec3 moves =
            weights * (std::copysign(most, change) - change) / glm::dot(weights, weights);
        for (int i = 0; i < 3; ++i) {
            heights[nodes[i]] += moves[i];
            for (const std::uint32_t other : at_node[nodes[i]])
                if (!is_open[other]) is_open[open.emplace_back(other)] = true;
        }
    }
}

}  // namespace malecon
