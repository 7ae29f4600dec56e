// The turns of a driver who can change lanes. They are drawn for the whole carriageway, so a car
// takes the same streets whichever lane it is in, and whether or not it sleeps.
#pragma once

#include <malecon/traffic/fleet.hpp>

namespace malecon {

/// Metres a second that a driver would like to do. A cyclist's eagerness is a speed itself.
inline float pace_on(const Lane& lane, Look look, float eagerness) {
    return look.is_cyclist() ? std::min(lane.speed_limit, eagerness) : lane.speed_limit * eagerness;
}

struct Navigator {
    const RoadNetwork* network;
    std::uint64_t seed;
    CarId car;
    Look look;
    const std::vector<bool>* cycling_lanes;  // by lane

    struct Choice {
        LaneId turn;    // from the lane that the car is in
        LaneId wanted;  // from the nearest lane that leads where it wants to go
    };

    /// At the end of a road lane. Advances `route`.
    Choice choose(LaneId lane, Route& route) const;
    /// Any way on from `lane`, for a car that has given up its own. It breaks a ban only if all do.
    LaneId any_turn(LaneId lane, std::uint64_t bits, Trail trail) const;
    bool fits(LaneId lane) const {
        if (look.is_cyclist()) return (*cycling_lanes)[index_of(lane)];
        const Lane& some = network->lane(lane);
        if (some.is_for_buses && !look.vehicle().is_bus) return false;
        return look.vehicle().is_large() ? some.admits_large : some.carries_traffic();
    }

private:
    /// A turn from `lane` to the same carriageway as `like`.
    std::optional<LaneId> turn_like(LaneId lane, LaneId like, std::uint64_t bits) const;
};

}  // namespace malecon
