#include "daylight.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>
#include <numbers>

namespace malecon {
namespace {

constexpr float lamps_on = sky_elevations[2];

Daylight in_clear_air(const Sky& sky, float hour) {
    constexpr float sunrise = 6;
    constexpr float day_length = 13;
    const float share = (hour - sunrise) / day_length;
    const float elevation = sky_elevations.back() * std::sin(std::numbers::pi_v<float> * share);
    const float bearing = glm::radians(40 - 260 * share);  // anticlockwise from east

    std::size_t next = 1;
    while (next + 1 < sky.size() && sky_elevations[next] < elevation) ++next;
    const float low = sky_elevations[next - 1];
    const float between = glm::clamp((elevation - low) / (sky_elevations[next] - low), 0.0f, 1.0f);
    const auto mixed = [&](Colour SkyKey::*colour) {
        const auto of = [&](const SkyKey& key) {
            const auto [red, green, blue] = key.*colour;
            return glm::vec3(red, green, blue) / 255.0f;
        };
        return glm::mix(of(sky[next - 1]), of(sky[next]), between);
    };
    const float rise = glm::radians(elevation);
    return {
        {std::cos(bearing) * std::cos(rise), std::sin(bearing) * std::cos(rise), std::sin(rise)},
        mixed(&SkyKey::sunlight),
        mixed(&SkyKey::skylight),
        mixed(&SkyKey::zenith),
        mixed(&SkyKey::horizon),
        mixed(&SkyKey::glow),
        glm::clamp((lamps_on - elevation) / 9, 0.0f, 1.0f),
        std::lerp(sky[next - 1].haze, sky[next].haze, between)};
}

}  // namespace

/// Cloud greys the sky, and spreads the sun's light over it.
Daylight Daylight::at(const Sky& sky, float hour, Weather weather) {
    constexpr glm::vec3 luminance{0.3f, 0.59f, 0.11f};
    Daylight light = in_clear_air(sky, hour);
    if (weather == Weather::clear) return light;
    const float brightness = weather == Weather::rain ? 0.8f : 0.95f;
    const auto greyed = [&](glm::vec3 colour) {
        return glm::mix(glm::dot(colour, luminance) * glm::vec3(0.96f, 1, 1.05f), colour,
                        0.25f + 0.4f * light.night);
    };
    light.skylight =
        greyed(light.skylight + 0.42f * light.sunlight) * std::lerp(brightness, 1.0f, light.night);
    light.sunlight *= 0.12f;
    light.horizon = greyed(light.horizon) * (brightness + 0.3f * light.night) * 0.93f;
    light.zenith =
        light.horizon * (weather == Weather::fog ? glm::vec3(1) : glm::vec3(0.74f, 0.77f, 0.82f));
    light.sun_glow *= weather == Weather::overcast ? 0.25f : 0;
    return light;
}

}  // namespace malecon
