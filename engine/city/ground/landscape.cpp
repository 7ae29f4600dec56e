#include "landscape.hpp"

#include <tbb/parallel_for_each.h>

#include "city/objects/extents.hpp"
#include "earthworks.hpp"
#include "profiles.hpp"
#include "waters.hpp"

namespace malecon {
namespace {

/// At the lowest of the ground, since its facets cannot reach down.
void set_down(const Ground& ground, Building& model) {
    const float footing = ground.range_in(bounds_of(model.facets).ground).low;
    for (Facet& facet : model.facets)
        for (glm::vec3& corner : facet.corners) corner.z += footing;
    for (Solid& solid : model.solids) {
        solid.base += footing;
        solid.top += footing;
    }
}

}  // namespace

std::optional<float> Landscape::water_at(glm::vec2 place) const {
    const float bed = ground->at(place);
    if (has_sea && bed < 0) return 0;
    for (const auto& [shape, bounds, level] : waters)
        if (bed < level && bounds.contains(place) && contains(shape, place)) return level;
    return std::nullopt;
}

Landscape shape_landscape(CityPlan& plan, const Rect& area, std::vector<bool>& is_aloft) {
    constexpr float above_water = 2;  // metres, for a road that has no reason to be higher
    const std::vector<HeightField> survey =
        plan.roads.is_exact ? plan.ground : std::vector<HeightField>();
    Ground ground(std::move(plan.ground), area);
    Landscape land;
    land.has_sea = std::ranges::count(plan.areas, Cover::sea, &Area::cover) > 0;
    land.waters = level_waters(plan, ground.corners());

    flood(ground.corners(), land.waters, above_water);
    const std::vector<RoadPiece> pieces = lay_profiles(plan.roads, [&](glm::vec2 place) {
        if (!survey.empty()) return height_in(survey, place);
        return land.has_sea ? std::max(ground.at(place), above_water) : ground.at(place);
    });
    flood(ground.corners(), land.waters, -water_depth);
    ground.work(earthworks_for(ground, plan.roads, pieces, land.waters));

    is_aloft.assign(plan.roads.roads.size(), false);
    for (const RoadPiece& piece : pieces)
        if (piece.structure != Structure::none) is_aloft[index_of(piece.road)] = true;
    land.ground = std::make_shared<Ground>(std::move(ground));
    return land;
}

void found_buildings(const Ground& ground, std::span<Building> buildings) {
    constexpr float least_showing = 3;  // metres, on the uphill side
    if (ground.is_flat()) return;
    tbb::parallel_for_each(buildings, [&](Building& building) {
        if (!building.facets.empty()) return set_down(ground, building);
        HeightRange around;
        Rect extent;
        float height = 0;
        for (const Solid& solid : building.solids) {
            for (const glm::vec2 corner : solid.footprint.rings.front())
                around.add(ground.at(corner));
            extent.add(bounds_of(solid.footprint));
            height = std::max(height, solid.top);
        }
        if (extent.empty()) return;
        const float floor = std::max((around.low + around.high) / 2,
                                     around.high + std::min(least_showing - height, 0.0f));
        const float footing = ground.range_in(extent).low;
        for (Solid& solid : building.solids) {
            solid.base = solid.stands_on_ground() ? footing : floor + solid.base;
            solid.top += floor;
        }
    });
}

bool stands_on(const Ground& ground, const Solid& solid) {
    return ground.is_flat() ? solid.stands_on_ground()
                            : solid.base <= ground.range_in(bounds_of(solid.footprint)).low;
}

}  // namespace malecon
