// Asphalt, kerbs and pavements, one square tile at a time.
#include "meshes.hpp"
#include "streets.hpp"

namespace malecon {
namespace {

constexpr float kerb_radius = 2.2f;  // metres

/// Leaves out the edges where the tile's border cuts the pavement, since the next tile goes on.
void add_kerbs(Mesh& mesh, const Region& pavement, const Rect& tile) {
    for (const Polygon& polygon : pavement.polygons())
        for_each_edge(polygon, [&](glm::vec2 from, glm::vec2 to) {
            for (const int axis : {0, 1})
                if (from[axis] == to[axis] &&
                    (to[axis] == tile.min[axis] || to[axis] == tile.max[axis]))
                    return;
            add_side(mesh.of(Material::plain), from, to, soil_level, pavement_level,
                     Colour::hex(0xd9d4c8));
        });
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
    const Region square(polygon_of(tile));
    const Region asphalt =
        Region::union_of(std::move(carriageways)).grown(-kerb_radius, Region::Corners::round);
    const Region pavement = (Region::union_of(std::move(streets)) & square) - asphalt;
    add_surface(mesh.of(Material::paving), asphalt & square, road_level, Colour::hex(0x595a5e));
    add_surface(mesh.of(Material::paving), pavement, pavement_level, Colour::hex(0xbdb5a6));
    add_kerbs(mesh, pavement, tile);

    city.road_index.for_each_in(
        tile, [&](std::uint32_t road) { add_markings(mesh, city, RoadId{road}, tile); });
    for (const Fixture& fixture : fixtures_in(city, tile)) add_fixture(mesh, fixture);
    city.tree_index.for_each_in(tile, [&](std::uint32_t index) {
        const Tree& tree = city.trees[index];
        if (tile.contains(tree.position) && tree.position.x < tile.max.x &&
            tree.position.y < tile.max.y)
            add_tree(mesh, tree);
    });
}

}  // namespace malecon
