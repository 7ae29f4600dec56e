#include "daylight.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <array>
#include <cmath>
#include <numbers>

namespace malecon {
namespace {

struct Key {
    float elevation;  // of the sun, in degrees
    glm::vec3 sunlight, skylight, zenith, horizon, sun_glow;
};

constexpr float lamps_on = 5;  // degrees
constexpr std::array<Key, 6> keys{{
    {-12,
     {0, 0, 0},
     {0.21f, 0.23f, 0.34f},
     {0.02f, 0.03f, 0.09f},
     {0.10f, 0.11f, 0.19f},
     {0, 0, 0}},
    {-3,
     {0, 0, 0},
     {0.33f, 0.32f, 0.45f},
     {0.10f, 0.14f, 0.34f},
     {0.56f, 0.39f, 0.44f},
     {0.40f, 0.14f, 0}},
    {lamps_on,
     {0, 0, 0},
     {0.62f, 0.53f, 0.58f},
     {0.24f, 0.35f, 0.62f},
     {0.95f, 0.70f, 0.56f},
     {0.40f, 0.20f, 0}},
    {12,
     {0.62f, 0.38f, 0.14f},
     {0.69f, 0.65f, 0.71f},
     {0.25f, 0.44f, 0.76f},
     {0.97f, 0.84f, 0.72f},
     {0.32f, 0.20f, 0.02f}},
    {30,
     {0.50f, 0.40f, 0.23f},
     {0.73f, 0.75f, 0.82f},
     {0.22f, 0.50f, 0.87f},
     {0.92f, 0.92f, 0.89f},
     {0.20f, 0.16f, 0.06f}},
    {65,
     {0.40f, 0.35f, 0.24f},
     {0.74f, 0.77f, 0.84f},
     {0.20f, 0.49f, 0.88f},
     {0.87f, 0.92f, 0.94f},
     {0.14f, 0.12f, 0.05f}},
}};

Daylight in_clear_air(float hour) {
    constexpr float sunrise = 6;
    constexpr float day_length = 13;
    const float share = (hour - sunrise) / day_length;
    const float elevation = keys.back().elevation * std::sin(std::numbers::pi_v<float> * share);
    const float bearing = glm::radians(40 - 260 * share);  // anticlockwise from east

    std::size_t next = 1;
    while (next + 1 < keys.size() && keys[next].elevation < elevation) ++next;
    const Key& low = keys[next - 1];
    const Key& high = keys[next];
    const float between =
        glm::clamp((elevation - low.elevation) / (high.elevation - low.elevation), 0.0f, 1.0f);
    const auto mixed = [&](glm::vec3 Key::*colour) {
        return glm::mix(low.*colour, high.*colour, between);
    };
    const float rise = glm::radians(elevation);
    return {
        {std::cos(bearing) * std::cos(rise), std::sin(bearing) * std::cos(rise), std::sin(rise)},
        mixed(&Key::sunlight),
        mixed(&Key::skylight),
        mixed(&Key::zenith),
        mixed(&Key::horizon),
        mixed(&Key::sun_glow),
        glm::clamp((lamps_on - elevation) / 9, 0.0f, 1.0f)};
}

}  // namespace

/// Cloud greys the sky, and spreads the sun's light over it.
Daylight Daylight::at(float hour, Weather weather) {
    constexpr glm::vec3 luminance{0.3f, 0.59f, 0.11f};
    Daylight light = in_clear_air(hour);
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
