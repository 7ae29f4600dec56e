// Every road gets a station each few metres. Neighbouring stations differ by a ramp's slope at
// most, and junctions are flat. Then, in this order and wherever the earlier steps allow: long
// bridges and tunnels leave the ground; roads that cross part; and roads that share ground agree.
#include "grades.hpp"

#include <algorithm>
#include <map>
#include <queue>

#include "stations.hpp"
#include "structures.hpp"

namespace malecon {
namespace {

using Node = Heights::Node;
using Way = Heights::Way;

constexpr float steepest = 0.09f;
constexpr float easy_slope = 0.06f;  // where nothing hurries it
constexpr float stacked = 3;         // metres between stations that lie one over the other

bool crosses(const Station& a, const Station& b) {
    const auto straddles = [](const Station& line, const Station& other) {
        return cross(line.onward, other.place - line.place) *
                   cross(line.onward, other.place + other.onward - line.place) <
               0;
    };
    return straddles(a, b) && straddles(b, a);
}

class Grader {
public:
    Grader(RoadPlan& plan, std::span<const Level> levels)
        : plan_(plan),
          levels_(levels),
          stations_(stations_of(plan)),
          node_count_(plan.junctions.size() + stations_.size()),
          heights_(std::vector<float>(node_count_)) {}

    std::size_t grade() {
        link_stations();
        leave_the_ground();
        find_overlaps();
        const std::size_t left_level = part_crossings();
        level_shared_ground();
        write_heights();
        return left_level;
    }

private:
    using Overlap = std::pair<const Station*, const Station*>;  // the higher layer first

    float half_width(const Station& station) const { return plan_.roads[station.road].width() / 2; }
    const Level& level(const Station& station) const { return levels_[station.road]; }

    /// Calls `visit(from, to)` for each two neighbours along a road.
    template <class Visit>
    void for_each_step(Visit visit) {
        for (std::size_t i = 1; i < stations_.size(); ++i)
            if (stations_[i - 1].road == stations_[i].road) visit(stations_[i - 1], stations_[i]);
    }

    void link_stations() {
        const std::vector<float> landings = landing_radii(plan_);
        for_each_step([&](Station& from, Station& to) {
            const Road& road = plan_.roads[from.road];
            const auto is_on_landing = [&](JunctionId end) {
                return glm::distance((from.place + to.place) / 2.0f,
                                     glm::vec2(plan_.junctions[index_of(end)].position)) <
                       landings[index_of(end)];
            };
            const bool is_flat = is_on_landing(road.from) || is_on_landing(road.to);
            if (is_flat) from.is_flat = to.is_flat = true;
            heights_.link(from.node, to.node, is_flat ? 0 : steepest * glm::length(from.onward));
        });
    }

    /// Each station goes as far from the ground as an easy ramp from its structure's nearer end
    /// takes it. A tunnel that is too short to get under a roof, or a bridge to rise notably,
    /// stays.
    void leave_the_ground() {
        constexpr float tunnel_depth = 7;  // metres
        constexpr float least_rise = 1.5f;
        constexpr int highest_layer = 2;
        const std::vector<float> rises = easy_rises();
        for (const Station& station : stations_) {
            const int layer = std::min(level(station).layer, highest_layer);
            const float rise = rises[station.node];
            if (!level(station).is_structure || rise < (layer < 0 ? parting : least_rise)) continue;
            if (layer < 0)
                heights_.move(station.node, Way::down, -std::min(rise, tunnel_depth));
            else
                heights_.move(station.node, Way::up,
                              std::min(rise, parting * static_cast<float>(layer)));
        }
    }

    std::vector<float> easy_rises() {
        std::vector<std::vector<std::pair<Node, float>>> steps(node_count_);
        std::vector<float> rises(node_count_, std::numeric_limits<float>::max());
        std::vector<std::array<bool, 3>> has_kind(node_count_);  // tunnel, ground, bridge
        for_each_step([&](const Station& from, const Station& to) {
            const int kind = level(from).is_structure ? (level(from).layer < 0 ? 0 : 2) : 1;
            has_kind[from.node][kind] = has_kind[to.node][kind] = true;
            if (kind == 1) return;
            const float rise =
                from.is_flat && to.is_flat ? 0 : easy_slope * glm::length(from.onward);
            steps[from.node].emplace_back(to.node, rise);
            steps[to.node].emplace_back(from.node, rise);
        });

        using Entry = std::pair<float, Node>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
        for (Node node = 0; node < node_count_; ++node)
            if (std::ranges::count(has_kind[node], true) > 1) open.emplace(0, node);
        while (!open.empty()) {
            const auto [rise, node] = open.top();
            open.pop();
            if (rise >= rises[node]) continue;
            rises[node] = rise;
            for (const auto& [next, more] : steps[node]) open.emplace(rise + more, next);
        }
        return rises;
    }

