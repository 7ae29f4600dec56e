// Brings the fleet to the size asked for, adding and removing cars only where nobody is looking.
#pragma once

#include "sight/sight.hpp"
#include "sightings.hpp"

namespace malecon {

class Population {
public:
    Population(const RoadNetwork& network, Fleet& fleet, const Sight& sight, Sightings& sightings,
               std::uint64_t seed);

    struct Changes {
        std::vector<CarId> added;  // and left asleep
        std::vector<CarId> removed;
    };

    /// Takes off the road a hidden car for which there is no room, to come back elsewhere.
    void rehome(CarId car);
    /// Does what it can this tick toward a fleet of the cars numbered below `size`.
    const Changes& adjust(std::uint32_t size);

private:
    Random chance_for(CarId car) const;
    void fetch_lanes_of(std::span<const CarId> cars) const;
    bool try_add(CarId car);
    bool try_remove(CarId car);

    const RoadNetwork& network_;
    Fleet& fleet_;
    const Sight& sight_;
    Sightings& sightings_;
    std::uint64_t seed_;
    std::uint32_t size_ = 0;
    std::vector<CarId> pending_;  // those that should come or go but have had no chance yet
    Changes changes_;
};

}  // namespace malecon
