#include "static_objects.hpp"

#include <algorithm>

#include "city/ground/waters.hpp"
#include "city/roads/fixtures.hpp"
#include "city/roads/streets.hpp"
#include "city/roads/structures.hpp"
#include "extents.hpp"
#include "roofs.hpp"
#include "shops.hpp"
#include "trees.hpp"

namespace malecon {
namespace {

constexpr float street_tile_size = 64;  // metres
constexpr float longest_stroke = 7;  // metres by which paint may reach along a road, past its tile

Box box_of(const Townscape& city, const Building& building) {
    Box box = bounds_of(building.facets);
    for (const Solid& solid : building.solids)
        box.add({bounds_of(solid.footprint).grown(overhang_of(city, solid)),
                 solid.base + soil_level, summit_of(solid)});
    return box;
}

/// Of the streets, footways, props and trees of a tile; empty if it has none.
Box bounds_of_tile(const Townscape& city, const Rect& tile) {
    Box box;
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
    city.footway_index.for_each_in(tile, [&](std::uint32_t index) {
        if (tile.contains((city.footways[index].from + city.footways[index].to) / 2.0f))
            box.ground.add(city.footway_index.rect(index));
    });
    city.prop_index.for_each_in(tile, [&](std::uint32_t index) {
        if (tile.contains(city.props[index].middle())) box.ground.add(city.prop_index.rect(index));
    });
    HeightRange heights;
    city.slab_index.for_each_in(tile.grown(1), [&](std::uint32_t index) {
        if (!is_trench(city.slabs[index])) return;
        box.ground.add(city.slab_index.rect(index).grown(1));
        heights.add(city.slabs[index].bottom() + roof_depth);  // a portal's face reaches down
    });
    if (!box.ground.empty()) {
        const HeightRange ground = city.ground().range_in(box.ground);
        box.bottom = std::min(ground.low, city.ground().is_flat() ? 0 : heights.low) + lintel_level;
        box.top = ground.high + tallest_fixture + city.ground().unevenness();
    }
    city.tree_index.for_each_in(
        tile, [&](std::uint32_t index) { box.add(bounds_of(city, city.trees[index])); });
    if (!box.ground.empty())
        box.top = std::max(box.top, city.ground().at(tile.centre()) + tallest_fixture);
    return box;
}

/// With its walls, and with the paint and the fixtures that it may own.
Box box_of(const Slab& slab) {
    const float tallest =
        is_roofed(slab) ? tunnel_height : std::max(tallest_fixture + 1, 1 - slab.rise.low);
    return {slab.ground().grown(longest_stroke),
            slab.bottom() - std::max(slab.rise.high, 0.0f) + lintel_level, slab.top() + tallest};
}

Box box_of(std::span<const Slab> slabs) {
    Box all;
    for (const Slab& slab : slabs) all.add(box_of(slab));
    return all;
}

/// Small where it has many triangles, and large where it is seldom seen: beyond the grid.
void list_land(Catalogue& city, const Rect& tile) {
    constexpr float smallest = 64;  // metres
    const Ground& ground = city.ground();
    const bool is_known = city.grid.bounds().grown(-1).overlaps(tile);
    bool is_too_large = is_known && tile.size().x > 2 * smallest;
    if (is_known && tile.size().x == 2 * smallest)
        Ground::cells_in(tile).for_each(
            [&](Cell cell) { is_too_large = is_too_large || ground.is_worked(cell); });
    if (is_too_large) {
        for (const glm::vec2 corner : tile.corners())
            list_land(city, bounds_of(std::array{corner, tile.centre()}));
        return;
    }
    const HeightRange heights = is_known ? ground.range_in(tile) : ground.rough_range_in(tile);
    Box box{tile, heights.low + root_level, heights.high};
    if (city.land.has_sea) box.top = std::max(box.top, 0.0f);
    for (const Water& water : city.land.waters)
        if (water.bounds.overlaps(tile) && water.level < heights.high + 2 * water_depth)
            box.top = std::max(box.top, water.level);
    city.area_index.for_each_in(tile, [&](std::uint32_t index) {
        if (is_known && city.areas[index].cover == Cover::wood)
            box.add({tile.grown(widest_crown * tallest_wild_tree), box.bottom,
                     heights.high + tallest_wild_tree});
    });
    city.objects.push_back(
        {StaticObject::Kind::land, static_cast<std::uint32_t>(city.land_tiles.size()), box});
    city.land_tiles.push_back(tile);
}

/// Land that reaches beyond the grid.
bool is_outlying(const Catalogue& city, ObjectId object) {
    const auto& [kind, index, bounds] = city.objects[index_of(object)];
    const Rect known = city.grid.bounds();
    return kind == StaticObject::Kind::land &&
           !(known.contains(bounds.ground.min) && known.contains(bounds.ground.max));
}

}  // namespace

Catalogue list_static_objects(Townscape townscape) {
    using Kind = StaticObject::Kind;
    Catalogue city{std::move(townscape)};
    std::vector<Rect> buildings;
    for (std::uint32_t i = 0; i < city.buildings.size(); ++i) {
        city.objects.push_back({Kind::building, i, box_of(city, city.buildings[i])});
        buildings.push_back(city.objects.back().bounds.ground);
    }
    city.building_index = {city.grid, std::move(buildings)};

    const bool is_all_underground =
        std::ranges::all_of(city.network.plan().junctions,
                            [&](const Junction& junction) {
                                return city.ground().rise_of(junction.position) <= -roof_depth;
                            }) &&
        std::ranges::none_of(city.slabs, is_trench) && city.trees.empty();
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
    for (std::uint32_t i = 0; i < city.areas.size() && city.ground().is_flat(); ++i)
        city.objects.push_back(
            {Kind::area, i, {bounds_of(city.areas[i].shape), soil_level, road_level}});
    for (std::uint32_t i = 0; i < city.fittings.size(); ++i)
        city.objects.push_back({Kind::fitting, i, bounds_of(city, city.fittings[i])});

    const Rect all = city.grid.bounds().grown(longest_range);
    if (!city.ground().is_flat()) {
        constexpr float largest_land_tile = 512;  // metres
        const Grid land = Grid::covering(all, largest_land_tile);
        land.cells_in(all).for_each([&](Cell cell) { list_land(city, land.rect_of(cell)); });
        return city;
    }
    float bedrock = soil_level;
    for (const Slab& slab : city.slabs)
        if (is_sunken(slab)) bedrock = std::min(bedrock, slab.bottom() - 1);
    city.objects.push_back({Kind::ground, 0, {all, bedrock, soil_level}});
    return city;
}

std::vector<PvsTarget> pvs_targets_of(const Catalogue& city) {
    std::vector<PvsTarget> targets;
    const Rect known = city.grid.bounds();
    for (std::uint32_t i = 0; i < city.objects.size(); ++i) {
        const auto& [kind, index, bounds] = city.objects[i];
        if (kind == StaticObject::Kind::building && city.buildings[index].facets.empty()) {
            for (const Solid& solid : city.buildings[index].solids)
                targets.push_back(
                    {smallest_rectangle(solid.footprint.rings.front(), overhang_of(city, solid)),
                     summit_of(solid), ObjectId{i}});
            continue;
        }
        if (kind == StaticObject::Kind::fitting || is_outlying(city, ObjectId{i})) continue;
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
            if (slab.rise.high > 0) relief.raised.push_back({ground, 0, slab.top() + overhang});
            if (is_sunken(slab))
                relief.sunken.push_back({ground, ObjectId{i}, is_trench(slab), slab.bottom()});
        }
    }
    for (std::uint32_t i = 0; i < city.objects.size(); ++i)
        if (city.objects[i].kind == StaticObject::Kind::fitting)
            relief.sunken.push_back(
                {city.objects[i].bounds.ground, ObjectId{i}, false, city.objects[i].bounds.bottom});
    if (city.ground().is_flat()) return relief;

    relief.ground = city.land.ground;
    for (const Road& road : city.network.plan().roads)
        for (std::size_t i = 1; i < road.centre.size(); ++i)
            if (const std::array ends{road.centre[i - 1], road.centre[i]};
                city.ground().holds(ends[1]))
                relief.raised.push_back(
                    {bounds_of(std::array<glm::vec2, 2>{ends[0], ends[1]}).grown(road.width() / 2),
                     0, std::max(ends[0].z, ends[1].z) + city.ground().unevenness()});
    for (std::uint32_t i = 0; i < city.objects.size(); ++i)
        if (is_outlying(city, ObjectId{i}))
            relief.outlying.push_back({city.objects[i].bounds.ground, ObjectId{i}});
    return relief;
}

}  // namespace malecon
