#include "meshes.hpp"

#include <algorithm>
#include <bit>

namespace malecon {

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
        case StaticObject::Kind::building: add_building(mesh, city, city.buildings[index]); break;
        case StaticObject::Kind::street_tile:
            add_street_tile(mesh, city, city.street_tiles[index]);
            break;
        case StaticObject::Kind::area: add_area(mesh, city, index); break;
        case StaticObject::Kind::structure:
            add_structure(mesh, city, RoadId{index}, bounds.ground);
            break;
        case StaticObject::Kind::fitting: add_fitting(mesh, city, city.fittings[index]); break;
        case StaticObject::Kind::ground: add_flat_ground(mesh, city, bounds); break;
        case StaticObject::Kind::land: add_land(mesh, city, city.land_tiles[index]); break;
    }
    return mesh;
}

}  // namespace malecon
