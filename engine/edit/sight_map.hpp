// From where along the road a thing can be seen. It looks past the editor's shapes and the ground,
// so it keeps up with a drag. A scenario's check has the last word: it also heeds lamp posts, fog
// and the cockpit.
#pragma once

#include "shapes.hpp"

namespace malecon {

struct SightMark {
    glm::vec3 place;  // on the road
    float share;      // of the target that is in sight from there
};

/// The middle of the lanes of a scenario's route from its start, a metre or two apart.
Polyline line_of_route(const Scenario& scenario, const City& city);
/// The same of all lanes that come into an area, but for turns.
Polyline lanes_in(const Rect& area, const City& city);

/// From a driver's eye at each of the `places` that are within range.
std::vector<SightMark> sight_of(const Shape& target, std::span<const glm::vec3> places,
                                std::span<const Shape* const> shapes, const Ground& ground);
/// As large as someone who stands there.
Shape person_at(glm::vec2 place);

}  // namespace malecon
