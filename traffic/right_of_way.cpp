#include "right_of_way.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <numeric>
#include <optional>
#include <set>
#include <tuple>

#include "turns.hpp"

namespace malecon {
namespace {

constexpr float longest_link = 16;  // metres of lane between two junctions under one controller
constexpr float same_axis = 0.85f;  // the cosine between approaches that may share a phase
constexpr Tick intergreen = Signal::amber + to_ticks(1.5f);  // between two greens
constexpr Tick shortest_green = to_ticks(6);
constexpr Tick walking = to_ticks(10);  // the red of a light that keeps no two roads apart
/// Neighbouring lights keep one cycle and nearly one phase, so that a main road is green along its
/// length.
constexpr Tick usual_cycle = to_ticks(50);
constexpr float wave_speed = 90;  // metres a second

/// One carriageway where it reaches a junction.
struct Approach {
    std::size_t group;  // of junctions that act as one
    LaneId kerbside;
    glm::vec2 direction;
    int standing;  // the highest have priority
};

struct Timing {
    std::vector<Tick> greens;  // by phase
    Tick cycle;
    Tick start;  // of the first
};

class Groups {
public:
    explicit Groups(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), std::size_t{0});
    }
    std::size_t of(JunctionId junction) const {
        std::size_t root = index_of(junction);
        while (parents_[root] != root) root = parents_[root];
        return root;
    }
    void join(const Road& link) {
        parents_[std::max(of(link.from), of(link.to))] = std::min(of(link.from), of(link.to));
    }

private:
    std::vector<std::size_t> parents_;
};

class Arbiter {
public:
    Arbiter(const RoadNetwork& network, std::span<Lane> lanes)
        : network_(network), lanes_(lanes), groups_(network.plan().junctions.size()) {}

    /// Returns the number of signals that got lights.
    std::size_t settle() {
        const std::vector<Road>& roads = network_.plan().roads;
        const auto lane_metres = [&](std::uint32_t road) {
            return network_.span(RoadId{road}).end - network_.span(RoadId{road}).start;
        };
        for (std::uint32_t i = 0; i < roads.size(); ++i)
            if (lane_metres(i) == 0) groups_.join(roads[i]);

        const std::vector<std::optional<JunctionId>> sites = sites_of_signals(network_.plan());
        std::vector<bool> signalled(network_.plan().junctions.size());
        for (const std::optional<JunctionId> site : sites)
            if (site) signalled[groups_.of(*site)] = true;
        for (std::uint32_t i = 0; i < roads.size(); ++i)
            if (lane_metres(i) < longest_link && signalled[groups_.of(roads[i].from)] &&
                signalled[groups_.of(roads[i].to)])
                groups_.join(roads[i]);

        std::vector<bool> has_lights(signalled.size());
        std::vector<Approach> approaches = find_approaches();
        for (auto first = approaches.begin(); first != approaches.end();) {
            const auto last = std::find_if(first, approaches.end(), [&](const Approach& other) {
                return other.group != first->group;
            });
            has_lights[first->group] = signalled[first->group] && set_lights({first, last});
            if (!has_lights[first->group]) set_ranks({first, last});
            first = last;
        }
        return std::ranges::count_if(sites, [&](const std::optional<JunctionId>& site) {
            return site && has_lights[groups_.of(*site)];
        });
    }

private:
    const Road& road_of(const Approach& approach) const {
        return network_.road(network_.lane(approach.kerbside).road);
    }
    Sign sign_on(const Approach& approach) const {
        const Road& road = road_of(approach);
        return network_.lane(approach.kerbside).is_backward ? road.sign_at_start : road.sign_at_end;
    }
    /// Whether it comes from another junction of the same group.
    bool is_link(const Approach& approach) const {
        const Road& road = road_of(approach);
        return groups_.of(road.from) == groups_.of(road.to) &&
               to_metres(network_.lane(approach.kerbside).length) < longest_link;
    }

    template <class Visit>
    void for_each_turn(const Approach& approach, Visit visit) {
        for (Lane& lane :
             lanes_.subspan(index_of(approach.kerbside), network_.lane(approach.kerbside).abreast))
            for (std::size_t choice = 0; choice < lane.exit_count; ++choice)
                visit(lanes_[index_of(lane.exit(choice))]);
    }

    /// By group, and within each from the highest standing down.
    std::vector<Approach> find_approaches() {
        std::vector<Approach> approaches;
        for (std::uint32_t i = 0; i < lanes_.size() && !lanes_[i].is_turn; i += lanes_[i].abreast) {
            Approach approach{groups_.of(lanes_[i].junction), LaneId{i},
                              network_.points(LaneId{i}).back().pose.forward(), 0};
            bool is_used = false;
            bool goes_on = false;
            for_each_turn(approach, [&](const Lane& turn) {
                is_used = true;
                goes_on = goes_on || turn.side == Side::neither;
            });
            // A roundabout comes first, then roads with no sign, main roads, and roads that go on.
            const Road& road = road_of(approach);
            approach.standing = (road.is_roundabout ? 100 : 0) +
                                (sign_on(approach) == Sign::none ? 20 : 0) -
                                2 * static_cast<int>(road.road_class) + (goes_on ? 1 : 0);
            if (is_used) approaches.push_back(approach);
        }
        std::ranges::sort(approaches, {}, [](const Approach& approach) {
            return std::tuple(approach.group, -approach.standing, approach.kerbside);
        });
        return approaches;
    }

