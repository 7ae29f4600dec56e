#include "shops.hpp"

#include <algorithm>

#include "designs.hpp"
#include "extents.hpp"

namespace malecon {
namespace {

/// Those in it, or on its walls.
std::vector<const Shop*> shops_in(const Townscape& city, const Solid& solid) {
    constexpr float on_the_wall = 0.5f;  // metres
    std::vector<const Shop*> shops;
    if (city.shops.empty() || !solid.design || !stands_on(city.ground(), solid)) return shops;
    city.shop_index.for_each_in(
        bounds_of(solid.footprint).grown(on_the_wall), [&](std::uint32_t index) {
            const glm::vec2 place = city.shops[index].position;
            bool is_in = contains(solid.footprint, place);
            for_each_edge(solid.footprint, [&](glm::vec2 from, glm::vec2 to) {
                is_in = is_in ||
                        glm::distance(nearest_on_segment(from, to, place), place) < on_the_wall;
            });
            if (is_in) shops.push_back(&city.shops[index]);
        });
    std::ranges::sort(shops);
    return shops;
}

struct ShopBay {
    glm::vec2 from;
    glm::vec2 to;
    bool is_by_a_road;
    bool is_taken = false;

    glm::vec2 middle() const { return (from + to) / 2.0f; }
};

/// Those that look outdoors and have no doorway, in order along each wall.
std::vector<ShopBay> free_bays_of(const City& city, const Solid& solid,
                                  std::span<const Doorway> doors) {
    constexpr float street_width = 14;  // metres, to the middle of a lane
    std::vector<ShopBay> bays;
    for_each_edge(solid.footprint.rings.front(), [&](glm::vec2 from, glm::vec2 to) {
        const float length = glm::distance(from, to);
        const float count = bays_on(length, city.style.designs[solid.design.value()]);
        for (int i = 0; i < static_cast<int>(count); ++i) {
            ShopBay bay{glm::mix(from, to, static_cast<float>(i) / count),
                        glm::mix(from, to, static_cast<float>(i + 1) / count), false};
            const glm::vec2 outward = -left_of(to - from) / length;
            const glm::vec3 outside = city.ground().under(bay.middle() + outward * awning_depth);
            const auto is_in_it = [&](const Doorway& door) {
                return glm::distance(door.threshold, bay.middle()) < length / count / 2;
            };
            if (solid.top < outside.z + shop_height || std::ranges::any_of(doors, is_in_it) ||
                is_in_building(city, outside + glm::vec3(0, 0, 2)) ||
                is_near_lane(city, outside, 0.9f, 1.8f))
                continue;
            const glm::vec3 ahead = outside + glm::vec3(outward * street_width / 2.0f, 0);
            bay.is_by_a_road = is_near_lane(city, ahead, street_width / 2, street_width / 2);
            bays.push_back(bay);
        }
    });
    return bays;
}

}  // namespace

float overhang_of(const Townscape& city, const Solid& solid) {
    return shops_in(city, solid).empty() ? cornice_depth : awning_depth;
}

std::vector<ShopFront> shop_fronts_of(const City& city, const Solid& solid,
                                      std::span<const Doorway> doors) {
    constexpr float farthest = 30;      // metres from a shop to its front
    constexpr float worth_a_road = 10;  // metres farther
    constexpr float usual_width = 5.5f;
    const std::vector<const Shop*> shops = shops_in(city, solid);
    if (shops.empty()) return {};
    std::vector<ShopBay> bays = free_bays_of(city, solid, doors);
    std::vector<ShopFront> fronts;
    for (const Shop* shop : shops) {
        const auto cost = [&](const ShopBay& bay) {
            return bay.is_taken ? farthest
                                : glm::distance(bay.middle(), shop->position) +
                                      (bay.is_by_a_road ? 0 : worth_a_road);
        };
        const auto best = std::ranges::min_element(bays, {}, cost);
        if (best == bays.end() || cost(*best) >= farthest) continue;
        best->is_taken = true;
        fronts.push_back({shop, best->from, best->to, city.ground().at(best->middle())});
    }
    // Only when each has a bay do they spread into those beside them.
    for (int round = 0; round < 2; ++round)
        for (ShopFront& front : fronts)
            for (ShopBay& bay : bays) {
                const bool goes_on = std::abs(cross(glm::normalize(bay.to - bay.from),
                                                    glm::normalize(front.to - front.from))) < 0.01f;
                if (bay.is_taken || !goes_on ||
                    glm::distance(front.from, front.to) > 1.3f * usual_width ||
                    (bay.from != front.to && bay.to != front.from))
                    continue;
                bay.is_taken = true;
                (bay.from == front.to ? front.to : front.from) =
                    bay.from == front.to ? bay.to : bay.from;
                break;
            }
    return fronts;
}

}  // namespace malecon
