#include "tyre.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace malecon {
namespace {

constexpr float wheel_inertia = 1.5f;  // kilogram square metres
constexpr float peak_ratio = 0.11f;    // of slip along the wheel
constexpr float walking = 2.5f;        // metres a second, below which slip is measured against this

/// The share of its best grip that a tyre has, for each unit of `slip`. The curve peaks at 1, and
/// sinks to 0.8.
float grip_per_slip(float slip) {
    constexpr float shape = 1.4f;
    constexpr float stiffness = 2.077f;
    return slip > 1e-4f ? std::sin(shape * std::atan(stiffness * slip)) / slip : shape * stiffness;
}

}  // namespace

glm::vec2 Wheel::roll(const Load& load, float seconds) {
    // On a slippery road the peak comes sooner.
    const float along = load.velocity.x;
    const glm::vec2 at_peak = glm::vec2(peak_ratio, peak_angle) *
                              std::clamp(load.friction, 0.4f, 1.0f) *
                              std::max(std::abs(along), walking);
    const auto slips = [&] { return glm::vec2(spin * radius - along, -load.velocity.y) / at_peak; };
    const float most = load.weight * load.friction;

    // The tyre is far too stiff for the wheel to be stepped forward, so its new spin is solved for.
    const float stiffness = most * grip_per_slip(glm::length(slips())) / at_peak.x;
    const float resistance = wheel_inertia / seconds + stiffness * radius * radius;
    const float unbraked =
        (wheel_inertia / seconds * spin + load.drive + radius * stiffness * along) / resistance;
    const auto braked = [&](float from, float torque) {
        return std::copysign(std::max(std::abs(from) - torque / resistance, 0.0f), from);
    };
    spin = braked(unbraked, load.brake);

    // Both aids leave the tyre whatever grip it needs for the bend.
    const float spare = at_peak.x * std::clamp(1 - 0.8f * std::abs(slips().y), 0.3f, 0.9f);
    const float least = (std::abs(along) - spare) / radius;
    if (load.has_abs && std::abs(spin) < least)
        spin = std::copysign(std::min(least, std::abs(unbraked)), along);
    if (load.has_traction_control && load.handbrake == 0 &&
        load.drive * (spin * radius - along) > std::abs(load.drive) * spare)
        spin = (along + std::copysign(spare, load.drive)) / radius;
    spin = braked(spin, load.handbrake);

    slip = glm::length(slips());
    sliding = slip > 1 ? glm::length(slips() * at_peak) * (1 - 1 / slip) : 0;
    return slips() * most * grip_per_slip(slip);
}

}  // namespace malecon
