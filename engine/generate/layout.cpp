#include "layout.hpp"

#include <algorithm>
#include <numbers>

#include "city/roads/streets.hpp"

namespace malecon {

Road road_style(std::string name, RoadClass road_class, int forward, int backward,
                float km_per_hour) {
    return {.lanes_forward = forward,
            .lanes_backward = backward,
            .speed_limit = km_per_hour * kilometres_per_hour,
            .road_class = road_class,
            .name = std::move(name)};
}

Line spline(std::span<const glm::vec2> knots) {
    constexpr int steps = 14;
    Line line;
    for (std::size_t i = 1; i + 2 < knots.size(); ++i)
        for (int step = 0; step < steps; ++step) {
            const float t = static_cast<float>(step) / steps;
            const glm::vec2 a = knots[i - 1];
            const glm::vec2 b = knots[i];
            const glm::vec2 c = knots[i + 1];
            const glm::vec2 d = knots[i + 2];
            line.push_back(
                b + 0.5f * t *
                        (c - a +
                         t * (2.0f * a - 5.0f * b + 4.0f * c - d + t * (3.0f * (b - c) + d - a))));
        }
    return line;
}

void add_circuit(RoadPlan& plan, glm::vec3 middle, glm::vec2 radii) {
    constexpr int steps = 90;
    const std::size_t first = plan.junctions.size();
    for (const std::size_t half : {0, 1}) {
        Road lane{.from = static_cast<JunctionId>(first + half),
                  .to = static_cast<JunctionId>(first + 1 - half),
                  .lanes_backward = 0};
        for (int i = 0; i <= steps; ++i) {
            const auto turns =
                static_cast<float>((half * steps + i) % (2 * std::size_t{steps})) / (2 * steps);
            lane.centre.push_back(
                middle +
                glm::vec3(Pose{{}, 2 * std::numbers::pi_v<float> * turns}.forward() * radii, 0));
        }
        plan.junctions.push_back({lane.centre.front()});
        plan.roads.push_back(std::move(lane));
    }
}

std::vector<Polygon> blocks_between(std::span<const Road> roads, float (*setback)(const Road&)) {
    std::vector<Region> streets;
    for (const Road& road : roads)
        streets.push_back(Region::along(line_of(road.centre), road.width() / 2 + setback(road),
                                        Region::Corners::round));
    std::vector<Polygon> blocks;
    for (const Polygon& network : Region::union_of(std::move(streets)).polygons())
        for (const Ring& hole : std::span(network.rings).subspan(1))
            // In and out again, which rubs off slivers and tiny edges.
            for (Polygon& block : Region(Polygon{{hole}}).grown(-2).grown(2).polygons())
                blocks.push_back(std::move(block));
    return blocks;
}

std::vector<Polygon> lots_of(const Polygon& block, float depth, float frontage, Random& random) {
    const Region whole(block);
    const Region built = whole - whole.grown(-depth);
    const Ring& ring = block.rings.front();
    std::vector<glm::vec2> corners;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const glm::vec2 in = glm::normalize(ring[i] - ring[(i + ring.size() - 1) % ring.size()]);
        const glm::vec2 out = glm::normalize(ring[(i + 1) % ring.size()] - ring[i]);
        if (glm::dot(in, out) < 0.8f) corners.push_back(ring[i]);
    }

    std::vector<Line> cuts;
    float next_cut = 0;
    for_each_edge(ring, [&](glm::vec2 from, glm::vec2 to) {
        const float length = glm::distance(from, to);
        const glm::vec2 along = (to - from) / length;
        while (next_cut < length) {
            const glm::vec2 gate = from + along * next_cut;
            const bool at_corner = std::ranges::any_of(
                corners, [&](glm::vec2 corner) { return glm::distance(corner, gate) < depth + 1; });
            if (!at_corner)
                cuts.push_back({gate - left_of(along), gate + left_of(along) * (depth + 1.5f)});
            next_cut += at_corner ? 2 : frontage * random.between(0.7f, 1.4f);
        }
        next_cut -= length;
    });
    return built.split_by(cuts);
}

Building hall_on(Polygon footprint, float height, Colour colour, BuildingKind kind) {
    const Mapped mapped{.colour = colour, .masonry = Masonry::stone, .roof_shape = RoofShape::flat};
    return {{{.footprint = std::move(footprint), .top = height, .mapped = mapped}},
            colour,
            Facade::colonial,
            true,
            kind};
}

void open_shops(CityPlan& plan, float share) {
    constexpr std::array trades{"Farmacia",  "Panadería", "Café",      "Bodega",
                                "Librería",  "Barbería",  "Heladería", "Ferretería",
                                "Relojería", "Dulcería",  "Sastrería", "Bar"};
    constexpr std::array names{"",          " La Estrella", " El Faro", " del Puerto",
                               " La Palma", " El Sol",      " Central"};
    Random random(plan.buildings.size());
    for (const Building& building : plan.buildings) {
        if (building.kind != BuildingKind::terrace || !random.chance(share)) continue;
        const std::string trade = random.one_of(trades);
        plan.shops.push_back(
            {bounds_of(building.solids.front().footprint).centre(), trade + random.one_of(names)});
    }
}

Building round_tower(glm::vec2 centre, std::initializer_list<glm::vec2> tiers, Colour colour) {
    constexpr int sides = 14;
    Building tower{{}, colour, Facade::blank, false};
    for (const glm::vec2 tier : tiers) {
        Ring ring;
        for (int side = 0; side < sides; ++side) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / sides;
            ring.push_back(centre + tier.x * glm::vec2(std::cos(angle), std::sin(angle)));
        }
        tower.solids.push_back({{{std::move(ring)}}, 0, tier.y});
    }
    return tower;
}

void plant_row(CityPlan& plan, const Line& line, float spacing, TreeKind kind, Random& random) {
    float next = spacing / 2;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const float length = glm::distance(line[i - 1], line[i]);
        while (next < length) {
            const float height =
                kind == TreeKind::palm ? random.between(9, 12.5f) : random.between(7.5f, 10);
            plan.trees.push_back({glm::mix(line[i - 1], line[i], next / length), height, kind});
            next += spacing;
        }
        next -= length;
    }
}

}  // namespace malecon
