#include "passages.hpp"

#include <tbb/parallel_for_each.h>

#include "city/roads/streets.hpp"
#include "city/roads/structures.hpp"
#include "roofs.hpp"

namespace malecon {
namespace {

constexpr float headroom = 4.6f;           // metres
constexpr float thinnest_wall = 0.5f;      // metres; a thinner remnant goes too
constexpr float narrowest_passage = 2.2f;  // metres; a road that bites less just trims the building

bool touches(const Strip& strip, const Polygon& footprint) {
    bool touching = contains(footprint, strip.centre.front());
    const auto near = [&](glm::vec2 a, glm::vec2 b, glm::vec2 point) {
        return glm::distance(nearest_on_segment(a, b, point), point) < strip.half_width;
    };
    const auto straddles = [](glm::vec2 a, glm::vec2 b, glm::vec2 c, glm::vec2 d) {
        return (cross(b - a, c - a) > 0) != (cross(b - a, d - a) > 0);
    };
    for (std::size_t i = 1; i < strip.centre.size() && !touching; ++i) {
        const glm::vec2 c = strip.centre[i - 1];
        const glm::vec2 d = strip.centre[i];
        for_each_edge(footprint, [&](glm::vec2 a, glm::vec2 b) {
            touching = touching || near(c, d, a) || near(a, b, c) || near(a, b, d) ||
                       (straddles(a, b, c, d) && straddles(c, d, a, b));
        });
    }
    return touching;
}

/// The roads that pass through a solid, and the heights of the lowest and the highest.
struct Crossing {
    std::vector<Region> roads;
    HeightRange heights;
    bool is_in_the_open = false;  // or else all are in tunnels, through its foundations

    void add(Region road, const HeightRange& its_heights, bool is_open) {
        roads.push_back(std::move(road));
        heights.add(its_heights);
        is_in_the_open = is_in_the_open || is_open;
    }
};

HeightRange heights_within(const Ground& ground, const Strip& strip, const Rect& area) {
    HeightRange heights;
    for (const glm::vec2 corner : area.corners()) {
        glm::vec2 nearest = strip.centre.front();
        for (std::size_t i = 1; i < strip.centre.size(); ++i)
            if (const glm::vec2 own =
                    nearest_on_segment(strip.centre[i - 1], strip.centre[i], corner);
                glm::distance(own, corner) < glm::distance(nearest, corner))
                nearest = own;
        heights.add(ground.at(nearest));
    }
    return heights;
}

Crossing crossing_of(const Roadworks& city, const Solid& solid) {
    Crossing crossing;
    const Ground& ground = city.ground();
    const Rect bounds = bounds_of(solid.footprint);
    if (solid.base < ground.range_in(bounds).high + headroom && may_meet_a_strip(city, bounds))
        for (const Strip& strip : strips_near(city, bounds))
            if (touches(strip, solid.footprint))
                crossing.add(strip.region(), heights_within(ground, strip, bounds), true);
    city.slab_index.for_each_in(bounds, [&](std::uint32_t index) {
        const Slab& slab = city.slabs[index];
        const float top = slab.top() + (is_roofed(slab) ? roof_depth - headroom : 0);
        if (solid.base >= top + headroom || solid.top <= slab.bottom()) return;
        const float surface = is_roofed(slab) ? top : ground.at(slab.ground().centre());
        if (Region road = region_of(slab).grown(0.01f); !(road & Region(solid.footprint)).empty())
            crossing.add(std::move(road), {slab.bottom(), std::max(top, surface)},
                         !is_roofed(slab));
    });
    return crossing;
}

bool is_in_the_way(const Roadworks& city, std::span<const Facet> facets) {
    constexpr float stride = 1;  // metres, as is the next
    constexpr float half_a_car = 1.2f;
    return std::ranges::any_of(facets, [&](const Facet& facet) {
        for (std::size_t i = 0; i < 3; ++i) {
            const glm::vec3 from = facet.corners[i];
            const glm::vec3 step = facet.corners[(i + 1) % 3] - from;
            const int count = 1 + static_cast<int>(glm::length(glm::vec2(step)) / stride);
            for (int k = 0; k < count; ++k)
                if (const glm::vec3 point =
                        from + step * static_cast<float>(k) / static_cast<float>(count);
                    city.ground().rise_of(point) < traffic_height &&
                    is_near_lane(city, city.ground().under(point), half_a_car, half_a_car))
                    return true;
        }
        return false;
    });
}

/// Appends what is left of `solid`. A roof that would stand in the way of a bridge is made flat.
void open(const Roadworks& city, Solid solid, std::vector<Solid>& opened) {
    const Rect bounds = bounds_of(solid.footprint);
    if (const float summit = summit_of(solid); summit > solid.top)
        city.slab_index.for_each_in(bounds, [&](std::uint32_t index) {
            const Slab& deck = city.slabs[index];
            if (deck.top() + headroom > solid.top && deck.bottom() - deck_thickness < summit &&
                !(region_of(deck) & Region(solid.footprint)).empty())
                solid.roof = {.colour = solid.roof.colour};
        });
    Crossing crossing = crossing_of(city, solid);
    if (crossing.roads.empty()) {
        opened.push_back(std::move(solid));
        return;
    }
    const Region road = Region::union_of(std::move(crossing.roads));
    const Region whole(solid.footprint);
    const auto keep = [&](const Region& region, float base, float top, float least_width) {
        for (Polygon& piece : region.polygons())
            if (!Region(piece).grown(-least_width / 2).empty()) {
                Solid& kept = opened.emplace_back(solid);
                kept.footprint = std::move(piece);
                kept.base = base;
                kept.top = top;
                kept.roof.rooftop = Rooftop::none;
                if (top < solid.top) kept.roof = {.colour = solid.roof.colour};
            }
    };
    keep(whole - road, solid.base, solid.top, thinnest_wall);
    for (const glm::vec2 rest : {glm::vec2(solid.base, crossing.heights.low - deck_thickness),
                                 glm::vec2(crossing.heights.high + headroom, solid.top)})
        if (rest.y > rest.x + thinnest_wall)
            keep(whole & road, rest.x, rest.y,
                 crossing.is_in_the_open ? narrowest_passage : thinnest_wall);
}

}  // namespace

std::vector<Building> open_passages(const Roadworks& city, std::vector<Building> buildings) {
    tbb::parallel_for_each(buildings, [&](Building& building) {
        if (is_in_the_way(city, building.facets)) building = {};
        std::vector<Solid> opened;
        for (Solid& solid : building.solids) open(city, std::move(solid), opened);
        building.solids = std::move(opened);
    });
    return buildings;
}

}  // namespace malecon
