// The ground that vehicles sweep as they follow a lane.
#pragma once

#include <glm/common.hpp>
#include <malecon/traffic/fleet.hpp>

#include <memory_resource>

namespace malecon {

/// A vehicle is held to its path at two points, this share of its length before and behind its
/// middle. So it cuts corners a little, as a real one does.
constexpr float axle_share = 0.4f;

/// A row of discs, a metre apart at most, that covers every body on the lane.
struct Corridor {
    struct Disc {
        glm::vec3 centre;
        float radius;
        float station;  // metres along the lane; a turn's may lie beyond its ends
    };
    static constexpr std::size_t discs_per_stretch = 6;

    std::pmr::vector<Disc> discs;
    std::pmr::vector<Reach> stretches;  // each holds `discs_per_stretch`, in order
    Reach bounds{};
};

enum class Sweeper : std::uint8_t {
    any,  // vehicle that the lane admits, with room to spare
    car,  // that is not large, with little
};

Corridor corridor_of(const RoadNetwork& network, LaneId id, Sweeper sweeper,
                     std::pmr::memory_resource* memory);
/// Holds that corridor, and is cheap.
Reach rough_bounds_of(const RoadNetwork& network, LaneId lane);
/// Holds those of a road lane and of all its turns.
Reach rough_bounds_with_turns(const RoadNetwork& network, LaneId id);

inline void add(Reach& box, const Reach& other) {
    box = {glm::min(box.min, other.min), glm::max(box.max, other.max)};
}

inline bool overlap(const Reach& a, const Reach& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

}  // namespace malecon
