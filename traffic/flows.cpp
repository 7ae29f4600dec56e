// Cars that turned at fixed odds would pile up wherever a map funnels many lanes into few. So we
// look for the flows nearest to those wished for in which as much leaves each lane as enters it
// (matrix balancing, by Osborne's iteration), and hold back whatever a lane could not carry.
#include "flows.hpp"

#include "single_track.hpp"
#include "turns.hpp"

namespace malecon {
namespace {

constexpr int sweeps = 120;
constexpr float last_draw = 0xffff;

/// In the units of `appeal_of`.
float capacity_of(const RoadNetwork& network, const Lane& lane) {
    constexpr float open_road = 2.4f;
    constexpr float room_for_a_queue = 45;  // metres
    const Lane& turn = network.lane(lane.first_exit);
    float share = turn.rank >= Rank::major_across && !turn.must_stop ? 1 : 0.45f;
    if (turn.signal.exists())
        share =
            1.7f * static_cast<float>(turn.signal.green) / static_cast<float>(turn.signal.cycle);
    if (network.road(lane.road).is_single_track) share = std::min(share, single_track_share / 2);
    return open_road * share * std::min(0.4f + 0.6f * lane.metres() / room_for_a_queue, 1.0f);
}

}  // namespace

void balance_flows(const RoadNetwork& network, std::span<Lane> lanes) {
    std::vector<float> flows(lanes.size());  // of the turns
    std::vector<std::pair<LaneId, float>> capacities;
    for (std::uint32_t i = 0; i < lanes.size() && !lanes[i].is_turn; ++i) {
        if (!lanes[i].carries_traffic()) continue;
        capacities.emplace_back(LaneId{i}, capacity_of(network, lanes[i]));
        float taken = -1;
        for (std::size_t choice = 0; choice < lanes[i].exit_count; ++choice) {
            const std::size_t turn = index_of(lanes[i].exit(choice));
            flows[turn] = appeal_of(network.road(lanes[i].road).road_class) *
                          std::max(static_cast<float>(lanes[turn].last_draw) - taken, 1.0f) /
                          last_draw;
            taken = lanes[turn].last_draw;
        }
    }

    const auto exits_of = [&](LaneId id) {
        return std::span(flows).subspan(index_of(network.lane(id).first_exit),
                                        network.lane(id).exit_count);
    };
    for (int sweep = 0; sweep < sweeps; ++sweep)
        for (const auto& [id, capacity] : capacities) {
            float in = 0;
            float out = 0;
            for (const LaneId turn : network.entries(id)) in += flows[index_of(turn)];
            for (const float flow : exits_of(id)) out += flow;
            const float flow = lanes[index_of(id)].flow = std::min(std::sqrt(in * out), capacity);
            for (const LaneId turn : network.entries(id)) flows[index_of(turn)] *= flow / in;
            for (float& exit : exits_of(id)) exit *= flow / out;
        }

    for (const auto& [id, capacity] : capacities) {
        float total = 0;
        for (const float flow : exits_of(id)) total += flow;
        float so_far = 0;
        for (std::size_t choice = 0; choice < network.lane(id).exit_count; ++choice) {
            Lane& turn = lanes[index_of(network.lane(id).exit(choice))];
            so_far += turn.flow = exits_of(id)[choice];
            turn.last_draw = static_cast<std::uint16_t>(so_far / total * last_draw);
        }
    }
}

}  // namespace malecon
