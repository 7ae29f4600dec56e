#include "indexed_mesh.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <unordered_map>

namespace malecon {
namespace {

using VertexBytes = std::array<char, sizeof(PackedVertex)>;

VertexBytes packed(const Vertex& vertex) {
    const auto byte = [](float share) {
        return static_cast<std::int8_t>(std::lround(127 * share));
    };
    const auto& [position, normal, colour, is_indoors, detail, paint] = vertex;
    return std::bit_cast<VertexBytes>(
        PackedVertex{position,
                     {byte(normal.x), byte(normal.y), byte(normal.z), byte(is_indoors ? 1 : 0)},
                     colour,
                     paint.bare,
                     std::bit_cast<std::array<float, 4>>(detail),
                     paint.trim,
                     paint.upper,
                     paint.joinery,
                     paint.ground});
}

/// A triangle of one colour and one normal takes both from its last corner. So its other two may be
/// any vertices at those places, which leaves about one vertex to each face.
void share_corners(std::vector<Vertex>& vertices) {
    using Place = std::array<float, 3>;
    const auto place_of = [](const Vertex& vertex) {
        return Place{vertex.position.x, vertex.position.y, vertex.position.z};
    };
    std::map<Place, Vertex> lasts;
    for (std::size_t i = 0; i < vertices.size(); i += 3) {
        const std::span corners = std::span(vertices).subspan(i, 3);
        const auto cost = [&](const Vertex& corner) {
            const auto last = lasts.find(place_of(corner));
            if (last == lasts.end()) return 1;
            return last->second.normal == corner.normal && last->second.colour == corner.colour ? 0
                                                                                                : 2;
        };
        std::ranges::rotate(corners, std::ranges::min_element(corners, {}, cost) + 1);
        lasts.try_emplace(place_of(corners[2]), corners[2]);
    }
    for (std::size_t i = 0; i < vertices.size(); ++i)
        if (i % 3 != 2)
            vertices[i] = lasts.try_emplace(place_of(vertices[i]), vertices[i]).first->second;
}

}  // namespace

IndexedMesh indexed_mesh_of(const City& city, ObjectId object) {
    Mesh mesh = mesh_of(city, object);
    IndexedMesh shared{{}, std::move(mesh.letterings)};
    const bool is_street = city.objects[index_of(object)].kind == StaticObject::Kind::street_tile;
    for (std::size_t material = 0; material < material_count; ++material) {
        auto& [vertices, corners, clusters] = shared.triangles[material];
        const bool is_furniture = is_street && material == index_of(Material::plain);
        clusters = sort_into_clusters(mesh.vertices[material], is_furniture);
        if (is_furniture) share_corners(mesh.vertices[material]);
        std::vector<VertexBytes> all(mesh.vertices[material].size());
        std::ranges::transform(mesh.vertices[material], all.begin(), packed);
        std::unordered_map<std::string_view, std::uint32_t> numbers(all.size());
        for (const VertexBytes& vertex : all) {
            const std::string_view bytes(vertex.data(), stride_of(static_cast<Material>(material)));
            const auto [known, is_new] = numbers.try_emplace(bytes, numbers.size());
            if (is_new) vertices += bytes;
            corners.push_back(known->second);
        }
    }
    return shared;
}

}  // namespace malecon
