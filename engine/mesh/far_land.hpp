// A picture of all the land out to the horizon, from which it is drawn beyond the range.
#pragma once

#include "city/city.hpp"

namespace malecon {

/// Its texels are smallest in the middle of the city, and grow toward the horizon.
struct FarLand {
    struct Texel {
        Colour colour;
        std::uint8_t water = 0;  // 255 where it is that
    };

    glm::vec2 middle{};
    float knee = 0;   // metres from there at which a texel is four times as long
    float scale = 0;  // see `share_at`
    int size = 0;     // texels to a side
    HeightRange range;

    // Row by row from the south.
    std::vector<float> heights;  // of the water, where there is any
    std::vector<Texel> texels;
    std::vector<std::array<std::int8_t, 2>> normals;  // east and north, in 127ths

    /// Of the way across the picture, from 0 to 1.
    glm::vec2 share_at(glm::vec2 place) const {
        const glm::vec2 offset = place - middle;
        return offset / (glm::abs(offset) + knee) * scale + 0.5f;
    }
    glm::vec2 place_at(glm::vec2 share) const {
        const glm::vec2 bent = (share - 0.5f) / scale;
        return middle + bent * knee / (1.0f - glm::abs(bent));
    }
};

/// Of a city among hills.
FarLand far_land_of(const City& city, int size);

}  // namespace malecon
