// Smooth chance that depends on a place alone.
#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <malecon/traffic/random.hpp>

namespace malecon {

/// From -1 to 1, with a new value every `wavelength` metres. Each wavelength has its own pattern.
inline float noise_at(glm::vec2 place, float wavelength) {
    // Askew, so that no feature lines up with the ground's cells.
    const glm::vec2 at =
        glm::vec2(0.8f * place.x + 0.6f * place.y, 0.8f * place.y - 0.6f * place.x) / wavelength;
    const glm::ivec2 corner = glm::floor(at);
    const glm::vec2 share = glm::smoothstep(0.0f, 1.0f, at - glm::vec2(corner));
    const auto value = [&](int east, int north) {
        const std::uint64_t key = std::uint64_t{static_cast<std::uint32_t>(corner.x + east)} << 32 |
                                  static_cast<std::uint32_t>(corner.y + north);
        return static_cast<float>(mix(key, static_cast<std::uint32_t>(wavelength)) >> 40) *
                   0x1p-23f -
               1;
    };
    return glm::mix(glm::mix(value(0, 0), value(1, 0), share.x),
                    glm::mix(value(0, 1), value(1, 1), share.x), share.y);
}

}  // namespace malecon
