// A lane's file has the cars that drive along it. Whatever else needs some of the lane has a hold
// on that stretch: a body that lies across it, a person who is about to drive onto it, or a car
// that pulls out into it. Drivers stop short of a hold, and claim no way through one.
#pragma once

#include <map>
#include <memory_resource>
#include <ranges>

#include "conflicts.hpp"

namespace malecon {

/// A cosine, above which a body heads the way of a lane.
constexpr float same_way = 0.7f;

struct Hold {
    enum class Kind : std::uint8_t {
        body,      // it is there
        coming,    // it is on its way along the lane, and `stretch` may lie before the lane's start
        reserved,  // it is about to be there; a car that is already there drives on
    };

    LaneId lane{};
    Kind kind = Kind::body;
    Stretch stretch{};
    Stretch across{};             // metres left of the lane's middle
    float alignment = 1;          // the cosine between its heading and the lane's
    float speed = 0;              // along the lane
    float until = 0;              // metres along the lane, up to which it has claimed the way
    bool has_room_ahead = false;  // so that, if it stands, it is not just queueing
    bool is_parked = false;
    CarId owner{};

    bool stands() const { return kind == Kind::body && std::abs(speed) < 1; }
};

class Holds {
public:
    bool empty() const { return by_lane_.empty(); }
    auto on(LaneId lane) const {
        const auto [first, last] = by_lane_.equal_range(lane);
        return std::ranges::subrange(first, last) | std::views::values;
    }

    /// Replaces all that `owner` holds.
    void set(CarId owner, std::span<const Hold> holds) {
        if (empty() && holds.empty()) return;
        const auto [first, last] = by_owner_.equal_range(owner);
        for (auto entry = first; entry != last; ++entry) by_lane_.erase(entry->second);
        by_owner_.erase(first, last);
        for (Hold hold : holds) {
            hold.owner = owner;
            by_owner_.emplace(owner, by_lane_.emplace(hold.lane, hold));
        }
    }

private:
    using ByLane = std::pmr::multimap<LaneId, Hold>;

    std::pmr::unsynchronized_pool_resource pool_;
    ByLane by_lane_{&pool_};
    std::pmr::multimap<CarId, ByLane::iterator> by_owner_{&pool_};
};

}  // namespace malecon
