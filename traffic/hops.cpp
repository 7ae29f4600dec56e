#include "hops.hpp"

#include <malecon/traffic/memory.hpp>

#include <algorithm>

namespace malecon {

Hops::Hops(const RoadNetwork& network)
    : first_turn_(std::ranges::count(network.lanes(), false, &Lane::is_turn)) {
    constexpr Distance endless = ~0U;  // 1,000 km, which no sleep lasts
    reserve_large(hops_,
                  network.lanes().size() - first_turn_ + 2);  // so that a look ahead stays within
    for (const Lane& turn : network.lanes().subspan(first_turn_)) {
        const Lane& next = network.lane(turn.first_exit);
        hops_.push_back({turn.begins_trail ? endless : turn.length + next.length, next.first_exit,
                         turn.last_draw});
    }
    for (const Lane& lane : network.lanes().first(first_turn_))
        if (lane.carries_traffic())
            hops_[index_of(lane.exit(lane.exit_count - 1)) - first_turn_].last_draw = ~0U;
}

void Hops::walk(std::span<Walker> walkers, std::uint64_t seed) const {
    const auto fetch = [&](LaneId turn) {
        __builtin_prefetch(hop_of(turn));
        __builtin_prefetch(&hop_of(turn)[2].last_draw);
    };
    for (const Walker& walker : walkers) fetch(walker.turn);
    for (std::size_t going = walkers.size(); going > 0;)
        for (std::size_t i = going; i-- > 0;) {
            Walker& walker = walkers[i];
            const auto draw = static_cast<std::uint16_t>(walker.route.draw(seed, walker.car));
            // Most junctions have three ways on, and a branch that chance decides is slow.
            const Hop* hop = hop_of(walker.turn);
            hop += draw > hop->last_draw ? 1 : 0;
            hop += draw > hop->last_draw ? 1 : 0;
            while (draw > hop->last_draw) ++hop;

            if (walker.distance < hop->length) {
                walker.turn = static_cast<LaneId>(hop - hops_.data() + first_turn_);
                std::swap(walker, walkers[--going]);
                continue;
            }
            walker.distance -= hop->length;
            walker.turn = hop->onward;
            fetch(walker.turn);
        }
}

}  // namespace malecon
