#include "meshes.hpp"

#include <algorithm>
#include <bit>

namespace malecon {
namespace {

void add_area(Mesh& mesh, const City& city, const Area& area) {
    const Region region = Region(area.shape) - trenches_near(city, bounds_of(area.shape));
    switch (area.cover) {
        case Cover::water:
            return add_surface(mesh.of(Material::water), region, water_level,
                               Colour::hex(0x1c7391));
        case Cover::park:
            return add_surface(mesh.of(Material::soil), region, park_level, Colour::hex(0x7a9c52));
        case Cover::square:
            return add_surface(mesh.of(Material::paving), region, square_level,
                               Colour::hex(0xd2bb98));
    }
}

/// Tunnels that a map runs into each other have gaps in their walls, through which one sees the
/// ground's underside and a bed of rock.
void add_ground(Mesh& mesh, const City& city, const Box& bounds) {
    std::vector<Vertex>& out = mesh.of(Material::soil);
    const Region ground = Region(polygon_of(bounds.ground)) - trenches_near(city, bounds.ground);
    add_surface(out, ground, soil_level, Colour::hex(0xa9a58e));
    if (bounds.bottom == soil_level) return;
    const std::size_t first = out.size();
    add_surface(out, ground, 2 * soil_level, soot, true);
    add_surface(out, Region(polygon_of(bounds.ground)), bounds.bottom, soot);
    put_indoors(std::span(out).subspan(first));
}

}  // namespace

void put_indoors(std::span<Vertex> vertices) {
    for (Vertex& vertex : vertices) vertex.is_indoors = true;
}

void add_face(std::vector<Vertex>& out, std::initializer_list<glm::vec3> corners, Colour colour) {
    const std::span corner(corners);
    const glm::vec3 across = glm::cross(corner[1] - corner[0], corner[2] - corner[0]);
    if (glm::dot(across, across) == 0) return;
    const glm::vec3 normal = glm::normalize(across);
    for (std::size_t i = 2; i < corner.size(); ++i)
        for (const glm::vec3 position : {corner[0], corner[i - 1], corner[i]})
            out.push_back({position, normal, colour});
}

void add_surface(std::vector<Vertex>& out, const Region& region, float z, Colour colour,
                 bool faces_down) {
    std::vector<glm::vec2> corners = region.triangles();
    if (faces_down) std::ranges::reverse(corners);
    for (const glm::vec2 corner : corners)
        out.push_back({{corner, z}, {0, 0, faces_down ? -1 : 1}, colour});
}

void add_side(std::vector<Vertex>& out, glm::vec2 from, glm::vec2 to, float bottom, float top,
              Colour colour) {
    add_face(out, {{from, bottom}, {to, bottom}, {to, top}, {from, top}}, colour);
}

Region trenches_near(const City& city, const Rect& area) {
    std::vector<Region> near;
    for (const Polygon& trench : city.trenches)
        if (bounds_of(trench).overlaps(area)) near.emplace_back(trench);
    return Region::union_of(std::move(near));
}

Colour shaded(Colour colour, float brightness) {
    const auto scaled = [&](std::uint8_t channel) {
        return static_cast<std::uint8_t>(
            std::min(static_cast<float>(channel) * brightness, 255.0f));
    };
    return {scaled(colour.red), scaled(colour.green), scaled(colour.blue)};
}

Random random_at(glm::vec2 place) {
    return Random(std::bit_cast<std::uint32_t>(place.x), std::bit_cast<std::uint32_t>(place.y));
}

Mesh mesh_of(const City& city, ObjectId object) {
    Mesh mesh;
    const auto& [kind, index, bounds] = city.objects[index_of(object)];
    switch (kind) {
        case StaticObject::Kind::building: add_building(mesh, city.buildings[index]); break;
        case StaticObject::Kind::street_tile:
            add_street_tile(mesh, city, city.street_tiles[index]);
            break;
        case StaticObject::Kind::area: add_area(mesh, city, city.areas[index]); break;
        case StaticObject::Kind::structure:
            add_structure(mesh, city, RoadId{index}, bounds.ground);
            break;
        case StaticObject::Kind::fitting: add_fitting(mesh, city, city.fittings[index]); break;
        case StaticObject::Kind::ground: add_ground(mesh, city, bounds); break;
    }
    return mesh;
}

}  // namespace malecon
