#include "land_colours.hpp"

#include "city/ground/noise.hpp"
#include "meshes.hpp"

namespace malecon {

Colour colour_of(const Style& style, Cover cover) {
    switch (cover) {
        case Cover::water:
        case Cover::sea: return style.land.water;
        case Cover::square: return mixed(style.streets.pavement, Colour::hex(0xd2bb98), 0.4f);
        case Cover::car_park: return shaded(style.streets.asphalt, 1.15f);
        case Cover::wood: return Colour::hex(0x4c6f3c);
        case Cover::field: return Colour::hex(0xbdb166);
        case Cover::sand: return Colour::hex(0xe6d5a6);
        case Cover::rock: return Colour::hex(0xa39a8a);
        case Cover::park: break;
    }
    return style.land.grass;
}

Colour colour_of_land(const Style& style, glm::vec3 point, float slope,
                      std::optional<Cover> cover) {
    constexpr Colour lush = Colour::hex(0x6f9149);
    constexpr Colour dry = Colour::hex(0xa3a463);
    const float broad = noise_at(point, 310);
    const float fine = noise_at(point, 37);
    Colour colour =
        cover ? colour_of(style, *cover) : mixed(lush, dry, 0.45f + 0.35f * broad + 0.2f * fine);
    if (cover == Cover::field) colour = mixed(colour, lush, std::max(broad, 0.0f) * 0.6f);
    const float bare = glm::smoothstep(0.62f, 1.0f, slope + 0.12f * (fine + broad));
    return shaded(
        mixed(colour, colour_of(style, Cover::rock), cover == Cover::wood ? bare / 3 : bare),
        1 + 0.05f * fine);
}

Colour mixed(Colour from, Colour to, float share) {
    const auto channel = [&](std::uint8_t Colour::*own) {
        return static_cast<std::uint8_t>(
            glm::mix(static_cast<float>(from.*own), static_cast<float>(to.*own), share));
    };
    return {channel(&Colour::red), channel(&Colour::green), channel(&Colour::blue)};
}

}  // namespace malecon
