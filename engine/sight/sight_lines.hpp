// Exact lines against the buildings' solids and the ground. Nothing here knows of the PVS or its
// prisms.
#pragma once

#include "city/city.hpp"

namespace malecon {

struct Hit {
    float share;  // of the way along the line
    ObjectId building;
};

/// The first building that the line from `from` to `to` meets.
std::optional<Hit> first_hit(const City& city, glm::vec3 from, glm::vec3 to);
/// Of buildings and of the ground.
bool is_clear_between(const City& city, glm::vec3 from, glm::vec3 to);
/// Whether it is within the view's frustum and its range.
bool shows(const View& view, glm::vec3 point);
/// Whether any of `views` shows a corner of a car.
bool is_in_sight(const City& city, std::span<const View> views, const Pose& pose, Look look);

/// Of `cars`, by that test.
std::size_t count_in_sight(const City& city, std::span<const View> views,
                           std::span<const Car> cars);

}  // namespace malecon
