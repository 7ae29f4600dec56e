// One awake person on foot. A point, the anchor, moves along the path, and the body keeps near
// that.
#pragma once

#include <malecon/traffic/people.hpp>

#include "cruise.hpp"

namespace malecon {

struct Walker {
    static constexpr float radius = 0.24f;  // metres
    static constexpr float running = 2.9f;  // metres a second

    /// On a crossing, or the one just ahead.
    struct Claim {
        LaneId crossing;
        std::size_t lanes;  // of the road, that it still holds
        bool is_in_haste = false;
    };

    CarId id{};
    CarId party{};        // its first
    Progress progress{};  // of the anchor, which is never on a turn
    Progress next{};      // on entering the path after this one
    glm::vec3 anchor{};
    glm::vec2 place{};  // of the body
    float heading = 0;
    float speed = 0;  // metres a second, as are the next two
    float own_speed = 0;
    float wanted_speed = 0;
    float usual_side = 0;  // metres to the left of the path
    float side = 0;        // where it wants to be for now
    float walked = 0;      // metres
    float fall = 0;

    // Of the straight piece of path that the anchor is on.
    LanePoint piece_start{};
    LanePoint piece_end{};
    glm::vec2 forward{};
    float leeway = straying;
    bool is_staying = false;
    bool is_indoors = false;

    bool may_go_on = false;  // onto the next path
    std::optional<Claim> claim{};
    Tick waiting_since = 0;      // for a crossing; 0 if it is not
    Tick held_up_since = 0;      // by somebody in its way
    Tick ticks_barred = 0;       // by the player's car, since it last turned round
    bool is_jostled = false;     // perhaps, before its next look
    std::optional<Post> post{};  // the nearest, if it may touch that by then

    glm::vec2 left() const { return {-forward.y, forward.x}; }
};

}  // namespace malecon
