// The crossings that people are on or waiting at. Each person claims the lanes still ahead of them.
#pragma once

#include <unordered_map>

#include "walker.hpp"

namespace malecon {

class Crossings {
public:
    explicit Crossings(const Surroundings& around) : around_(around) {}

    bool has(LaneId lane) const { return is_a_crossing(kind_of(lane)); }
    /// True if they may set out over it now. Cars then stop for them.
    bool try_enter(Walker& walker, LaneId crossing, Tick now);
    /// The same for one who is on it already, and needs only that no car is about to be.
    bool try_stay(Walker& walker, Tick now);
    /// Lets go of the lanes that they have passed, and has them run if they should.
    void go_on(Walker& walker, Tick now);
    /// Claims the lanes that they have passed again. False if a car is in the way.
    bool try_turn_back(Walker& walker, LanePlace back, Tick now);
    void leave(Walker& walker, Tick now);

private:
    struct Use {
        std::vector<CrossedLane> lanes;
        int people = 0;
        Tick since = 0;  // it was claimed or, with no people, left
    };

    PathKind kind_of(LaneId lane) const {
        return around_.kinds[index_of(around_.paths.lane(lane).road)];
    }
    Use& use_of(LaneId crossing);
    /// Those of the road that one at `place` on a crossing has yet to pass. Valid until the next
    /// call.
    std::span<const CrossedLane> lanes_ahead(LanePlace place);
    /// Seconds, with no car coming, in which they would be over.
    float gap_for(const Walker& walker, LaneId crossing) const;
    /// For the cars.
    bool is_green_within(LaneId crossing, Tick ticks);
    bool try_claim(Walker& walker, LanePlace from, float gap, Tick now);

    const Surroundings& around_;
    std::unordered_map<RoadId, Use> uses_;
    std::vector<CrossedLane> ahead_;
};

}  // namespace malecon
