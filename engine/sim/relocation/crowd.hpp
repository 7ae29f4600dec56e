// How full the streets round the driver are.
#pragma once

#include <malecon/traffic/fleet.hpp>

#include "city/city.hpp"
#include "sim/watch.hpp"

namespace malecon {

class Crowd {
public:
    Crowd(const Streets& city, const Fleet& fleet, const Watch& watch);

    enum class Density : std::uint8_t {
        light,
        full,      // more cars would only lengthen the queues
        overfull,  // and there are more here than in the rest of the city
    };
    Density density_in(const Rect& area, bool has_people);
    std::size_t count_in(const Rect& area);
    std::ptrdiff_t count_queueing_in(const Rect& area);
    /// The awake ones that any of those last found.
    std::span<const Spot> cars() const { return cars_; }

private:
    /// As `RoadNetwork::cars_at_unit_flow`, for the part of `area` in which cars are awake.
    float cars_at_unit_flow(const Rect& area) const;

    const Streets& city_;
    const Fleet& fleet_;
    const Watch& watch_;
    std::vector<Spot> cars_;
};

}  // namespace malecon
