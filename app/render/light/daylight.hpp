// The sun and the sky through the day. Colours are sRGB, from 0 to 1.
#pragma once

#include <glm/vec3.hpp>
#include <malecon/engine/settings.hpp>
#include <malecon/engine/style.hpp>

namespace malecon {

struct Daylight {
    glm::vec3 to_sun;
    glm::vec3 sunlight;
    glm::vec3 skylight;
    glm::vec3 zenith;
    glm::vec3 horizon;
    glm::vec3 sun_glow;
    float night;  // how far lamps are lit. They come on only once the sun casts no shadow.
    float haze;   // times the usual

    /// Of a summer day in the tropics; `hour` is from 0 to 24.
    static Daylight at(const Sky& sky, float hour, Weather weather);
};

}  // namespace malecon
