// The crossings that people are on or waiting at. All who are on one share a claim on it.
#pragma once

#include <malecon/traffic/people.hpp>

#include <unordered_map>

namespace malecon {

class Crossings {
public:
    explicit Crossings(const Surroundings& around) : around_(around) {}

    bool has(RoadId path) const { return around_.kinds[index_of(path)] != PathKind::pavement; }
    /// True if someone may set out over it now. Cars then stop for them until they `leave`.
    bool try_enter(RoadId path, Tick now);
    /// The same for one who is on it already, and needs only that no car is about to be.
    bool try_stay(RoadId path, Tick now);
    void leave(RoadId path, Tick now);

private:
    struct Use {
        std::vector<CrossedLane> lanes;
        int people = 0;
        Tick since = 0;  // it was claimed or, with no people, left
    };

    Use& use_of(RoadId path);
    bool try_join(RoadId path, Use& use, float gap, Tick now);

    const Surroundings& around_;
    std::unordered_map<RoadId, Use> uses_;
};

}  // namespace malecon
