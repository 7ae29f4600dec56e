// Where walls, fences, benches, rails and the like can stand.
#pragma once

#include "city/city.hpp"

namespace malecon {

/// Metres from its line to each of its faces.
float half_width_of(const PropPiece& piece);
constexpr float shelter_depth = 1.4f;  // metres, of its roof

/// Cuts them into pieces, leaves gaps for roads and footways, and marks out the car parks.
void lay_props(Townscape& city, std::span<const Prop> props);

}  // namespace malecon
