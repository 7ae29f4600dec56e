// Bridges, ramps, trenches and tunnels. They follow from the roads' heights over the ground.
//
// Maps draw roads too close together for walls between them, so structure always gives way to
// traffic: nothing is built where a lane needs the room.
#pragma once

#include "city/city.hpp"

namespace malecon {

// Metres.
constexpr float verge = 0.9f;  // between a road's edge and its wall
constexpr float tunnel_height = 4.8f;
constexpr float roof_depth = 5.2f;  // a road this deep is a tunnel, and a shallower one a trench
constexpr float deck_thickness = 0.8f;
constexpr float parapet_height = 0.9f;
constexpr float wall_thickness = 0.3f;

inline bool is_sunken(const Slab& slab) { return slab.rise.low < 0; }
inline bool is_roofed(const Slab& slab) { return slab.rise.high <= -roof_depth; }
inline bool is_trench(const Slab& slab) { return is_sunken(slab) && !is_roofed(slab); }

/// For each junction, the radius of the flat ground that its roads share; 0 where one road simply
/// goes on as another.
std::vector<float> landing_radii(const RoadPlan& plan);

/// Lays slabs and opens trenches wherever the roads leave the ground.
Roadworks lay_slabs(Streets streets);

/// To stand under the decks, wherever they are in no road's way.
std::vector<Building> piers_of(const Roadworks& city);

/// The slabs that belong to a road, if any do.
std::span<const Slab> slabs_of(const Roadworks& city, RoadId road);

/// Whether a lane needs any of the room from `bottom` to `top` at `place`.
bool is_in_traffics_way(const Streets& city, glm::vec2 place, float bottom, float top);
/// Whether a level sheet at `point` would be out of the traffic's way. One that a lane needs for
/// its own wheels may come nearer to a lane beneath.
bool leaves_room_for_floor(const Streets& city, glm::vec3 point);

/// Whether a slab between the two heights comes within `margin` of `place`.
bool is_near_slab(const Roadworks& city, glm::vec2 place, float margin, float bottom, float top);

/// Where the ground is open above slabs. Only meshes need them, so they are found on first use.
std::span<const Polygon> trenches_of(const Roadworks& city);
/// Whether the ground is open at `place`.
bool is_over_trench(const Roadworks& city, glm::vec2 place);

/// Whether a point below the ground is in a trench or a tunnel.
bool is_hollow(const Roadworks& city, glm::vec3 point);

/// The height of what carries a car at `point`: the ground, or a slab within a step of it.
std::optional<float> floor_at(const Roadworks& city, glm::vec3 point);

/// The plane of a lane, at one place on it.
struct Ramp {
    glm::vec3 point;
    glm::vec2 forward;
    float slope;

    float height_at(glm::vec2 place) const {
        return point.z + slope * glm::dot(place - glm::vec2(point), forward);
    }
};
/// Of the lane that a car is well within, unless that lies on the ground.
std::optional<Ramp> ramp_under(const Roadworks& city, const Pose& car);

/// The bottom and top of the wall at a `point` on the edge of `slab`, if one stands there.
std::optional<glm::vec2> wall_at(const Roadworks& city, const Slab& slab, glm::vec3 point,
                                 glm::vec2 outward);

}  // namespace malecon
