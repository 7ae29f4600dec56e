// Roads meet where their lines share a point. Their heights follow from the ground.
#include <algorithm>

#include "city/roads/streets.hpp"
#include "sierra.hpp"

namespace malecon::hill_country {
namespace {

constexpr int rings = 5;
constexpr int spokes = 12;
constexpr glm::vec2 east_circle{2350, -480};
constexpr glm::vec2 west_circle{-3000, -650};

Road along(Road style, std::span<const glm::vec2> line) {
    for (const glm::vec2 point : line) style.centre.emplace_back(point, 0);
    return style;
}

/// The rings are a little out of round, and each is turned so that the streets climb aslant.
glm::vec2 town_point(int ring, int step) {
    constexpr int steps = 6 * spokes;
    constexpr int degrees_per_step = 360 / steps;
    static_assert(steps * degrees_per_step == 360);
    const auto degrees =
        static_cast<float>((step % steps) * degrees_per_step + 9 * (rings - 1 - ring));
    const float radius = town_radius - 88 * static_cast<float>(rings - 1 - ring);
    return town_middle() +
           way_at(degrees) * radius * (1 + 0.035f * std::sin(glm::radians(3 * degrees)));
}

/// On the outermost ring.
glm::vec2 town_gate(int degrees) { return town_point(rings - 1, degrees / 5); }

glm::vec2 on_circle(glm::vec2 middle, int degrees) {
    constexpr float radius = 34;  // metres
    return middle + way_at(static_cast<float>(degrees % 360)) * radius;
}

Road roundabout(glm::vec2 middle, std::string name, int first_arm) {
    Line line;
    for (int degrees = 0; degrees <= 360; degrees += 10)
        line.push_back(on_circle(middle, first_arm + degrees));
    Road road = along(road_style(std::move(name), RoadClass::primary, 1, 0, 40), line);
    road.is_roundabout = true;
    road.lane_width = 4.5f;
    return road;
}

/// From the first of `knots` to the last.
Line through(Line knots) {
    const glm::vec2 last = knots.back();
    knots.push_back(2.0f * last - knots[knots.size() - 2]);
    knots.insert(knots.begin(), 2.0f * knots[0] - knots[1]);
    Line line = spline(knots);
    line.push_back(last);
    return line;
}

/// It bores through the spur, and strides over the gorge.
void add_carriageway(std::vector<Road>& roads, bool is_westbound) {
    constexpr float stride = 25;  // metres
    const float side = is_westbound ? 1 : -1;
    const glm::vec2 east = on_circle(east_circle, is_westbound ? 150 : 210);
    const glm::vec2 west = on_circle(west_circle, is_westbound ? 30 : 330);
    const int count = static_cast<int>((east.x - west.x) / stride);
    Line line{west};
    for (int i = 1; i < count; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(count);
        const float x = glm::mix(west.x, east.x, share);
        const float open = glm::smoothstep(0.0f, 500.0f, std::min(x - west.x, east.x - x));
        line.emplace_back(x, glm::mix(west_circle.y, east_circle.y, share) +
                                 open * 130 * std::sin(x / 330) +
                                 side * glm::mix(17.0f, 7.0f, open));
    }
    line.push_back(east);
    if (is_westbound) std::ranges::reverse(line);

    const auto structure_at = [](glm::vec2 place) {
        if (std::abs(place.x - spur_x) < 330) return Structure::tunnel;
        return std::abs(place.x - gorge_x(-600)) < 260 ? Structure::bridge : Structure::none;
    };
    constexpr std::array names{"Autopista del Sur", "Viaducto de la Garganta", "Túnel del Espolón"};
    for (std::size_t first = 0, last = 1; last < line.size(); ++last) {
        const Structure structure = structure_at(line[first]);
        if (last + 1 < line.size() && structure_at(line[last]) == structure) continue;
        Road& road = roads.emplace_back(
            along(road_style(names[index_of(structure)], RoadClass::motorway, 2, 0, 100),
                  std::span(line).subspan(first, last - first + 1)));
        road.lane_width = 3.6f;
        road.structure = structure;
        first = last;
    }
}

Line coast_road() {
    Line knots{on_circle(west_circle, 270),
               west_circle + glm::vec2(0, -150),
               {-3120, -1050},
               {-2960, -1330},
               {-3010, -1560}};
    for (int i = 0; i < 24; ++i) {
        const float x = -2800 + 190 * static_cast<float>(i);
        knots.emplace_back(x, coast_y(x) + 105 + 38 * std::sin(x / 130));
    }
    const glm::vec2 gate = town_gate(210);
    knots.insert(knots.end(), {gate + way_at(210) * 90.0f, gate});
    return through(knots);
}

/// Up a slope to the north, in legs that are `width` long.
void add_hairpins(Line& knots, glm::vec2 foot, int count, float width) {
    constexpr float pitch = 105;  // metres between two bends
    constexpr float radius = 21;
    for (int i = 0; i < count; ++i) {
        const float side = i % 2 == 0 ? 1 : -1;
        const glm::vec2 bend =
            foot + glm::vec2(side * width / 2, pitch * (static_cast<float>(i) + 0.5f));
        const auto at = [&](float out, float north) {
            return bend + glm::vec2(side * out, north) * radius;
        };
        knots.insert(knots.end(),
                     {at(-3.5f, -1.3f), at(-1.2f, -1.05f), at(0, -1), at(0.7f, -0.7f), at(1, 0),
                      at(0.7f, 0.7f), at(0, 1), at(-1.2f, 1.05f), at(-3.5f, 1.3f)});
        for (const float share : {0.28f, 0.5f, 0.72f})
            if (i + 1 < count) knots.push_back(bend + glm::vec2(-side * width, pitch) * share);
    }
}

Line pass_road() {
    Line knots{on_circle(east_circle, 90),
               east_circle + glm::vec2(0, 130),
               {2260, -150},
               {2130, 60},
               {2180, 220},
               {2330, 290}};
    add_hairpins(knots, {2300, 290}, 11, 420);
    for (int i = 0; i < 19; ++i) {
        const float x = 2200 - 250 * static_cast<float>(i);
        knots.emplace_back(
            x, 1600 + 95 * std::sin(x / 170) * (i == 0 ? 0.0f : 1.0f) - (i == 0 ? 90.0f : 0.0f));
    }
    Line west{on_circle(west_circle, 90),
              west_circle + glm::vec2(0, 130),
              {-2900, -280},
              {-3060, -40},
              {-3110, 170},
              {-2950, 290}};
    add_hairpins(west, {-2980, 290}, 10, 440);
    west.insert(west.end(), {{-2950, 1370}, {-2740, 1470}, {-2530, 1560}});
    knots.insert(knots.end(), west.rbegin(), west.rend());
    return through(knots);
}

}  // namespace

std::vector<Road> town_streets() {
    constexpr std::array ring_names{"Plaza Mayor", "Calle del Castillo", "Calle Real",
                                    "Calle de los Naranjos", "Ronda del Mar"};
    constexpr std::array spoke_names{"Cuesta del Sol", "Cuesta del Horno", "Cuesta de la Fuente",
                                     "Cuesta del Viento"};
    std::vector<Road> streets;
    for (int ring = 0; ring < rings; ++ring) {
        Line line;
        for (int step = 0; step <= 6 * spokes; ++step) line.push_back(town_point(ring, step));
        const bool is_outer = ring + 1 == rings;
        streets.push_back(along(
            road_style(ring_names[ring], is_outer ? RoadClass::secondary : RoadClass::residential,
                       1, 1, is_outer ? 50 : 30),
            line));
    }
    for (int spoke = 0; spoke < spokes; ++spoke) {
        Line line;
        for (int ring = spoke % 4 == 0 ? 0 : spoke % 2 == 0 ? 1 : 2; ring < rings; ++ring)
            line.push_back(town_point(ring, 6 * spoke));
        streets.push_back(along(
            road_style(spoke_names[spoke % spoke_names.size()], RoadClass::residential, 1, 1, 30),
            line));
    }
    return streets;
}

std::vector<Road> country_roads() {
    const glm::vec2 gate = town_gate(90);
    std::vector<Road> roads{
        roundabout(east_circle, "Rotonda del Pueblo", 90),
        roundabout(west_circle, "Rotonda de Poniente", 90),
        along(road_style("Carretera de la Costa", RoadClass::secondary, 1, 1, 60), coast_road()),
        along(road_style("Carretera del Puerto de Montaña", RoadClass::secondary, 1, 1, 60),
              pass_road()),
        along(road_style("Avenida de la Sierra", RoadClass::secondary, 1, 1, 50),
              through({gate, gate + glm::vec2(0, 70), east_circle - glm::vec2(0, 110),
                       on_circle(east_circle, 270)}))};
    for (const bool is_westbound : {false, true}) add_carriageway(roads, is_westbound);
    for (Road& road : roads) road.is_rural = road.speed_limit > 55 * kilometres_per_hour;
    return roads;
}

}  // namespace malecon::hill_country
