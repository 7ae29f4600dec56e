#include "town_plan.hpp"

#include <fmt/format.h>
#include <malecon/culling/grid.hpp>
#include <malecon/engine/error.hpp>

#include <algorithm>
#include <set>

#include "anchors.hpp"
#include "city/plan_faults.hpp"
#include "import/infill.hpp"
#include "models.hpp"
#include "style/dressing.hpp"
#include "town_roads.hpp"

namespace malecon {
namespace {

/// A field of their own, over any that the plan has.
void shape_the_ground(std::span<const Town::Stroke> strokes, CityPlan& plan) {
    constexpr float margin = 400;  // metres, over which it fades into the next field
    constexpr float most_samples = 1e6f;
    constexpr int smoothings = 12;
    if (strokes.empty()) return;
    Rect area;
    for (const Town::Stroke& stroke : strokes)
        area.add(bounds_of(stroke.points).grown(stroke.radius + margin));
    const float spacing =
        std::max(8.0f, std::ceil(std::sqrt(area.size().x * area.size().y / most_samples)));
    const Grid grid = Grid::covering(area, spacing);
    HeightField field{grid.origin, spacing, grid.size, std::vector<float>(grid.cell_count())};
    if (!plan.ground.empty())
        grid.cells_in(grid.bounds()).for_each([&](Cell at) {
            field[at] = height_in(plan.ground, field.place_of(at));
        });

    for (const Town::Stroke& stroke : strokes) {
        std::vector<std::pair<Cell, float>> weights;
        grid.cells_in(bounds_of(stroke.points).grown(stroke.radius)).for_each([&](Cell at) {
            if (const float gap = foot_on(stroke.points, field.place_of(at)).gap;
                gap < stroke.radius)
                weights.emplace_back(at, 1 - glm::smoothstep(0.0f, stroke.radius, gap));
        });
        for (const auto& [at, weight] : weights) field[at] += weight * stroke.rise;
        for (int pass = 0; stroke.smooths && pass < smoothings; ++pass)
            for (const auto& [at, weight] : weights) {
                float sum = 0;
                for (const Cell step : {Cell(1, 0), Cell(-1, 0), Cell(0, 1), Cell(0, -1)})
                    sum += field[glm::clamp(at + step, Cell(0), field.size - 1)];
                field[at] = std::lerp(field[at], sum / 4, weight);
            }
    }
    plan.ground.insert(plan.ground.begin(), std::move(field));
}

template <class Item>
void erase_and_add(std::vector<Item>& items, const std::set<std::size_t>& gone,
                   const std::vector<Item>& added) {
    for (auto index = gone.rbegin(); index != gone.rend(); ++index)
        items.erase(items.begin() + static_cast<std::ptrdiff_t>(*index));
    items.insert(items.end(), added.begin(), added.end());
}

}  // namespace

std::vector<Flaw> lay_out(const Town& town, bool has_infill, CityPlan& plan) {
    // All are found before any has moved.
    std::vector<Flaw> flaws;
    std::map<MapThing, std::set<std::size_t>> gone;
    for (std::size_t i = 0; i < town.removed.size(); ++i)
        if (const std::optional<std::size_t> index = find_anchored(plan, town.removed[i]))
            gone[town.removed[i].kind].insert(*index);
        else
            flaws.push_back({Flaw::Kind::not_in_map, "removed", i, town.removed[i].at});
    std::map<std::size_t, const Town::ChangedBuilding*> changes;
    for (std::size_t i = 0; i < town.changed_buildings.size(); ++i)
        if (const std::optional<std::size_t> index =
                find_anchored(plan, town.changed_buildings[i].anchor))
            changes[*index] = &town.changed_buildings[i];
        else
            flaws.push_back({Flaw::Kind::not_in_map, "changed_building", i,
                             town.changed_buildings[i].anchor.at});

    lay_roads(town, plan, flaws);
    for (const auto& [index, change] : changes)
        plan.buildings[index] = changed(plan.buildings[index], *change);
    for (const std::size_t index : gone[MapThing::building]) plan.buildings[index] = {};
    erase_and_add(plan.buildings, {}, town.buildings);
    for (const Town::Parked& car : town.cars)
        plan.buildings.push_back(model_of(car, town.style.value_or(plan.style)));
    for (const auto& [object, siting] : town.copies)
        plan.buildings.push_back(model_of(town.objects[object], siting));
    erase_and_add(plan.trees, gone[MapThing::tree], town.trees);
    erase_and_add(plan.areas, gone[MapThing::area], town.areas);
    erase_and_add(plan.props, gone[MapThing::prop], town.props);
    shape_the_ground(town.ground, plan);
    plan.baked = {};

    if (plan.roads.roads.empty())
        throw InputError(fmt::format("{} has no road. Give it a [[road]], or a base.", plan.name));
    if (const std::optional<std::string> fault = fault_in(plan))
        throw InputError(fmt::format("{} cannot be built: {}.", plan.name, *fault));
    if (has_infill) fill_blocks(plan);
    if (town.style) dress(plan, *town.style);
    return flaws;
}

Building changed(Building building, const Town::ChangedBuilding& change) {
    float height = 0.01f;
    for (const Solid& solid : building.solids)
        height = std::max(height, solid.top + solid.roof.height);
    const float stretch = change.height.value_or(height) / height;
    const auto move = [&](glm::vec2 point) { return change.siting.of(point - change.anchor.at); };
    for (Solid& solid : building.solids) {
        for (Ring& ring : solid.footprint.rings) std::ranges::transform(ring, ring.begin(), move);
        solid.base *= stretch;
        solid.top *= stretch;
        solid.roof.height *= stretch;
        solid.roof.facing += change.siting.heading;
        Mapped& mapped = solid.mapped;
        if (mapped.roof_facing) *mapped.roof_facing += change.siting.heading;
        if (change.height) mapped.height = Mapped::Height::with_roof;
        if (change.colour) solid.colour = mapped.colour = change.colour;
    }
    for (Facet& facet : building.facets)
        for (glm::vec3& corner : facet.corners) corner = {move(corner), corner.z * stretch};
    return building;
}

std::pair<const char*, const char*> words_for(Flaw::Kind kind) {
    constexpr std::array<std::pair<const char*, const char*>,
                         index_of(Flaw::Kind::turns_are_fixed) + 1>
        words{{
            {"This road joins no other.", "Esta calle no se une a ninguna otra."},
            {"This road ends beside another, and does not join it.",
             "Esta calle acaba junto a otra sin unirse a ella."},
            {"This road crosses another with no junction, bridge or tunnel.",
             "Esta calle cruza otra sin cruce, puente ni túnel."},
            {"No roads meet here, so this junction does nothing.",
             "Aquí no se unen calles, así que este cruce no hace nada."},
            {"This junction has no road at one of the headings that it names.",
             "Este cruce no tiene calle en uno de los rumbos que nombra."},
            {"The map no longer has this, so the change is left out.",
             "El mapa ya no tiene esto, así que se omite el cambio."},
            {"This map spells out its own turns and lights, so this is left out.",
             "Este mapa detalla sus giros y semáforos, así que esto se omite."},
        }};
    return words.at(index_of(kind));
}

}  // namespace malecon
