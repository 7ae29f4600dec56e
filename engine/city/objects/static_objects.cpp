#include "static_objects.hpp"

#include <algorithm>

#include "city/roads/fixtures.hpp"
#include "city/roads/streets.hpp"
#include "city/roads/structures.hpp"
#include "extents.hpp"

namespace malecon {
namespace {

constexpr float street_tile_size = 64;  // metres
constexpr float longest_stroke = 7;  // metres by which paint may reach along a road, past its tile

Box box_of(const Building& building) {
    Box box{.ground = {}, .bottom = soil_level};
    for (const Solid& solid : building.solids) {
        box.ground.add(bounds_of(solid.footprint).grown(cornice_depth));
        box.top = std::max(box.top, solid.top);
    }
    return box;
}

/// Of the streets and trees of a tile; empty if it has none.
Box bounds_of_tile(const Townscape& city, const Rect& tile) {
    Box box{.ground = {}, .bottom = lintel_level, .top = tallest_fixture};
    city.road_index.for_each_in(tile, [&](std::uint32_t index) {
        const Rect limit =
            tile.grown(longest_stroke + city.network.road(RoadId{index}).width() / 2);
        const Rect& road = city.road_index.rect(index);
        box.ground.add(Rect{glm::max(road.min, limit.min), glm::min(road.max, limit.max)});
    });
    // Turns may leave the roads' own ground, and fixtures stand beside lanes and reach over them.
    city.lane_index.for_each_in(tile.grown(longest_arm), [&](std::uint32_t index) {
        const Rect limit = tile.grown(longest_arm + 1);
        const Rect lane = city.lane_index.rect(index).grown(longest_arm);
        box.ground.add(Rect{glm::max(lane.min, limit.min), glm::min(lane.max, limit.max)});
    });
    city.slab_index.for_each_in(tile.grown(1), [&](std::uint32_t index) {
        if (is_trench(city.slabs[index])) box.ground.add(city.slab_index.rect(index).grown(1));
    });
    city.tree_index.for_each_in(tile, [&](std::uint32_t index) {
        const Box tree = bounds_of(city.trees[index]);
        box.ground.add(tree.ground);
        box.top = std::max(box.top, tree.top);
    });
    return box;
}

/// With its walls, and with the paint and the fixtures that it may own.
Box box_of(const Slab& slab) {
    return {slab.ground().grown(longest_stroke), std::min(slab.bottom(), 0.0f) + lintel_level,
            slab.top() + (is_roofed(slab) ? tunnel_height : tallest_fixture + 1)};
}

Box box_of(std::span<const Slab> slabs) {
    Box all;
    for (const Slab& slab : slabs) all.add(box_of(slab));
    return all;
}

/// The smallest rectangle around `ring` has a side along an edge of its convex hull.
std::array<glm::vec2, 4> smallest_rectangle(Ring ring, float margin) {
    make_convex_hull(ring);
    std::array<glm::vec2, 4> smallest{};
    float least_area = std::numeric_limits<float>::max();
    for_each_edge(ring, [&](glm::vec2 from, glm::vec2 to) {
        const glm::vec2 axis = glm::normalize(to - from);
        Rect turned;
        for (const glm::vec2 point : ring)
            turned.add(glm::vec2(glm::dot(axis, point - from), cross(axis, point - from)));
        const float area = turned.size().x * turned.size().y;
        if (area >= least_area) return;
        least_area = area;
        smallest = turned.grown(margin).corners();
        for (glm::vec2& corner : smallest)
            corner = from + axis * corner.x + left_of(axis) * corner.y;
    });
    return smallest;
}

}  // namespace

Catalogue list_static_objects(Townscape townscape) {
    using Kind = StaticObject::Kind;
    Catalogue city{std::move(townscape)};
    std::vector<Rect> buildings;
    for (std::uint32_t i = 0; i < city.buildings.size(); ++i) {
        city.objects.push_back({Kind::building, i, box_of(city.buildings[i])});
        buildings.push_back(city.objects.back().bounds.ground);
    }
    city.building_index = {city.grid, std::move(buildings)};

    const bool is_all_underground =
        std::ranges::all_of(
            city.network.plan().junctions,
            [](const Junction& junction) { return junction.position.z <= -roof_depth; }) &&
        city.trenches.empty() && city.trees.empty();
    const Grid tiles = Grid::covering(city.grid.bounds(), street_tile_size);
    tiles.cells_in(city.grid.bounds()).for_each([&](Cell cell) {
        const Box box = bounds_of_tile(city, tiles.rect_of(cell));
        if (box.ground.empty() || is_all_underground) return;
        city.objects.push_back(
            {Kind::street_tile, static_cast<std::uint32_t>(city.street_tiles.size()), box});
        city.street_tiles.push_back(tiles.rect_of(cell));
    });

    for (std::uint32_t i = 0; i < city.network.plan().roads.size(); ++i)
        if (const std::span<const Slab> slabs = slabs_of(city, RoadId{i}); !slabs.empty())
            city.objects.push_back({Kind::structure, i, box_of(slabs)});
    for (std::uint32_t i = 0; i < city.areas.size(); ++i)
        city.objects.push_back(
            {Kind::area, i, {bounds_of(city.areas[i].shape), soil_level, road_level}});
    for (std::uint32_t i = 0; i < city.fittings.size(); ++i)
        city.objects.push_back({Kind::fitting, i, bounds_of(city, city.fittings[i])});

    float bedrock = soil_level;
    for (const Slab& slab : city.slabs)
        if (slab.bottom() < 0) bedrock = std::min(bedrock, slab.bottom() - 1);
    city.objects.push_back(
        {Kind::ground, 0, {city.grid.bounds().grown(longest_range), bedrock, soil_level}});
    return city;
}

std::vector<PvsTarget> pvs_targets_of(const Catalogue& city) {
    std::vector<PvsTarget> targets;
    const Rect known = city.grid.bounds();
    for (std::uint32_t i = 0; i < city.objects.size(); ++i) {
        const auto& [kind, index, bounds] = city.objects[i];
        if (kind == StaticObject::Kind::building) {
            for (const Solid& solid : city.buildings[index].solids)
                targets.push_back({smallest_rectangle(solid.footprint.rings.front(), cornice_depth),
                                   solid.top, ObjectId{i}});
            continue;
        }
        if (kind == StaticObject::Kind::fitting) continue;
        if (kind == StaticObject::Kind::structure) {
            for (const Slab& slab : slabs_of(city, RoadId{index}))
                if (const Box box = box_of(slab); !is_roofed(slab))
                    targets.push_back({box.ground.corners(), box.top, ObjectId{i}});
            continue;
        }
        // The PVS knows nothing beyond the grid, so what reaches out there is seen from everywhere.
        const bool within = known.contains(bounds.ground.min) && known.contains(bounds.ground.max);
        targets.push_back({(within ? bounds.ground : known).corners(), bounds.top, ObjectId{i}});
    }
    return targets;
}

Relief relief_of(const Catalogue& city) {
    constexpr float overhang = 1;  // metres, of a vehicle's body past a slab or above its slope
    Relief relief;
    for (std::uint32_t i = 0; i < city.objects.size(); ++i) {
        if (city.objects[i].kind != StaticObject::Kind::structure) continue;
        for (const Slab& slab : slabs_of(city, RoadId{city.objects[i].index})) {
            const Rect ground = slab.ground().grown(overhang);
            if (slab.top() > 0) relief.raised.push_back({ground, 0, slab.top() + overhang});
            if (slab.bottom() < 0) relief.sunken.push_back({ground, ObjectId{i}, is_trench(slab)});
        }
    }
    for (std::uint32_t i = 0; i < city.objects.size(); ++i)
        if (city.objects[i].kind == StaticObject::Kind::fitting)
            relief.sunken.push_back({city.objects[i].bounds.ground, ObjectId{i}, false});
    return relief;
}

}  // namespace malecon
