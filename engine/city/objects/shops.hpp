// Where shops have their fronts. It is worked out when asked for.
#pragma once

#include "doorways.hpp"

namespace malecon {

constexpr float awning_depth = 1;    // metres
constexpr float shop_height = 3.7f;  // with the board that has its name

struct ShopFront {
    const Shop* shop;
    glm::vec2 from;  // along a wall, with the building on its left
    glm::vec2 to;
    float floor;
};

/// Metres by which its cornice or its shops may stand out from its footprint.
float overhang_of(const Townscape& city, const Solid& solid);

/// Each takes the free bays nearest to it, in an outside wall. A shop that finds none has no front.
std::vector<ShopFront> shop_fronts_of(const City& city, const Solid& solid,
                                      std::span<const Doorway> doors);

}  // namespace malecon
