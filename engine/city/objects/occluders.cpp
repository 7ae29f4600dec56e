#include "occluders.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "city/region.hpp"
#include "city/roads/structures.hpp"

namespace malecon {
namespace {

/// Solids down to this share of the tallest one left make one prism, as tall as the lowest of them.
constexpr float like_height = 0.85f;
constexpr float like_step = 5;         // metres more, for a terrace that steps down a hill
constexpr float touching_gap = 0.01f;  // metres; whether there is a gap is for the union to say

using Block = std::vector<const Solid*>;

float ground_under(const Streets& city, const Solid& solid) {
    return city.ground().at(solid.footprint.rings.front().front());
}

/// An occluder hides all that is beneath it too. Among hills, one may see through a tunnel there.
bool occludes(const Roadworks& city, const Solid& solid) {
    bool is_undermined = false;
    if (!city.ground().is_flat())
        city.slab_index.for_each_in(bounds_of(solid.footprint), [&](std::uint32_t index) {
            is_undermined = is_undermined || is_sunken(city.slabs[index]);
        });
    return !is_undermined && stands_on(city.ground(), solid) &&
           solid.top > ground_under(city, solid) + pvs_highest_eye;
}

bool has_corner_on(const Polygon& a, const Polygon& b) {
    return std::ranges::any_of(a.rings.front(), [&](glm::vec2 corner) {
        bool on_edge = false;
        for_each_edge(b, [&](glm::vec2 from, glm::vec2 to) {
            on_edge = on_edge ||
                      glm::distance(nearest_on_segment(from, to, corner), corner) < touching_gap;
        });
        return on_edge || contains(b, corner);
    });
}

std::vector<Block> blocks_of(const Townscape& city) {
    Block solids;
    std::vector<Rect> bounds;
    for (const Building& building : city.buildings)
        for (const Solid& solid : building.solids)
            if (occludes(city, solid)) {
                solids.push_back(&solid);
                bounds.push_back(bounds_of(solid.footprint));
            }
    const RectIndex index(city.grid, std::move(bounds));

    std::vector<Block> blocks;
    std::vector<bool> taken(solids.size());
    for (std::uint32_t first = 0; first < solids.size(); ++first) {
        if (taken[first]) continue;
        taken[first] = true;
        Block& block = blocks.emplace_back(1, solids[first]);
        for (std::size_t i = 0; i < block.size(); ++i) {
            const Polygon& footprint = block[i]->footprint;
            index.for_each_in(bounds_of(footprint).grown(touching_gap), [&](std::uint32_t other) {
                const Polygon& neighbour = solids[other]->footprint;
                if (taken[other] ||
                    !(has_corner_on(footprint, neighbour) || has_corner_on(neighbour, footprint)))
                    return;
                taken[other] = true;
                block.push_back(solids[other]);
            });
        }
    }
    return blocks;
}

/// Slices the block from the top down. Each slice is all that stands at least that tall.
std::vector<Prism> prisms_of(const Streets& city, Block block) {
    std::ranges::stable_sort(block, std::greater(), &Solid::top);
    std::vector<Prism> prisms;
    Region slice;
    for (auto next = block.begin(); next != block.end();) {
        const float foot = ground_under(city, **next);
        const float lowest =
            foot + ((*next)->top - foot) * like_height - (city.ground().is_flat() ? 0 : like_step);
        float height = 0;
        std::vector<Region> joining;
        for (; next != block.end() && (*next)->top >= lowest; ++next) {
            joining.emplace_back((*next)->footprint);
            height = (*next)->top;
        }
        joining.push_back(std::move(slice));
        slice = Region::union_of(std::move(joining));
        for (Polygon& footprint : slice.grown(-occluder_margin).polygons())
            prisms.push_back({std::move(footprint), height});
    }
    return prisms;
}

}  // namespace

std::vector<Prism> plain_prisms(const Townscape& city) {
    std::vector<Prism> prisms;
    for (const Building& building : city.buildings)
        for (const Solid& solid : building.solids)
            if (occludes(city, solid)) prisms.push_back({solid.footprint, solid.top});
    return prisms;
}

std::vector<Prism> fuse_occluders(const Townscape& city) {
    const std::vector<Block> blocks = blocks_of(city);
    std::vector<std::vector<Prism>> by_block(blocks.size());
    tbb::parallel_for(std::size_t{0}, blocks.size(),
                      [&](std::size_t i) { by_block[i] = prisms_of(city, blocks[i]); });
    std::vector<Prism> prisms;
    for (std::vector<Prism>& some : by_block) std::ranges::move(some, std::back_inserter(prisms));
    return prisms;
}

}  // namespace malecon
