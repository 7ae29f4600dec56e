// How full the streets round the driver are.
#pragma once

#include <malecon/traffic/fleet.hpp>

#include "city/city.hpp"
#include "sight/sight.hpp"

namespace malecon {

class Crowd {
public:
    Crowd(const Streets& city, const Fleet& fleet, const Sight& sight);

    /// On the ground that may be seen.
    struct Census {
        float lane_km = 0;
        float cars = 0;
        float standing = 0;
    };
    Census take_census();
    /// The awake ones. It is valid until the next call.
    std::span<const Spot> in(const Rect& area);

private:
    const Streets& city_;
    const Fleet& fleet_;
    const Sight& sight_;
    std::vector<Spot> cars_;
};

}  // namespace malecon
