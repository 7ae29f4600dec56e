// What the culling methods need to know of a city's tunnels.
#pragma once

#include <malecon/culling/tunnels.hpp>

#include "city/city.hpp"

namespace malecon {

/// A region for each road that has a roof. `boxes` are those of the city's objects.
std::unique_ptr<Tunnels> tunnels_of(const City& city, std::span<const Box> boxes);

/// Solids that hide all behind them, from a common floor up, with the margin that a BSP tree needs.
struct Occluders {
    std::vector<Prism> prisms;
    float floor;
};
/// Within the buildings or, in a mine, within the rock.
Occluders occluders_of(const City& city);

}  // namespace malecon
