#include "obstacles.hpp"

#include "city/objects/props.hpp"
#include "city/objects/trees.hpp"
#include "city/roads/fixtures.hpp"
#include "city/roads/parking.hpp"
#include "city/roads/structures.hpp"

namespace malecon {
namespace {

/// With its face along the edge, and its thickness to the left of that.
void add_wall(glm::vec2 from, glm::vec2 to, glm::vec2 heights, const Rect& area,
              std::vector<Obstacle>& obstacles) {
    const float length = glm::distance(from, to);
    if (length < 0.01f || !bounds_of(std::array{from, to}).overlaps(area)) return;
    const glm::vec2 forward = (to - from) / length;
    obstacles.push_back(
        {{(from + to + left_of(forward) * wall_thickness) / 2.0f, (heights.x + heights.y) / 2},
         forward,
         glm::vec3(length, wall_thickness, heights.y - heights.x) / 2.0f});
}

/// A cutting has a parapet too, which keeps a car from falling in.
void add_slab_wall(const City& city, const Slab& slab, glm::vec2 from, glm::vec2 to,
                   const Rect& area, std::vector<Obstacle>& obstacles) {
    constexpr int parts = 4;
    std::optional<glm::vec2> heights;
    for (int i = 0; i <= parts; ++i) {
        const glm::vec2 place = glm::mix(from, to, static_cast<float>(i) / parts);
        std::optional<glm::vec2> wall = wall_at(city, slab, {place, slab.height_at(place)},
                                                -left_of(glm::normalize(to - from)));
        if (wall && is_trench(slab))
            wall->y = std::max(city.ground().at(place), wall->x) + parapet_height;
        const bool is_at_an_end = i == 0 || i == parts;
        if (wall ? is_in_traffics_way(city, place, wall->x, wall->y) : !is_at_an_end) return;
        if (i == parts / 2) heights = wall;
    }
    if (heights) add_wall(to, from, *heights, area, obstacles);
}

Obstacle post_at(glm::vec3 foot, float radius) {
    return {foot + glm::vec3(0, 0, 1), {1, 0}, {radius, radius, 1}};
}

}  // namespace

std::vector<Obstacle> obstacles_in(const City& city, Cell cell) {
    constexpr float trunk = 0.22f;  // metres
    const Rect area = city.grid.rect_of(cell);
    std::vector<Obstacle> obstacles;
    city.building_index.for_each_in(area, [&](std::uint32_t index) {
        for (const Solid& solid : city.buildings[index].solids)
            for_each_edge(solid.footprint, [&](glm::vec2 from, glm::vec2 to) {
                add_wall(from, to, {solid.base, solid.top}, area, obstacles);
            });
    });
    city.slab_index.for_each_in(area, [&](std::uint32_t index) {
        const Slab& slab = city.slabs[index];
        for_each_edge(slab.outline(), [&](glm::vec2 from, glm::vec2 to) {
            add_slab_wall(city, slab, from, to, area, obstacles);
        });
    });
    city.prop_index.for_each_in(area, [&](std::uint32_t index) {
        const PropPiece& prop = city.props[index];
        if (!prop.is_solid()) return;
        const glm::vec3 half(glm::distance(prop.from, prop.to) / 2, half_width_of(prop),
                             prop.height / 2);
        obstacles.push_back({city.ground().under(prop.middle()) + glm::vec3(0, 0, half.z),
                             glm::normalize(prop.to - prop.from), half});
    });
    city.tree_index.for_each_in(area, [&](std::uint32_t index) {
        obstacles.push_back(post_at(city.ground().under(city.trees[index].position), trunk));
    });
    for (const Tree& tree : wild_trees_in(city, area))
        obstacles.push_back(post_at(city.ground().under(tree.position), trunk));
    for (const Fixture& fixture : fixtures_in(city, area))
        obstacles.push_back(post_at(fixture.foot, 0.09f));
    for (const Bay& bay : bays_near(city, area))
        for (const auto& [pose, look] : bay.cars) {
            const VehicleModel& body = look.vehicle();
            if (Rect::around(pose.position, body.length / 2).overlaps(area))
                obstacles.push_back({pose.position + glm::vec3(0, 0, body.height / 2),
                                     pose.forward(),
                                     glm::vec3(body.length, body.width, body.height) / 2.0f});
        }
    return obstacles;
}

}  // namespace malecon
