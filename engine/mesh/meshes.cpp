#include "meshes.hpp"

#include <algorithm>
#include <bit>
#include <numbers>

#include "city/roads/structures.hpp"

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

void add_rod(Mesh& mesh, glm::vec3 from, glm::vec3 to, float radius, Colour colour) {
    const glm::vec3 along = glm::normalize(to - from);
    const glm::vec3 a =
        (std::abs(along.z) > 0.9f ? glm::vec3(1, 0, 0) : glm::normalize(glm::cross(along, up))) *
        radius;
    const glm::vec3 b = glm::cross(along, a) * 0.866f;
    const std::array rim{a, b - a / 2.0f, -b - a / 2.0f, a};
    for (std::size_t i = 0; i < 3; ++i)
        add_face(mesh.of(Material::plain),
                 {from + rim[i], from + rim[i + 1], to + rim[i + 1], to + rim[i]}, colour);
}

void add_box(std::vector<Vertex>& out, glm::vec3 centre, glm::vec2 facing, glm::vec3 half,
             Colour colour, bool is_overhead) {
    std::array corners = Rect{-glm::vec2(half), half}.corners();
    for (glm::vec2& corner : corners)
        corner = glm::vec2(centre) + facing * corner.x + left_of(facing) * corner.y;
    for_each_edge(corners, [&](glm::vec2 a, glm::vec2 b) {
        add_side(out, a, b, centre.z - half.z, centre.z + half.z, colour);
    });
    if (is_overhead) std::ranges::reverse(corners);
    const float z = centre.z + (is_overhead ? -half.z : half.z);
    add_face(out, {{corners[0], z}, {corners[1], z}, {corners[2], z}, {corners[3], z}}, colour);
}

void add_tiers(std::vector<Vertex>& out, glm::vec3 foot, std::span<const glm::vec2> outline,
               std::span<const Tier> tiers, Colour colour) {
    for (std::size_t i = 1; i < tiers.size(); ++i)
        for_each_edge(outline, [&](glm::vec2 from, glm::vec2 to) {
            const auto at = [&](glm::vec2 corner, Tier tier) {
                return foot + glm::vec3(corner * tier.scale, tier.z);
            };
            const Tier low = tiers[i - 1];
            const Tier high = tiers[i];
            if (high.scale == 0)
                add_face(out, {at(from, low), at(to, low), at(to, high)}, colour);
            else
                add_face(out, {at(from, low), at(to, low), at(to, high), at(from, high)}, colour);
        });
}

Ring regular_ring(int sides, float turn) {
    Ring ring;
    for (int side = 0; side < sides; ++side) {
        const float angle = turn + 2 * std::numbers::pi_v<float> * static_cast<float>(side) /
                                       static_cast<float>(sides);
        ring.emplace_back(std::cos(angle), std::sin(angle));
    }
    return ring;
}

void paint_wall(std::vector<Vertex>& faces, std::size_t first, const WallPaint& paint,
                float storeys, float lit_share,
                const std::function<glm::vec2(glm::vec3)>& place_of) {
    for (Vertex& vertex : std::span(faces).subspan(first)) {
        const glm::vec2 place = place_of(vertex.position);
        vertex.detail.wall = {place.x, place.y, storeys, lit_share};
        vertex.paint = paint;
    }
}

void paint_bare(std::vector<Vertex>& faces, std::size_t first, std::uint8_t layer, Colour trim) {
    constexpr float bay = 3.2f;  // metres, each way
    constexpr float repeat = 40 * bay;
    if (first == faces.size()) return;
    const glm::vec3 origin = glm::floor(faces[first].position / repeat) * repeat;
    for (Vertex& vertex : std::span(faces).subspan(first)) {
        const glm::vec2 out = vertex.normal;
        const glm::vec3 along(
            glm::length(out) > 1e-3f ? left_of(glm::normalize(out)) : glm::vec2(1, 0), 0);
        const glm::vec3 offset = (vertex.position - origin) / bay;
        vertex.detail.wall = {glm::dot(offset, along),
                              glm::dot(offset, glm::cross(vertex.normal, along)), 0, 0};
        vertex.paint = {trim, layer, shaded(vertex.colour, 0.4f), layer, layer};
    }
}

Region trenches_near(const City& city, const Rect& area) {
    std::vector<Region> near;
    for (const Polygon& trench : trenches_of(city))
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

Colour ink_on(Colour sign) {
    const bool is_light = 3 * sign.red + 6 * sign.green + sign.blue > 1550;
    return Colour::hex(is_light ? 0x23262a : 0xf7f0dc);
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
