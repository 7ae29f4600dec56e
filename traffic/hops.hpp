// The road network boiled down to what a long sleep needs: a hop is a turn and the lane after it.
//
// A million sleepers pass some 2,000 junctions in each tick, and each must be worked out some day.
// Nearly all of that time would go in waiting for memory, so many cars take their hops in step.
#pragma once

#include <malecon/traffic/road_network.hpp>
#include <malecon/traffic/route.hpp>

namespace malecon {

class Hops {
public:
    /// A car at the end of a road lane, with no itinerary and no trail.
    struct Walker {
        CarId car;
        Route route;
        LaneId turn;             // the first of its choices; at the end of the walk, the one taken
        std::uint64_t distance;  // still to go; at the end, past the start of that turn
    };

    explicit Hops(const RoadNetwork& network);

    /// Takes each walker through all the hops that it has the distance for, choosing as
    /// RoadNetwork::choose_exit does. One stops short at a turn that begins a trail. Changes their
    /// order.
    void walk(std::span<Walker> walkers, std::uint64_t seed) const;

private:
    struct Hop {
        Distance length;
        LaneId onward;  // the first choice at its end
        std::uint32_t last_draw;
    };

    const Hop* hop_of(LaneId turn) const { return &hops_[index_of(turn) - first_turn_]; }

    std::size_t first_turn_;
    std::vector<Hop> hops_;
};

}  // namespace malecon
