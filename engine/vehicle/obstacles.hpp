// What stands still and stops a car, as upright boxes.
#pragma once

#include "city/city.hpp"

namespace malecon {

struct Obstacle {
    glm::vec3 middle;
    glm::vec2 forward;
    glm::vec3 half_size;  // forward, left and up
};

/// The walls, parapets, trees, posts and parked cars of one cell of the city's grid. A long wall is
/// in each cell that it crosses.
std::vector<Obstacle> obstacles_in(const City& city, Cell cell);

}  // namespace malecon
