// The same thing has the same colour in every panel and in the X-ray view.
#pragma once

#include <malecon/engine/settings.hpp>

#include "sim/survey.hpp"

namespace malecon {

/// Red in the lowest byte and alpha in the highest, as both OpenGL and Dear ImGui take it.
using Ink = std::uint32_t;

constexpr Ink ink(std::uint32_t rgb, std::uint32_t alpha = 255) {
    return alpha << 24 | (rgb & 0xff) << 16 | (rgb & 0xff00) | rgb >> 16;
}

namespace colours {

constexpr std::uint32_t night = 0x141c26;
constexpr std::uint32_t text = 0xf3efe6;
constexpr std::uint32_t faint = 0x9aa7b4;
constexpr std::uint32_t accent = 0x4cc6c0;
constexpr std::uint32_t road = 0x3a4a5e;
constexpr std::uint32_t sight = 0xffe9a8;
constexpr std::uint32_t drawn = 0x7be37b;
constexpr std::uint32_t awake = 0xffb040;
constexpr std::uint32_t asleep = 0x6f9cf0;
constexpr std::uint32_t expiring = 0xff5d52;
constexpr std::uint32_t relocation = 0xff6fb5;
constexpr std::uint32_t prism = 0xb995ff;
constexpr std::uint32_t building_drawn = 0xf4c98a;
constexpr std::uint32_t building_kept = 0x3b97a0;
constexpr std::uint32_t building_hidden = 0x2e4059;
constexpr std::uint32_t hill = 0x27343c;

constexpr std::uint32_t of(CarState state) {
    if (state == CarState::drawn) return drawn;
    return state == CarState::awake ? awake : asleep;
}

constexpr std::uint32_t of(Algorithm algorithm) {
    if (algorithm.tbv) return algorithm.relocation ? accent : asleep;
    return algorithm.relocation ? relocation : awake;
}

/// A `share` of the way from one colour to another.
constexpr std::uint32_t between(std::uint32_t from, std::uint32_t to, float share) {
    std::uint32_t rgb = 0;
    for (const int shift : {0, 8, 16})
        rgb |= static_cast<std::uint32_t>(std::lerp(static_cast<float>(from >> shift & 0xff),
                                                    static_cast<float>(to >> shift & 0xff), share))
               << shift;
    return rgb;
}

}  // namespace colours
}  // namespace malecon
