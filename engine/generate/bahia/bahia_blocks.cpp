// What stands on each block of bahia.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "bahia.hpp"

namespace malecon {
namespace {

constexpr Colour limestone = Colour::hex(0xeee4cf);
constexpr float smallest_block = 260;  // square metres; a smaller one is left as a green
constexpr float smallest_lot = 12;

enum class Landmark : std::uint8_t { park, square, capitol, cathedral, monument };

struct Site {
    glm::vec2 place;
    Landmark landmark;
};

constexpr std::array<Site, 13> sites{{
    {bahia_roundabout, Landmark::monument},
    {{530, 140}, Landmark::capitol},
    {{545, 240}, Landmark::park},
    {{540, -40}, Landmark::park},
    {{1090, 470}, Landmark::cathedral},
    {{1150, 475}, Landmark::square},
    {{1130, -90}, Landmark::square},
    {{830, 230}, Landmark::square},
    {{900, -480}, Landmark::park},
    {{-170, 620}, Landmark::monument},
    {{40, -290}, Landmark::park},
    {{-1130, -390}, Landmark::park},
    {{-690, 470}, Landmark::park},
}};

glm::vec2 middle_of(const Polygon& polygon) { return bounds_of(polygon).centre(); }

Line closed(Ring ring) {
    ring.push_back(ring.front());
    return ring;
}

void build_terraces(CityPlan& plan, const Polygon& block, District district, Random& random) {
    const bool is_old = district == District::vieja;
    for (Polygon& lot : lots_of(block, is_old ? 13 : 16, is_old ? 12 : 15, random)) {
        const bool is_colonial = random.chance(is_old ? 0.85f : 0.45f);
        const bool is_modern = !is_old && !is_colonial && random.chance(0.15f);
        const auto storeys = static_cast<float>(
            is_modern ? 6 + random.below(6) : (is_old ? 2 : 3) + random.below(is_colonial ? 2 : 3));
        const float top =
            0.9f + storeys * (is_colonial ? 4.3f : 3.5f) + random.between(-0.5f, 0.5f);
        const Facade facade = is_colonial ? Facade::colonial : Facade::terrace;
        plan.buildings.push_back({{{std::move(lot), 0, top}},
                                  pastel(random),
                                  is_modern ? Facade::modern : facade,
                                  true,
                                  is_modern ? BuildingKind::flats : BuildingKind::terrace});
    }
}

void build_tower(CityPlan& plan, const Polygon& block, Random& random) {
    constexpr std::array paints{0xf1ede2U, 0xdfe6e6U, 0xe9dcc2U, 0xb9d2dcU};
    Building tower{{},
                   Colour::hex(random.one_of(paints)),
                   random.chance(0.4f) ? Facade::glass : Facade::modern,
                   true,
                   BuildingKind::office};
    const float height = random.between(48, 115);
    const Region ground(block);
    for (const glm::vec2 tier :
         {glm::vec2(3, 8.5f), {random.between(24, 30), height * 0.85f}, {35, height}})
        for (Polygon& footprint : ground.grown(-tier.x).polygons())
            tower.solids.push_back({std::move(footprint), 0, tier.y});
    if (!tower.solids.empty()) plan.buildings.push_back(std::move(tower));
}

void build_garden_block(CityPlan& plan, const Polygon& block, Random& random) {
    plan.areas.push_back({block, Cover::park});
    for (const Polygon& inner : Region(block).grown(-2.5f).polygons())
        for (Polygon& lot : lots_of(inner, 19, 24, random)) {
            if (random.chance(0.1f)) {
                plan.trees.push_back({middle_of(lot), random.between(9, 13), TreeKind::broadleaf});
                continue;
            }
            const bool is_flats = random.chance(0.4f);
            const float top = is_flats ? 0.5f + 3.3f * static_cast<float>(4 + random.below(7))
                                       : 0.9f + 4.0f * static_cast<float>(2 + random.below(2));
            const Facade villa = random.chance(0.5f) ? Facade::colonial : Facade::terrace;
            if (area_of(lot) > smallest_lot)
                plan.buildings.push_back({{{std::move(lot), 0, top}},
                                          pastel(random),
                                          is_flats ? Facade::modern : villa,
                                          true,
                                          is_flats ? BuildingKind::flats : BuildingKind::house});
        }
}

void lay_out_open_space(CityPlan& plan, const Polygon& block, Cover cover, Random& random) {
    plan.areas.push_back({block, cover});
    for (const Polygon& edge : Region(block).grown(-4).polygons())
        plant_row(plan, closed(edge.rings.front()), 13, TreeKind::palm, random);
    if (cover != Cover::park) return;
    for (const Polygon& grove : Region(block).grown(-19).polygons())
        plant_row(plan, closed(grove.rings.front()), 17, TreeKind::broadleaf, random);
}

void build_landmark(CityPlan& plan, const Polygon& block, Landmark landmark, Random& random) {
    const bool is_green = landmark != Landmark::square && landmark != Landmark::cathedral;
    lay_out_open_space(plan, block, is_green ? Cover::park : Cover::square, random);
    const glm::vec2 middle = middle_of(block);
    if (!is_green || landmark == Landmark::capitol)  // as busy as any station
        plan.attractions.push_back({middle, Attraction::Kind::station});
    const auto add_hall = [&](float height, BuildingKind kind) {
        for (Polygon& hall : Region(block).grown(-8).polygons())
            plan.buildings.push_back(hall_on(std::move(hall), height, limestone, kind));
    };
    switch (landmark) {
        case Landmark::park: break;
        case Landmark::square:
            plan.buildings.push_back(
                round_tower(middle, {{4, 0.7f}, {1.2f, 2.2f}, {0.4f, 4}}, limestone));
            break;
        case Landmark::monument:
            plan.buildings.push_back(
                round_tower(middle, {{7, 1}, {3.2f, 5}, {1.4f, 27}, {0.6f, 31}}, limestone));
            break;
        case Landmark::cathedral:
            add_hall(18, BuildingKind::church);
            plan.buildings.push_back(
                round_tower(middle, {{6, 32}, {4.5f, 39}, {2.6f, 43}, {0.6f, 48}}, limestone));
            break;
        case Landmark::capitol:
            add_hall(22, BuildingKind::station);
            plan.buildings.push_back(round_tower(middle,
                                                 {{17, 34},
                                                  {14, 52},
                                                  {13, 58},
                                                  {11.5f, 63},
                                                  {9, 67},
                                                  {6, 70},
                                                  {2.6f, 79},
                                                  {0.8f, 86}},
                                                 limestone));
            break;
    }
}

}  // namespace

void develop_block(CityPlan& plan, const Polygon& block, Random& random) {
    const auto* site =
        std::ranges::find_if(sites, [&](const Site& some) { return contains(block, some.place); });
    const glm::vec2 middle = middle_of(block);
    const District district = district_at(middle);
    const float towers = middle.y > 250 ? 0.4f : 0.1f;  // they crowd toward the sea
    if (site != sites.end())
        build_landmark(plan, block, site->landmark, random);
    else if (area_of(block) < smallest_block || Region(block).grown(-4).empty())
        plan.areas.push_back({block, Cover::park});
    else if (district != District::vedado)
        build_terraces(plan, block, district, random);
    else if (area_of(block) > 8000 && random.chance(towers))
        build_tower(plan, block, random);
    else
        build_garden_block(plan, block, random);
}

}  // namespace malecon
