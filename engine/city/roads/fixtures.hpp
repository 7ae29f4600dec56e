// What stands beside the roads. It is worked out from them when asked for.
#pragma once

#include "city/city.hpp"

namespace malecon {

constexpr float tallest_fixture = 7;  // metres
constexpr float longest_arm = 5.5f;   //

struct Fixture {
    enum class Kind : std::uint8_t { lamp, traffic_light, stop, give_way, bollard, bus_stop };

    Kind kind;
    RoadId road;
    glm::vec3 foot;
    glm::vec2 facing;
    glm::vec2 arm{};  // from a traffic light's post to any head that hangs over the road
    Signal signal{};
    JunctionId junction{};         // whose signal that is
    bool has_street_name = false;  // a lamp's
};

/// All that a road would have, were there room for each.
void add_lamps(const City& city, RoadId id, std::vector<Fixture>& fixtures);
/// Those whose feet are in `area`, less its north and east edges.
std::vector<Fixture> fixtures_in(const City& city, const Rect& area);

}  // namespace malecon
