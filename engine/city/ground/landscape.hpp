// The ground of a city, and the water that lies on it.
#pragma once

#include <malecon/culling/ground.hpp>
#include <malecon/engine/city_plan.hpp>

#include <memory>

namespace malecon {

struct Water {
    Polygon shape;
    Rect bounds;
    float level = 0;
};

struct Landscape {
    std::shared_ptr<const Ground> ground = std::make_shared<Ground>();  // the PVS has it too
    // On flat ground, water is only an area like any other.
    std::vector<Water> waters{};
    bool has_sea = false;  // which covers all that is below height 0

    /// The level of any water that stands above the ground at `place`.
    std::optional<float> water_at(glm::vec2 place) const;
};

inline bool is_water(Cover cover) { return cover == Cover::water || cover == Cover::sea; }

/// Shapes the ground of a plan that has some, within `area`. The heights in the plan's roads are
/// then above the sea. `is_aloft` is set for each road that has a bridge or a tunnel.
Landscape shape_landscape(CityPlan& plan, const Rect& area, std::vector<bool>& is_aloft);

/// Stands buildings on the ground: their heights are then above the sea, and those that stood on
/// the ground reach down to the lowest of it.
void found_buildings(const Ground& ground, std::span<Building> buildings);
/// Of a building that is founded.
bool stands_on(const Ground& ground, const Solid& solid);

}  // namespace malecon
