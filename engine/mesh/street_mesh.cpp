// Asphalt, kerbs, pavements and footways, one square tile at a time.
#include "city/roads/kerbsides.hpp"
#include "city/roads/streets.hpp"
#include "city/roads/structures.hpp"
#include "meshes.hpp"

namespace malecon {
namespace {

/// Leaves out the edges where the tile's border cuts the pavement, since the next tile goes on.
void add_kerbs(Mesh& mesh, const Style::Streets& style, const Drape& drape, const Region& pavement,
               const Rect& tile) {
    constexpr float stripe = 1.2f;  // metres, as is the next
    constexpr float longest_striped = 25;
    bool is_striped = false;
    for (const Polygon& polygon : pavement.polygons())
        for_each_edge(polygon, [&](glm::vec2 from, glm::vec2 to) {
            for (const int axis : {0, 1})
                if (from[axis] == to[axis] &&
                    (to[axis] == tile.min[axis] || to[axis] == tile.max[axis]))
                    return;
            const float length = glm::distance(from, to);
            const int pieces = style.kerb_stripes && length < longest_striped
                                   ? 1 + static_cast<int>(length / stripe)
                                   : 1;
            const auto at = [&](int i) {
                return i == pieces
                           ? to
                           : glm::mix(from, to, static_cast<float>(i) / static_cast<float>(pieces));
            };
            for (int i = 0; i < pieces; ++i) {
                is_striped = !is_striped && length < longest_striped;
                drape.add_side(mesh.of(Material::plain), at(i), at(i + 1), soil_level,
                               pavement_level,
                               is_striped ? style.kerb_stripes.value_or(style.kerb) : style.kerb);
            }
        });
}

/// Where ramps are so low that a pavement would show through them.
Region ramp_feet_in(const City& city, const Rect& tile) {
    std::vector<Region> feet;
    city.slab_index.for_each_in(tile, [&](std::uint32_t index) {
        if (const Slab& slab = city.slabs[index];
            slab.rise.high > 0 && slab.rise.low < 2 * pavement_level)
            feet.push_back(region_of(slab).grown(0.01f));
    });
    return Region::union_of(std::move(feet));
}

/// It runs on a little at each end, to close the gaps at bends. Steps show as dark edges.
void add_footway(Mesh& mesh, const Drape& drape, const FootwayPiece& piece, Colour paving) {
    constexpr float tread = 0.7f;  // metres
    const float length = glm::distance(piece.from, piece.to);
    const glm::vec2 forward = (piece.to - piece.from) / length;
    const glm::vec2 left = left_of(forward) * piece.width / 2.0f;
    const auto add = [&](float start, float end, Colour colour) {
        const glm::vec2 a = piece.from + forward * start;
        const glm::vec2 b = piece.from + forward * end;
        drape.add_surface(mesh.of(Material::paving),
                          std::array{a - left, b - left, b + left, a - left, b + left, a + left},
                          footway_level, colour);
    };
    if (!piece.has_steps) return add(-piece.width / 4, length + piece.width / 4, paving);
    const int count = 2 * static_cast<int>(std::ceil(length / tread));
    for (int i = 0; i < count; ++i)
        add(length * static_cast<float>(i) / static_cast<float>(count),
            length * static_cast<float>(i + 1) / static_cast<float>(count),
            shaded(paving, i % 2 == 0 ? 1 : 0.75f));
}

}  // namespace

void add_street_tile(Mesh& mesh, const City& city, const Rect& tile) {
    // The shapes are made larger than the tile and then cut, so that neighbours agree at the seam.
    constexpr float overlap = 4 * kerb_radius;
    std::vector<Region> carriageways;
    std::vector<Region> streets;
    for (const Strip& strip : strips_near(city, tile.grown(overlap))) {
        carriageways.push_back(strip.region(kerb_radius));
        if (strip.pavement > 0) streets.push_back(strip.region(strip.pavement));
    }
    const Region square = Region(polygon_of(tile)) - trenches_near(city, tile);
    const std::vector<Bay> bays = bays_near(city, tile.grown(bay_flare));
    std::vector<Region> driven;
    driven.push_back(
        Region::union_of(std::move(carriageways)).grown(-kerb_radius, Region::Corners::round));
    for (const Polygon& outline : widenings_near(city, tile, bays)) driven.emplace_back(outline);
    const Region asphalt =
        driven.size() == 1 ? std::move(driven.front()) : Region::union_of(std::move(driven));
    const Region pavement =
        (Region::union_of(std::move(streets)) & square) - (asphalt | ramp_feet_in(city, tile));

    const Ground& ground = city.ground();
    const Drape drape(ground, tile.grown(Ground::cell_size));  // paint reaches past the tile
    const Style::Streets& style = city.style.streets;
    std::vector<Vertex>& paving = mesh.of(Material::paving);
    drape.add_surface(paving, (asphalt & square).triangles(), road_level, style.asphalt);
    drape.add_surface(paving, pavement.triangles(), pavement_level, style.pavement);
    add_kerbs(mesh, style, drape, pavement, tile);

    const auto holds = [&](glm::vec2 place) {
        return tile.contains(place) && place.x < tile.max.x && place.y < tile.max.y;
    };
    const auto owns = [&](glm::vec3 point) { return holds(point) && ground.holds(point); };
    city.road_index.for_each_in(tile, [&](std::uint32_t road) {
        add_markings(mesh, city, RoadId{road}, tile, owns, &drape);
    });
    for (const Fixture& fixture : fixtures_in(city, tile))
        if (owns(fixture.foot)) add_fixture(mesh, city, fixture);
    for (const Bay& bay : bays)
        for (const ParkedCar& car : bay.cars)
            if (holds(car.pose.position)) add_parked_car(mesh, city.style, ground, car);
    city.footway_index.for_each_in(tile, [&](std::uint32_t index) {
        const FootwayPiece& piece = city.footways[index];
        if (holds((piece.from + piece.to) / 2.0f))
            add_footway(mesh, drape, piece, shaded(style.pavement, 1.03f));
    });
    city.prop_index.for_each_in(tile, [&](std::uint32_t index) {
        if (holds(city.props[index].middle())) add_prop(mesh, city, drape, city.props[index]);
    });
    city.tree_index.for_each_in(tile, [&](std::uint32_t index) {
        if (holds(city.trees[index].position)) add_tree(mesh, city, city.trees[index]);
    });
    for (const Polygon& trench : trenches_of(city))
        for_each_edge(trench, [&](glm::vec2 from, glm::vec2 to) {
            if (holds((from + to) / 2.0f)) add_trench_rim(mesh, city, from, to);
        });
}

}  // namespace malecon
