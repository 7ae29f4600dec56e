// Cars that turned at fixed odds would pile up wherever a map funnels many lanes into few. So we
// look for the flows nearest to those wished for in which as much leaves each lane as enters it
// (matrix balancing, by Osborne's iteration), and hold back whatever a lane could not carry.
#include "flows.hpp"

#include <utility>

#include "single_track.hpp"
#include "turns.hpp"

namespace malecon {
namespace {

constexpr int sweeps = 120;
constexpr float in_balance = 1e-3f;  // the share by which flows may be off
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
    std::vector<float> capacities;           // of the road lanes
    for (std::uint32_t i = 0; i < lanes.size() && !lanes[i].is_turn; ++i) {
        capacities.push_back(lanes[i].carries_traffic() ? capacity_of(network, lanes[i]) : 0);
        if (!lanes[i].carries_traffic()) continue;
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
    // A lane that is in balance is left alone until a neighbour upsets it.
    std::vector<std::uint8_t> is_upset(capacities.size(), 1);
    for (int sweep = 0; sweep < sweeps; ++sweep)
        for (auto next = is_upset.begin();
             (next = std::find(next, is_upset.end(), 1)) != is_upset.end();) {
            *next = 0;
            const auto id = static_cast<LaneId>(next - is_upset.begin());
            Lane& lane = lanes[index_of(id)];
            if (!lane.carries_traffic()) continue;
            float in = 0;
            float out = 0;
            for (const LaneId turn : network.entries(id)) in += flows[index_of(turn)];
            for (const float flow : exits_of(id)) out += flow;
            const float flow = lane.flow = std::min(std::sqrt(in * out), capacities[index_of(id)]);
            if (std::max(in, out) < flow * (1 + in_balance)) continue;
            for (const LaneId turn : network.entries(id)) {
                flows[index_of(turn)] *= flow / in;
                is_upset[index_of(network.entries(turn).front())] = 1;
            }
            for (std::size_t choice = 0; choice < lane.exit_count; ++choice) {
                flows[index_of(lane.exit(choice))] *= flow / out;
                is_upset[index_of(network.lane(lane.exit(choice)).first_exit)] = 1;
            }
            ++next;
        }

    for (std::uint32_t i = 0; i < capacities.size(); ++i) {
        const LaneId id{i};
        if (!network.lane(id).carries_traffic()) continue;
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
