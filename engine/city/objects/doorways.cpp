#include "doorways.hpp"

#include <bit>

#include "city/roads/streets.hpp"
#include "city/swath.hpp"
#include "designs.hpp"
#include "extents.hpp"

namespace malecon {
namespace {

bool faces_a_street(const City& city, const Doorway& door) {
    constexpr float within = 7;  // metres of the kerb
    const glm::vec2 outside = door.at(-1, 0);
    bool does = false;
    city.road_index.for_each_in(Rect::around(outside, within), [&](std::uint32_t index) {
        const Road& road = city.network.road(RoadId{index});
        for (std::size_t i = 1; i < road.centre.size() && has_pavement(road) && !does; ++i) {
            const glm::vec2 way =
                nearest_on_segment(road.centre[i - 1], road.centre[i], outside) - outside;
            does = glm::length(way) < road.width() / 2 + within &&
                   -glm::dot(way, door.inward) > 0.8f * glm::length(way);
        }
    });
    return does;
}

/// Sets its floor, too.
bool has_room(const City& city, Doorway& door) {
    constexpr float level = 0.2f;  // metres by which the ground under it may rise
    constexpr float half = Doorway::width / 2 + 0.1f;
    const glm::vec2 corner = door.at(Doorway::depth - Doorway::width / 2, 0);
    const Swath hall{corner, door.at(Doorway::depth - Doorway::width / 2, Doorway::length), half};
    const Swath entry{door.at(half + 0.01f, 0), corner, half};
    HeightRange heights;
    for (const glm::vec2 place : {door.threshold, hall.from, hall.to})
        heights.add(city.ground().at(place));
    door.floor = heights.high + pavement_level + paint_level;
    const Polygon& footprint = door.solid->footprint;
    return heights.high - heights.low < level &&
           door.solid->top > door.floor + Doorway::height + 1 && !hall.meets(footprint) &&
           !entry.meets(footprint) && contains(footprint, corner) &&
           is_clear_of_walls(city, hall, door.solid) &&
           is_clear_of_walls(city, {door.at(-1, 0), corner, half}, door.solid);
}

}  // namespace

std::vector<Doorway> doorways_of(const City& city, const Building& building) {
    constexpr float shortest_wall = 6;  // metres, as is the next
    constexpr float wall_for_each = 36;
    std::vector<Doorway> doors;
    for (const Solid& solid : building.solids) {
        if (!solid.design || !stands_on(city.ground(), solid)) continue;
        for_each_edge(solid.footprint.rings.front(), [&](glm::vec2 from, glm::vec2 to) {
            const float length = glm::distance(from, to);
            Random random(std::bit_cast<std::uint32_t>(from.x), std::bit_cast<std::uint32_t>(to.y));
            if (length < shortest_wall || !random.chance(length / wall_for_each)) return;
            // In the middle of a bay, but not the first, where the passage would not fit.
            const float bays = bays_on(length, city.style.designs[*solid.design]);
            if (bays < 2) return;
            const float bay = std::floor(random.between(1, bays)) + 0.5f;
            Doorway door{&solid, from, glm::mix(from, to, bay / bays), left_of(to - from) / length,
                         0};
            if (faces_a_street(city, door) && has_room(city, door)) doors.push_back(door);
        });
    }
    return doors;
}

}  // namespace malecon