    void find_overlaps() {
        for_each_close_pair(plan_, stations_, 2 * verge, [&](const Station& a, const Station& b) {
            if (std::pair(level(a).layer, a.road) > std::pair(level(b).layer, b.road))
                overlaps_.emplace_back(&a, &b);
        });
    }

    static float gap_of(const Overlap& overlap) {
        return glm::distance(overlap.first->place, overlap.second->place);
    }

    /// Where one road is right over another, they part; and then wherever else the two overlap.
    std::size_t part_crossings() {
        const auto part = [&](const Station& upper, const Station& lower) {
            return heights_.try_part(upper.node, lower.node, parting,
                                     level(lower).layer < 0 ? Way::down : Way::up);
        };
        std::map<std::pair<std::uint32_t, std::uint32_t>, bool> are_parted;
        for (const auto& [upper, lower] : overlaps_) {
            if (level(*upper).layer == level(*lower).layer) continue;
            if (gap_of({upper, lower}) < stacked && part(*upper, *lower))
                are_parted[{upper->road, lower->road}] = true;
            else if (crosses(*upper, *lower))
                are_parted.emplace(std::pair(upper->road, lower->road), false);
        }
        for (const auto& [upper, lower] : overlaps_)
            if (const auto roads = are_parted.find({upper->road, lower->road});
                roads != are_parted.end() && roads->second)
                part(*upper, *lower);
        return std::ranges::count_if(are_parted, [](const auto& roads) { return !roads.second; });
    }

    /// Of two roads side by side that overlap, the one nearer the ground follows the other.
    void level_shared_ground() {
        constexpr float step = 0.25f;  // metres, which a car can take
        constexpr int passes = 3;
        std::erase_if(overlaps_, [&](const Overlap& overlap) {
            const auto& [a, b] = overlap;
            return gap_of(overlap) > half_width(*a) + half_width(*b) - verge ||
                   std::abs(glm::dot(b->place - a->place, a->onward)) >=
                       glm::dot(a->onward, a->onward) / 2;
        });
        for (int pass = 0; pass < passes; ++pass)
            for (const auto& [a, b] : overlaps_) {
                const auto [low, high] = std::ranges::minmax(
                    {a->node, b->node}, {}, [&](Node node) { return heights_[node]; });
                const float apart = heights_[high] - heights_[low];
                if (apart > step && apart < tunnel_height)
                    heights_.try_part(low, high, -step,
                                      heights_[high] > -heights_[low] ? Way::up : Way::down);
            }
    }

    /// Eases the ramps' ends, and leaves roads that stayed on the ground as they were.
    void write_heights() {
        constexpr float unnoticed = 0.02f;  // metres
        const auto settled = [](float z) { return std::abs(z) < unnoticed ? 0 : z; };
        std::vector<float> z(stations_.size());
        for (std::size_t i = 0; i < z.size(); ++i) z[i] = heights_[stations_[i].node];
        const auto is_inner = [&](std::size_t i) {
            return stations_[i].node >= plan_.junctions.size();
        };
        for (int pass = 0; pass < 3; ++pass) {
            const std::vector<float> rough = z;
            for (std::size_t i = 0; i < z.size(); ++i) {
                if (!is_inner(i) || stations_[i].is_flat) continue;
                const float before = glm::length(stations_[i - 1].onward);
                const float both = before + glm::length(stations_[i].onward);
                if (both > 0)
                    z[i] = (rough[i] + glm::mix(rough[i - 1], rough[i + 1], before / both)) / 2;
            }
        }
        std::ranges::transform(z, z.begin(), settled);

        for (Road& road : plan_.roads) road.centre.clear();
        for (std::size_t i = 0; i < z.size(); ++i)
            if (stations_[i].is_corner || z[i - 1] != 0 || z[i] != 0 || z[i + 1] != 0)
                plan_.roads[stations_[i].road].centre.emplace_back(stations_[i].place, z[i]);
        for (Node node = 0; node < plan_.junctions.size(); ++node)
            plan_.junctions[node].position.z = settled(heights_[node]);
    }

    RoadPlan& plan_;
    std::span<const Level> levels_;
    std::vector<Station> stations_;
    std::size_t node_count_;
    Heights heights_;
    std::vector<Overlap> overlaps_;
};

}  // namespace

std::size_t set_grades(RoadPlan& plan, std::span<const Level> levels) {
    for (std::size_t i = 0; i < levels.size(); ++i)
        if (levels[i].is_structure)
            plan.roads[i].structure = levels[i].layer < 0 ? Structure::tunnel : Structure::bridge;
    if (std::ranges::all_of(levels, [](const Level& level) { return level.layer == 0; })) return 0;
    return Grader(plan, levels).grade();
}

}  // namespace malecon
