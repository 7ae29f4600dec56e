#include "occluders.hpp"

#include <algorithm>
#include <utility>

#include "city/region.hpp"
#include "city/roads/structures.hpp"

namespace malecon {
namespace {

/// Solids down to this share of the tallest one left make one prism, as tall as the lowest of them.
constexpr float like_height = 0.85f;
constexpr float like_step = 5;  // metres more, for a terrace that steps down a hill

float ground_under(const Ground& ground, const Polygon& footprint) {
    return ground.at(footprint.rings.front().front());
}

/// An occluder hides all that is beneath it too. Among hills, one may see through a tunnel there.
bool occludes(const Roadworks& city, const Solid& solid) {
    bool is_undermined = false;
    if (!city.ground().is_flat())
        city.slab_index.for_each_in(bounds_of(solid.footprint), [&](std::uint32_t index) {
            is_undermined = is_undermined || is_sunken(city.slabs[index]);
        });
    return !is_undermined && stands_on(city.ground(), solid) &&
           solid.top > ground_under(city.ground(), solid.footprint) + pvs_highest_eye;
}

/// Slices the block from the top down. Each slice is all that stands at least that tall.
std::vector<Prism> fuse(const Ground& ground, std::vector<const Prism*> block) {
    std::ranges::stable_sort(block, std::greater(), &Prism::height);
    std::vector<Prism> prisms;
    Region slice;
    for (auto next = block.begin(); next != block.end();) {
        const float foot = ground_under(ground, (*next)->footprint);
        const float lowest =
            foot + ((*next)->height - foot) * like_height - (ground.is_flat() ? 0 : like_step);
        float height = 0;
        std::vector<Region> joining;
        for (; next != block.end() && (*next)->height >= lowest; ++next) {
            joining.emplace_back((*next)->footprint);
            height = (*next)->height;
        }
        if (!slice.empty()) joining.push_back(std::move(slice));
        slice =
            joining.size() == 1 ? std::move(joining.front()) : Region::union_of(std::move(joining));
        for (Polygon& footprint : slice.grown(-occluder_margin).polygons())
            prisms.push_back({std::move(footprint), height});
    }
    return prisms;
}

}  // namespace

Blocks blocks_of(const Townscape& city) {
    std::vector<Prism> prisms;
    for (const Building& building : city.buildings)
        for (const Solid& solid : building.solids)
            if (occludes(city, solid)) prisms.push_back({solid.footprint, solid.top});
    return {city.grid, std::move(prisms),
            [ground = city.land.ground](std::vector<const Prism*> block) {
                return fuse(*ground, std::move(block));
            }};
}

}  // namespace malecon
