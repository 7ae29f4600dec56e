// Who goes first at each junction. OpenDRIVE says which lights change together, but not when.
#include <set>

#include "city/roads/ways_out.hpp"
#include "xodr_plan.hpp"

namespace malecon::xodr {
namespace {

constexpr float in_line = 0.8f;  // a cosine

struct Turn {
    Connection* connection;
    malecon::Road* road;  // that it leaves
    glm::vec2 in;
    glm::vec2 out;
    const Order* light = nullptr;
    Sign sign = Sign::none;
    bool is_outranked = false;
    std::size_t phase = 0;

    bool goes_straight() const { return glm::dot(in, out) > in_line; }
};

/// In which its traffic goes, at the end by which it leaves or else at the other.
glm::vec2 direction_on(const RoadPlan& plan, const RoadLane& lane, bool is_leaving) {
    Polyline line = plan.roads[index_of(lane.road)].centre;
    if (lane.is_backward == is_leaving) std::ranges::reverse(line);
    return final_direction(line, 2) * (is_leaving ? 1.0f : -1.0f);
}

/// A controller is a phase. Lights that have none share one with those along the same road.
void set_lights(std::span<Turn> turns, const Signals& signals, Warnings& warnings) {
    constexpr Tick intergreen = Signal::amber + to_ticks(1.5f);
    constexpr Tick usual_cycle = to_ticks(50);
    constexpr Tick shortest_green = to_ticks(8);
    constexpr std::size_t most_phases = 16;
    constexpr std::size_t uncontrolled = std::numeric_limits<std::uint32_t>::max();
    std::set<std::size_t> phases;
    for (Turn& turn : turns) {
        if (turn.light == nullptr) continue;
        const auto first_in_line = std::ranges::find_if(turns, [&](const Turn& other) {
            return std::abs(glm::dot(other.in, turn.in)) > in_line;
        });
        turn.phase = signals.phase_of(turn.light->signal)
                         .value_or(uncontrolled + (first_in_line - turns.begin()));
        phases.insert(turn.phase);
    }
    if (phases.empty()) return;
    warnings.count("Junctions with lights, which the file does not time, given even greens");
    // A lone phase takes turns with whoever has no light.
    const auto count = static_cast<Tick>(std::clamp<std::size_t>(phases.size(), 2, most_phases));
    const Tick share = std::max(usual_cycle / count, shortest_green + intergreen);
    for (Turn& turn : turns) {
        if (turn.light == nullptr) continue;
        const auto place =
            static_cast<Tick>(std::distance(phases.begin(), phases.find(turn.phase))) % count;
        turn.connection->signal = {static_cast<std::uint16_t>(count * share),
                                   static_cast<std::uint16_t>((count - place) * share),
                                   static_cast<std::uint16_t>(share - intergreen)};
    }
}

/// Without lights or signs, the greatest road that goes straight on has priority.
void set_ranks(std::span<Turn> turns, DrivingSide side) {
    const Turn& first = *std::ranges::max_element(turns, {}, [](const Turn& turn) {
        return std::tuple(turn.sign == Sign::none && !turn.is_outranked, turn.goes_straight(),
                          turn.road->lane_count(), turn.road->speed_limit);
    });
    for (Turn& turn : turns) {
        const bool is_major =
            turn.light != nullptr || (turn.sign == Sign::none && !turn.is_outranked &&
                                      std::abs(glm::dot(turn.in, first.in)) > in_line);
        const bool goes_across =
            !turn.goes_straight() && (cross(turn.in, turn.out) > 0) == (side == DrivingSide::right);
        const bool is_opposed = std::ranges::any_of(turns, [&](const Turn& other) {
            return glm::dot(turn.in, other.in) < -in_line &&
                   (turn.light == nullptr || turn.phase == other.phase);
        });
        turn.connection->rank = static_cast<Rank>(index_of(is_major ? Rank::major : Rank::minor) -
                                                  (goes_across && is_opposed ? 1 : 0));
        Sign& shown =
            turn.connection->from.is_backward ? turn.road->sign_at_start : turn.road->sign_at_end;
        if (turn.light == nullptr) shown = std::max(shown, turn.sign);
    }
}

}  // namespace

void settle_turns(RoadPlan& plan, std::span<const TurnRules> rules, const Signals& signals,
                  Warnings& warnings) {
    std::vector<std::vector<Turn>> by_junction(plan.junctions.size());
    std::set<std::pair<JunctionId, std::string_view>> lights;
    for (std::size_t i = 0; i < rules.size(); ++i) {
        Connection& connection = plan.connections[i];
        malecon::Road& road = plan.roads[index_of(connection.from.road)];
        const JunctionId junction = connection.from.is_backward ? road.from : road.to;
        Turn turn{&connection, &road, direction_on(plan, connection.from, true),
                  direction_on(plan, connection.to, false)};
        turn.is_outranked = rules[i].is_outranked;
        for (const Order* order : rules[i].orders) {
            if (order->kind != Order::Kind::light) {
                turn.sign = std::max(
                    turn.sign, order->kind == Order::Kind::stop ? Sign::stop : Sign::give_way);
                continue;
            }
            if (turn.light == nullptr) turn.light = order;
            if (lights.emplace(junction, order->signal).second)
                plan.signals.emplace_back(plan.junctions[index_of(junction)].position);
        }
        by_junction[index_of(junction)].push_back(turn);
    }
    for (std::vector<Turn>& turns : by_junction) {
        if (turns.empty()) continue;
        set_lights(turns, signals, warnings);
        set_ranks(turns, plan.side);
    }
}

}  // namespace malecon::xodr
