#include "scenes.hpp"

#include <fmt/format.h>

#include "city/ground/noise.hpp"
#include "mesh/scenery.hpp"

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

std::vector<HeightField> ground_of(const std::function<float(glm::vec2)>& height) {
    HeightField field{{-1600, -1600}, 16, {201, 201}, {}};
    CellRange{{0, 0}, field.size - 1}.for_each(
        [&](Cell at) { field.heights.push_back(height(field.place_of(at))); });
    return {field};
}

CityPlan random_hill_town(std::uint64_t seed) {
    CityPlan plan = random_town(seed);
    plan.ground = ground_of([&](glm::vec2 place) {
        place.x += 1000 * static_cast<float>(seed);
        return 200 + 30 * noise_at(place, 230) + 5 * noise_at(place, 45);
    });
    return plan;
}

std::string figure_of_eight(std::string_view tags, float half_length) {
    constexpr double metres_per_degree = 111'000;
    const std::array<glm::vec2, 8> nodes{{{-half_length, 0},
                                          {half_length, 0},
                                          {250, 0},
                                          {250, 250},
                                          {0, 250},
                                          {0, -250},
                                          {-250, -250},
                                          {-250, 0}}};
    std::string xml = "<osm>";
    for (std::size_t i = 0; i < nodes.size(); ++i)
        xml += fmt::format(R"(<node id="{}" lon="{:.7f}" lat="{:.7f}"/>)", i + 1,
                           nodes[i].x / metres_per_degree, nodes[i].y / metres_per_degree);
    const char* const street = R"(<tag k="highway" v="tertiary"/>)";
    xml += fmt::format(R"(<way id="1"><nd ref="1"/><nd ref="2"/>{}{}</way><way id="2">)", street,
                       tags);
    for (const int node : {2, 3, 4, 5, 6, 7, 8, 1}) xml += fmt::format(R"(<nd ref="{}"/>)", node);
    return xml + street + "</way></osm>";
}

Scenery::Scenery(const City& city, const Rect& area) {
    for (std::uint32_t i = 0; i < city.objects.size(); ++i) {
        if (!city.objects[i].bounds.ground.overlaps(area)) continue;
        std::vector<glm::vec3> all;
        for (const std::vector<Vertex>& vertices : mesh_of(city, ObjectId{i}).vertices)
            for (const Vertex& vertex : vertices) all.push_back(vertex.position);
        add(all, ObjectId{i});
    }
}

void Scenery::add(std::span<const glm::vec3> all, ObjectId object) {
    constexpr std::size_t corners_in_batch = std::size_t{3} * 48;
    constexpr float rounding = 0.01f;  // metres
    for (std::size_t first = 0; first < all.size(); first += corners_in_batch) {
        const std::span corners =
            all.subspan(first, std::min(corners_in_batch, all.size() - first));
        glm::vec3 least = corners.front();
        glm::vec3 most = least;
        for (const glm::vec3 corner : corners) {
            least = glm::min(least, corner - rounding);
            most = glm::max(most, corner + rounding);
        }
        batches_.push_back({object,
                            {corners.begin(), corners.end()},
                            {least.x, least.y, least.z},
                            {most.x, most.y, most.z}});
    }
}

bool Scenery::Batch::may_be_met(const std::array<float, 3>& from,
                                const std::array<float, 3>& step) const {
    float enters = 0;
    float leaves = 1;
    for (std::size_t axis = 0; axis < 3 && enters <= leaves; ++axis) {
        const float one = (least[axis] - from[axis]) / step[axis];
        const float other = (most[axis] - from[axis]) / step[axis];
        enters = std::max(enters, std::min(one, other));
        leaves = std::min(leaves, std::max(one, other));
    }
    return enters <= leaves;
}

std::optional<ObjectId> Scenery::first_met(glm::vec3 from, glm::vec3 to) const {
    const glm::dvec3 step = to - from;
    const std::array start{from.x, from.y, from.z};
    const std::array way{to.x - from.x, to.y - from.y, to.z - from.z};
    std::optional<ObjectId> first;
    double nearest = 1;
    for (const Batch& batch : batches_) {
        if (!batch.may_be_met(start, way)) continue;
        const std::vector<glm::vec3>& corners = batch.corners;
        for (std::size_t i = 0; i < corners.size(); i += 3) {
            const glm::dvec3 a = corners[i] - from;
            const glm::dvec3 b = corners[i + 1] - from;
            const glm::dvec3 c = corners[i + 2] - from;
            const glm::dvec3 sides{glm::dot(step, glm::cross(a, b)),
                                   glm::dot(step, glm::cross(b, c)),
                                   glm::dot(step, glm::cross(c, a))};
            if (std::min({sides.x, sides.y, sides.z}) < 0 &&
                std::max({sides.x, sides.y, sides.z}) > 0)
                continue;
            const double share = glm::dot(a, glm::cross(b, c)) / (sides.x + sides.y + sides.z);
            if (!(share > 0 && share < nearest)) continue;
            nearest = share;
            first = batch.object;
        }
    }
    return first;
}

bool Scenery::shows(const View& view, const Car& car) const {
    const VehicleModel& body = car.look.vehicle();
    for (int i = 0; i < 5 * 5 * 5; ++i) {
        const glm::vec3 share = glm::vec3(glm::ivec3(i % 5, i / 5 % 5, i / 25)) / 4.0f;
        const glm::vec2 offset = car.pose.forward() * (share.x - 0.5f) * body.length +
                                 left_of(car.pose.forward()) * (share.y - 0.5f) * body.width;
        const glm::vec3 point =
            car.pose.position + glm::vec3(offset, std::lerp(0.3f, body.height, share.z));
        const glm::vec4 clip = view_projection(view, 0.1f) * glm::vec4(point, 1);
        if (std::max(std::abs(clip.x), std::abs(clip.y)) < clip.w && !blocks(view.eye, point))
            return true;
    }
    return false;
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
