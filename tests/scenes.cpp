#include "scenes.hpp"

namespace malecon {
namespace {

constexpr int town_blocks = 5;
constexpr float town_spacing = 80;

/// A block of three by three lots, some built on to their very edges.
void develop(CityPlan& plan, const std::array<glm::vec2, 4>& corners, Random& random) {
    const auto at = [&](glm::vec2 lot) {
        const glm::vec2 share = 0.09f + 0.82f * lot / 3.0f;
        return glm::mix(glm::mix(corners[0], corners[1], share.x),
                        glm::mix(corners[3], corners[2], share.x), share.y);
    };
    CellRange{{0, 0}, {2, 2}}.for_each([&](Cell cell) {
        if (random.chance(0.08f)) return;
        const Rect lot =
            Rect{cell, cell + 1}.grown(random.chance(0.2f) ? -random.between(0.002f, 0.2f) : 0);
        Polygon footprint = polygon_of(lot);
        Ring& ring = footprint.rings.front();
        if (random.chance(0.2f)) ring.insert(ring.begin() + 1, lot.centre());
        for (glm::vec2& point : ring) point = at(point);
        const float top = random.chance(0.1f) ? random.between(30, 90) : random.between(2, 20);
        const float base = random.chance(0.06f) ? top * random.unit() : 0;
        plan.buildings.push_back({{{footprint, base, top}}, {}});
    });
}

}  // namespace

JunctionId RoadSketch::junction_at(glm::vec2 point) {
    std::size_t index = 0;
    while (index < plan.junctions.size() && glm::vec2(plan.junctions[index].position) != point)
        ++index;
    if (index == plan.junctions.size()) plan.junctions.push_back({{point, 0}});
    return static_cast<JunctionId>(index);
}

Road& RoadSketch::add(std::initializer_list<glm::vec2> points) {
    Road road{junction_at(*points.begin()), junction_at(*std::rbegin(points))};
    for (const glm::vec2 point : points) road.centre.emplace_back(point, 0);
    return plan.roads.emplace_back(std::move(road));
}

void RoadSketch::add_grid(int blocks, float spacing) {
    CellRange{{0, 0}, {blocks - 1, blocks}}.for_each([&](Cell cell) {
        const glm::vec2 from = glm::vec2(cell) * spacing;
        const glm::vec2 to = glm::vec2(cell + Cell(1, 0)) * spacing;
        add({from, to});
        add({{from.y, from.x}, {to.y, to.x}});
    });
}

Building house(const Rect& footprint, float height) {
    return {{{polygon_of(footprint), 0, height}}, {}};
}

City city_of(std::vector<Building> buildings) {
    RoadSketch sketch;
    for_each_edge(polygon_of(Rect::around({}, 300)), [&](glm::vec2 from, glm::vec2 to) {
        sketch.add({from, to});
    });
    CityPlan plan;
    plan.roads = sketch.plan;
    plan.buildings = std::move(buildings);
    return build_city(std::move(plan));
}

CityPlan random_town(std::uint64_t seed) {
    Random random(seed);
    const glm::vec2 east = Pose{{}, random.between(0, 6)}.forward();
    const auto corner = [&](Cell cell) {
        Random wobble(seed, 1 + cell.y * 100 + cell.x);
        const glm::vec2 place = glm::vec2(cell) * town_spacing +
                                glm::vec2{wobble.between(-12, 12), wobble.between(-12, 12)};
        return east * place.x + left_of(east) * place.y;
    };
    CityPlan plan;
    RoadSketch sketch;
    CellRange{{0, 0}, {town_blocks, town_blocks}}.for_each([&](Cell cell) {
        for (const Cell next : {cell + Cell(1, 0), cell + Cell(0, 1)})
            if (next.x <= town_blocks && next.y <= town_blocks)
                sketch.add({corner(cell), corner(next)}).lanes_backward =
                    random.chance(0.15f) ? 0 : 1;
        if (cell.x < town_blocks && cell.y < town_blocks)
            develop(plan,
                    {corner(cell), corner(cell + Cell(1, 0)), corner(cell + 1),
                     corner(cell + Cell(0, 1))},
                    random);
    });
    plan.roads = sketch.plan;
    return plan;
}

View random_view(Random& random, const Rect& area) {
    const float pitch = random.between(-1.5f, 1.5f) * random.unit();
    return {
        .eye = {random.between(area.min.x, area.max.x), random.between(area.min.y, area.max.y),
                random.between(0, 40)},
        .forward = {Pose{{}, random.between(0, 6.3f)}.forward() * std::cos(pitch), std::sin(pitch)},
        .up = {random.between(-0.03f, 0.03f), 0, 1},
        .fov_y = random.between(0.2f, 1.6f),
        .aspect = random.between(0.5f, 3),
        .range = random.between(30, 400)};
}

glm::vec3 point_in(const View& view, Random& random) {
    const auto across = [&] { return glm::clamp(random.between(-1.5f, 1.5f), -1.0f, 1.0f); };
    const glm::vec3 right = glm::normalize(glm::cross(view.forward, view.up));
    const glm::vec3 sideways = right * across() * view.aspect;
    const glm::vec3 way = view.forward + (sideways + glm::cross(right, view.forward) * across()) *
                                             std::tan(view.fov_y / 2);
    return view.eye + glm::normalize(way) * view.range * std::abs(across());
}

}  // namespace malecon
