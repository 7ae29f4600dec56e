#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "bahia.hpp"
#include "street_sketch.hpp"

namespace malecon {
namespace {

constexpr float west_edge = -1500;
constexpr float south_edge = -1000;

// The avenues that part the districts run from south to north, a little askew.
float infanta_x(float y) { return -380 + 0.07f * y; }
float prado_x(float y) { return 590 + 0.05f * y; }

Road avenue(std::string name) {
    return road_style(std::move(name), RoadClass::secondary, 2, 2, 50);
}

/// Parallel streets that fill a district.
struct StreetFamily {
    District district;
    glm::vec2 through;  // a point on street number 0
    float heading;
    float spacing;
    float crookedness;  // metres by which a street wanders
    float gaps;         // the share of its stretches that are not built
    std::function<Road(int)> style_of;
};

void add_family(std::vector<SketchedStreet>& streets, const StreetFamily& family,
                const Polygon& land) {
    constexpr int half_count = 22;
    constexpr float half_length = 2200;
    const glm::vec2 along{std::cos(family.heading), std::sin(family.heading)};
    const int bends = family.crookedness > 0 ? 70 : 1;
    for (int number = -half_count; number <= half_count; ++number) {
        Random random(streets.size());
        SketchedStreet street{.line = {}, .style = family.style_of(number)};
        for (int i = 0; i <= bends; ++i) {
            const float forward =
                (2 * static_cast<float>(i) / static_cast<float>(bends) - 1) * half_length;
            const float aside = static_cast<float>(number) * family.spacing +
                                random.between(-1, 1) * family.crookedness;
            street.line.push_back(family.through + along * forward + left_of(along) * aside);
        }
        if (number % 2 != 0) std::ranges::reverse(street.line);  // one-way streets alternate
        const float gaps = street.style.road_class == RoadClass::residential ? family.gaps : 0;
        street.is_built_at = [=, &land, district = family.district](glm::vec2 place) {
            return district_at(place) == district && contains(land, place) &&
                   glm::distance(place, bahia_roundabout) > bahia_roundabout_radius &&
                   !Random(std::lround(place.x), std::lround(place.y)).chance(gaps);
        };
        streets.push_back(std::move(street));
    }
}

SketchedStreet roundabout() {
    constexpr int corners = 25;
    SketchedStreet street{
        .line = {}, .style = road_style("Plaza de la Estrella", RoadClass::secondary, 2, 0, 30)};
    street.style.is_roundabout = true;
    for (int i = 0; i <= corners; ++i) {
        const float angle =
            2 * std::numbers::pi_v<float> * static_cast<float>(i % corners) / corners;
        street.line.push_back(bahia_roundabout + bahia_roundabout_radius *
                                                     glm::vec2(std::cos(angle), std::sin(angle)));
    }
    return street;
}

std::vector<StreetFamily> street_families() {
    const auto numbered = [](std::string_view kind, int offset) {
        return [=](int number) {
            return number % 4 == 0 ? avenue(fmt::format("Avenida {}", number + offset))
                                   : road_style(fmt::format("{} {}", kind, number + offset),
                                                RoadClass::residential, 1, 1, 40);
        };
    };
    const auto named = [](const std::vector<std::string_view>& names, int two_way_every,
                          float lane_width) {
        return [=](int number) {
            const std::string name(names[static_cast<std::size_t>(number + 100) % names.size()]);
            if (number % two_way_every == 0) return road_style(name, RoadClass::tertiary, 1, 1, 40);
            Road road = road_style(name, RoadClass::residential, 1, 0, 30);
            road.lane_width = lane_width;
            return road;
        };
    };
    constexpr float right_angle = std::numbers::pi_v<float> / 2;
    return {
        {District::vedado, bahia_roundabout, 0.42f, 124, 0, 0, numbered("Calle", 23)},
        {District::vedado, bahia_roundabout, 0.42f + right_angle, 124, 0, 0, numbered("Calle", 70)},
        {District::centro,
         {100, 20},
         -0.06f,
         92,
         0,
         0.04f,
         named({"San Lázaro", "Neptuno", "Concordia", "Virtudes", "Ánimas", "San Miguel", "Zanja",
                "Salud", "Reina"},
               2, 4.6f)},
        {District::centro,
         {105, 0},
         right_angle - 0.06f,
         108,
         0,
         0.04f,
         named({"Galiano", "Águila", "Industria", "Campanario", "Lealtad", "Gervasio", "Escobar",
                "Manrique"},
               2, 4.6f)},
        {District::vieja,
         {1000, 0},
         0.1f,
         70,
         8,
         0.13f,
         named({"Obispo", "Obrapía", "Lamparilla", "Amargura", "Muralla", "Sol", "Luz", "Acosta",
                "Merced", "Empedrado"},
               5, 4.0f)},
        {District::vieja,
         {1010, 0},
         right_angle + 0.12f,
         76,
         8,
         0.1f,
         named({"Mercaderes", "Oficios", "San Ignacio", "Cuba", "Aguiar", "Habana", "Compostela",
                "Aguacate", "Villegas"},
               5, 4.0f)},
    };
}

/// Lights where two avenues meet, and signs where a street meets a greater one.
void add_lights_and_signs(RoadPlan& plan) {
    std::vector<std::vector<RoadClass>> arms(plan.junctions.size());
    for (const Road& road : plan.roads)
        for (const JunctionId end : {road.from, road.to})
            arms[index_of(end)].push_back(road.road_class);
    std::vector<bool> has_lights(arms.size());
    for (std::size_t i = 0; i < arms.size(); ++i) {
        std::ranges::sort(arms[i]);
        has_lights[i] = arms[i].size() > 2 && arms[i][0] <= RoadClass::secondary &&
                        (arms[i][2] <= RoadClass::secondary ||
                         (arms[i].size() > 3 && arms[i][3] <= RoadClass::tertiary));
        if (has_lights[i]) plan.signals.emplace_back(plan.junctions[i].position);
    }
    for (Road& road : plan.roads) {
        const auto sign_at = [&](JunctionId end) {
            const RoadClass greatest = arms[index_of(end)].front();
            if (has_lights[index_of(end)] || road.road_class != RoadClass::residential ||
                greatest == road.road_class)
                return Sign::none;
            return greatest <= RoadClass::secondary ? Sign::stop : Sign::give_way;
        };
        road.sign_at_end = sign_at(road.to);
        road.sign_at_start = sign_at(road.from);
    }
}

}  // namespace

District district_at(glm::vec2 place) {
    if (place.x < infanta_x(place.y)) return District::vedado;
    return place.x < prado_x(place.y) ? District::centro : District::vieja;
}

Line bahia_sea_front() {
    constexpr std::array<glm::vec2, 17> knots{{{-1900, 300},
                                               {-1580, 500},
                                               {-1180, 760},
                                               {-760, 900},
                                               {-380, 810},
                                               {-20, 630},
                                               {340, 650},
                                               {690, 850},
                                               {1010, 930},
                                               {1280, 780},
                                               {1440, 450},
                                               {1490, 50},
                                               {1400, -350},
                                               {1250, -700},
                                               {1200, -1000},
                                               {1200, -1150},
                                               {1200, -1300}}};
    return spline(knots);
}

float bahia_setback(const Road& road) {
    if (road.road_class <= RoadClass::secondary) return 4.4f;
    return district_at(road.centre[road.centre.size() / 2]) == District::vieja ? 1.7f : 3.0f;
}

RoadPlan bahia_streets() {
    const Line sea_front = bahia_sea_front();
    Polygon land{{sea_front}};
    land.rings[0].emplace_back(sea_front.front().x, sea_front.back().y);
    const Rect limits{{west_edge, south_edge}, {2000, 2000}};
    land = (Region(land) & Region(polygon_of(limits))).polygons().front();

    const auto on_land = [&](glm::vec2 place) { return contains(land, place); };
    const auto in_limits = [&](glm::vec2 place) { return limits.grown(1).contains(place); };
    const auto inland = [&](glm::vec2 place) { return on_land(place + 2.0f); };
    std::vector<SketchedStreet> streets{
        {sea_front, road_style("Malecón", RoadClass::primary, 2, 2, 60), in_limits},
        {{{west_edge, -1100}, {west_edge, 700}}, avenue("Avenida del Río"), inland},
        {{{-1600, south_edge}, {1400, south_edge}}, avenue("Calzada del Cerro"), inland},
        {{{infanta_x(-1100), -1100}, {infanta_x(1000), 1000}}, avenue("Infanta"), on_land},
        {{{prado_x(-1100), -1100}, {prado_x(1000), 1000}}, avenue("Paseo del Prado"), on_land},
        roundabout(),
    };
    for (const StreetFamily& family : street_families()) add_family(streets, family, land);

    RoadPlan plan = roads_from_sketch(streets);
    for (const Road& road : plan.roads)
        if (road.road_class <= RoadClass::secondary)
            plan.junctions[index_of(road.to)].activity = 1.5f;
    add_lights_and_signs(plan);
    return plan;
}

}  // namespace malecon
