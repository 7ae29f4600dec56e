// A ban on a run of roads needs memory: a car may go from B to C unless it came from A. The banned
// runs form a tree, and all that a car remembers is how far along a branch it has come.
#pragma once

#include <malecon/traffic/road_plan.hpp>

#include <map>

namespace malecon {

/// The start of one or more banned runs.
enum class Trail : std::uint32_t {};
constexpr Trail no_trail{};

class Trails {
public:
    void ban(std::span<const RoadId> roads);

    /// `trail` with one more road; none if no banned run begins so.
    Trail step(Trail trail, RoadId road) const;
    /// Whether it is the whole of a banned run.
    bool is_banned(Trail trail) const { return is_banned_[index_of(trail)]; }
    /// Of a car that goes from one road to the next, whatever came before.
    Trail begun_by(RoadId from, RoadId to) const;

private:
    std::map<std::pair<Trail, RoadId>, Trail> steps_;
    std::vector<bool> is_banned_{false};
};

}  // namespace malecon
