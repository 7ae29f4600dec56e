// The colours of the land, which are the same near and far.
#pragma once

#include "city/city.hpp"

namespace malecon {

Colour colour_of(const Style& style, Cover cover);
/// Among hills, where it is mottled, and the rock shows through if it is steep. With no `cover`
/// it is scrub.
Colour colour_of_land(const Style& style, glm::vec3 point, float slope, std::optional<Cover> cover);
/// A `share` of the way from one colour to another.
Colour mixed(Colour from, Colour to, float share);

}  // namespace malecon
