// How much of a road user a driver can see: by rays from the eye to points all through its body,
// past the scenery as it is drawn, other vehicles, the driver's own car and the haze.
#pragma once

#include <malecon/engine/driver_state.hpp>
#include <malecon/engine/settings.hpp>
#include <malecon/session/measures.hpp>

#include "sight/scenery_rays.hpp"

namespace malecon {

struct Viewer {
    const DriverState& driver;
    std::span<const Car> around;  // of whom the vehicles hide what is behind them
    Weather weather = Weather::clear;
    glm::vec3 shift{};  // by which the driver has moved on from there
};

/// Metres at which the air leaves a twentieth of a thing's contrast, in a view of that range.
constexpr float visibility_in(Weather weather, float range) {
    return range * (weather == Weather::fog ? 0.74f : 0.93f);  // as shaders/world.glsl has it
}

class Eyesight {
public:
    /// `city` must outlive it.
    explicit Eyesight(const City& city) : city_(city) {}

    /// Gives its place, share, angle and cover.
    HazardSight look_at(const Car& target, const Viewer& viewer);
    /// Far quicker, and the same as a share above 0 where one edge hides it.
    bool sees_a_corner(const Car& target, const Viewer& viewer);

private:
    struct Block {
        Obstruction cover;
        glm::vec3 place;
    };

    /// In the view that shows it best.
    Block block_of(glm::vec3 point, CarId target, const Viewer& viewer);
    Block block_in(std::size_t view, glm::vec3 point, CarId target, const Viewer& viewer);
    Obstruction kind_of(const SceneryRays::Hit& hit) const;

    const City& city_;
    std::optional<SceneryRays> scenery_;  // once it is needed
};

}  // namespace malecon
