// Whether people have room to walk along a straight line on the ground.
#pragma once

#include "city/city.hpp"

namespace malecon {

/// Of buildings, of the walls of bridges and trenches, of water and of cliffs.
bool is_clear_of_walls(const City& city, glm::vec2 from, glm::vec2 to);
bool is_clear_of_traffic(const City& city, glm::vec2 from, glm::vec2 to);

inline bool is_walkable(const City& city, glm::vec2 from, glm::vec2 to) {
    return is_clear_of_walls(city, from, to) && is_clear_of_traffic(city, from, to);
}

}  // namespace malecon
