#include "trees.hpp"

#include <malecon/traffic/random.hpp>

#include "city/roads/structures.hpp"
#include "extents.hpp"

namespace malecon {

bool has_room(const Roadworks& city, const Tree& tree) {
    constexpr float clearance = 2.2f;  // metres from the middle of a lane
    const glm::vec3 foot = city.ground().under(tree.position);
    return !is_near_lane(city, foot, clearance, clearance + 1) &&
           !is_near_slab(city, foot, bounds_of(city, tree).ground.size().x / 2, foot.z - roof_depth,
                         foot.z + tree.height) &&
           !city.land.water_at(foot);
}

std::optional<Cover> cover_at(const Townscape& city, glm::vec2 place) {
    std::optional<std::uint32_t> smallest;
    city.area_index.for_each_in(Rect::around(place, 0), [&](std::uint32_t index) {
        if ((!smallest || lies_over(city, index, *smallest)) &&
            contains(city.areas[index].shape, place))
            smallest = index;
    });
    return smallest ? std::optional(city.areas[*smallest].cover) : std::nullopt;
}

std::vector<Tree> wild_trees_in(const City& city, const Rect& area) {
    constexpr float spacing = 12;      // metres
    constexpr float off_the_road = 7;  // metres from the middle of a lane
    constexpr float steepest = 1.1f;
    std::vector<Tree> trees;
    bool has_wood = false;
    city.area_index.for_each_in(area, [&](std::uint32_t index) {
        has_wood = has_wood || city.areas[index].cover == Cover::wood;
    });
    if (!has_wood || city.ground().is_flat() || !city.grid.bounds().grown(-1).overlaps(area))
        return trees;
    CellRange{glm::floor(area.min / spacing), glm::floor(area.max / spacing)}.for_each(
        [&](Cell at) {
            Random random(static_cast<std::uint32_t>(at.x), static_cast<std::uint32_t>(at.y));
            const Tree tree{(glm::vec2(at) + glm::vec2{random.unit(), random.unit()}) * spacing,
                            random.between(0.6f, 1) * tallest_wild_tree,
                            random.chance(0.6f) ? TreeKind::pine : TreeKind::broadleaf};
            const glm::vec3 foot = city.ground().under(tree.position);
            if (area.contains(foot) && cover_at(city, foot) == Cover::wood &&
                has_room(city, tree) &&
                glm::length(city.ground().slope_at(foot, Ground::step)) < steepest &&
                !is_near_lane(city, foot, off_the_road, off_the_road) &&
                !is_in_building(city, foot + glm::vec3(0, 0, 1), 3))
                trees.push_back(tree);
        });
    return trees;
}

}  // namespace malecon
