// One awake person. A point, the anchor, moves along the path, and the body keeps near that.
#pragma once

#include <malecon/traffic/people.hpp>

#include "cruise.hpp"

namespace malecon {

struct Walker {
    static constexpr float usual_side = -0.28f;  // metres to the left
    static constexpr float radius = 0.24f;

    CarId id{};
    Progress progress{};  // of the anchor, which is never on a turn
    Progress next{};      // on entering the path after this one
    glm::vec3 anchor{};
    glm::vec2 forward{};  // of the path there
    glm::vec2 place{};    // of the body
    float heading = 0;
    float speed = 0;  // metres a second, as are the next two
    float own_speed = 0;
    float wanted_speed = 0;
    float side = usual_side;  // where across the path it wants to be
    float walked = 0;         // metres
    float fall = 0;

    bool may_go_on = false;           // onto the next path
    std::optional<RoadId> claimed{};  // a crossing
    Tick waiting_since = 0;           // for one; 0 if it is not
    Tick held_up_since = 0;           // by somebody in its way
    Tick ticks_barred = 0;            // by the player's car, since it last turned round
    bool is_near_others = false;
    std::optional<Post> post{};  // the nearest

    glm::vec2 left() const { return {-forward.y, forward.x}; }
};

}  // namespace malecon
