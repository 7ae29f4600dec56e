// Where cars are parked. They never move, so they are scenery, worked out when asked for.
#pragma once

#include "city/city.hpp"

namespace malecon {

constexpr float bay_depth = 1.9f;  // metres beyond the edge of the lanes
constexpr float bay_flare = 1.4f;  // metres along it, at each end
/// Metres beyond that edge, of the line along which people pass behind a bay.
constexpr float behind_a_bay = 2.45f;

struct ParkedCar {
    Pose pose;  // on the ground
    Look look;
};

struct Bay {
    RoadId road;
    std::size_t side;  // as in `Road::kerbsides`
    RoadSpan span;
    std::vector<ParkedCar> cars{};
};

/// None unless the city has parked cars. Beyond `area`, a bay may be cut short.
std::vector<Bay> bays_near(const City& city, const Rect& area);
std::vector<Bay> bays_of(const City& city, RoadId road);
/// Of its middle.
bool is_near_parked_car(const City& city, glm::vec2 place, float metres);

}  // namespace malecon