    void rank(const Approach& approach, Rank straight_on, bool is_opposed) {
        const Side across = network_.plan().side == DrivingSide::right ? Side::left : Side::right;
        for_each_turn(approach, [&](Lane& turn) {
            turn.rank = static_cast<Rank>(index_of(straight_on) -
                                          (is_opposed && turn.side == across ? 1 : 0));
        });
    }

    static bool is_opposed(const Approach& approach, std::span<const Approach> all) {
        return std::ranges::any_of(all, [&](const Approach& other) {
            return glm::dot(approach.direction, other.direction) < -0.5f;
        });
    }

    void set_ranks(std::span<const Approach> approaches) {
        const Approach& first = approaches.front();
        // The rest of the first road is as good as it, even where it could not go on.
        const auto is_major = [&](const Approach& approach) {
            return approach.standing == first.standing ||
                   (approach.standing == first.standing - 1 &&
                    glm::dot(approach.direction, first.direction) < -same_axis);
        };
        const bool is_crossed = std::ranges::any_of(approaches, [&](const Approach& other) {
            return is_major(other) && std::abs(glm::dot(other.direction, first.direction)) < 0.5f;
        });
        for (const Approach& approach : approaches) {
            if (network_.junction(network_.lane(approach.kerbside).junction).is_mini_roundabout)
                rank(approach, Rank::minor, false);
            else
                rank(approach, is_major(approach) && !is_crossed ? Rank::major : Rank::minor,
                     is_opposed(approach, approaches));
            for_each_turn(approach,
                          [&](Lane& turn) { turn.must_stop = sign_on(approach) == Sign::stop; });
        }
    }

    /// False where no approach can have any. A service road beside a street has none.
    bool set_lights(std::span<const Approach> approaches) {
        std::vector<std::vector<Approach>> phases;
        const auto is_service = [&](const Approach& approach) {
            return road_of(approach).road_class == RoadClass::service;
        };
        const bool has_street = !std::ranges::all_of(approaches, is_service);
        for (const Approach& approach : approaches) {
            if (is_link(approach) || (has_street && is_service(approach))) continue;
            const auto phase =
                std::ranges::find_if(phases, [&](const std::vector<Approach>& members) {
                    return members.size() == 1 &&
                           glm::dot(members[0].direction, approach.direction) < -same_axis;
                });
            (phase == phases.end() ? phases.emplace_back() : *phase).push_back(approach);
        }
        if (phases.empty()) return false;

        for (const Approach& approach : approaches)
            rank(approach, is_link(approach) ? Rank::major : Rank::minor, false);
        auto [greens, cycle, start] = timing_of(approaches, phases);
        for (std::size_t i = 0; i < phases.size(); ++i) {
            const Signal signal{static_cast<std::uint16_t>(cycle),
                                static_cast<std::uint16_t>(cycle - start % cycle),
                                static_cast<std::uint16_t>(greens[i])};
            for (const Approach& approach : phases[i]) {
                rank(approach, Rank::major, phases[i].size() > 1);
                for_each_turn(approach, [&](Lane& turn) { turn.signal = signal; });
            }
            start += greens[i] + intergreen;
        }
        return true;
    }

    /// As the plan has it; or else each phase gets a few seconds, and a share of the rest that
    /// suits its traffic.
    Timing timing_of(std::span<const Approach> approaches,
                     std::span<const std::vector<Approach>> phases) const {
        const auto count = static_cast<Tick>(phases.size());
        const Tick lost = count * intergreen + (count == 1 ? walking : 0);
        for (const Approach& approach : approaches) {
            const Junction& junction = network_.junction(network_.lane(approach.kerbside).junction);
            if (junction.greens.empty()) continue;
            Timing given{{}, lost, to_ticks(junction.first_green)};
            for (std::size_t i = 0; i < count; ++i)
                given.cycle += given.greens.emplace_back(
                    to_ticks(junction.greens[std::min(i, junction.greens.size() - 1)]));
            if (given.cycle <= std::numeric_limits<std::uint16_t>::max()) return given;
        }

        const auto demand_of = [&](const std::vector<Approach>& phase) {
            return appeal_of(road_of(phase[0]).road_class) *
                   std::sqrt(static_cast<float>(network_.lane(phase[0].kerbside).abreast));
        };
        float demand = 0;
        for (const std::vector<Approach>& phase : phases) demand += demand_of(phase);
        const Tick fixed = count * shortest_green + lost;
        const glm::vec3 place = network_.points(approaches.front().kerbside).back().pose.position;
        Timing timing{
            {}, std::max(usual_cycle, fixed), to_ticks(std::abs(place.x + place.y) / wave_speed)};
        for (const std::vector<Approach>& phase : phases)
            timing.greens.push_back(shortest_green + to_ticks(to_seconds(timing.cycle - fixed) *
                                                              demand_of(phase) / demand));
        return timing;
    }

    const RoadNetwork& network_;
    std::span<Lane> lanes_;
    Groups groups_;
};

/// Of a plan that spells out its turns and their lights, whose signals stand on its junctions.
std::size_t signals_with_lights(const RoadNetwork& network) {
    std::set<std::pair<float, float>> lit;
    for (const Lane& lane : network.lanes())
        if (const glm::vec3 place = network.junction(lane.junction).position; lane.signal.exists())
            lit.emplace(place.x, place.y);
    return std::max<std::size_t>(
        lit.size(), std::ranges::count_if(network.plan().signals, [&](glm::vec2 signal) {
            return lit.contains({signal.x, signal.y});
        }));
}

}  // namespace

std::size_t settle_right_of_way(const RoadNetwork& network, std::span<Lane> lanes) {
    if (network.plan().spells_out_turns()) return signals_with_lights(network);
    return Arbiter(network, lanes).settle();
}

}  // namespace malecon
