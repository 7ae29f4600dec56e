#include "indexed_mesh.hpp"

#include <algorithm>
#include <bit>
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

/// 0 for what is under `smallest`, and then one more for each doubling.
std::size_t size_class_of(float square_metres) {
    const float doublings = std::log2(square_metres / SmallTriangles::smallest) + 1;
    return static_cast<std::size_t>(
        std::clamp(doublings, 0.0f, static_cast<float>(SmallTriangles().counts.size())));
}

SmallTriangles put_small_ones_last(std::vector<Vertex>& vertices) {
    SmallTriangles small;
    std::vector<std::vector<Vertex>> by_size(small.counts.size() + 1);
    for (std::size_t i = 0; i < vertices.size(); i += 3) {
        const std::span corners = std::span(vertices).subspan(i, 3);
        const std::size_t size =
            size_class_of(glm::length(glm::cross(corners[1].position - corners[0].position,
                                                 corners[2].position - corners[0].position)) /
                          2);
        std::ranges::copy(corners, std::back_inserter(by_size[size]));
        for (int& count : std::span(small.counts).subspan(size)) ++count;
    }
    auto out = vertices.begin();
    for (auto some = by_size.rbegin(); some != by_size.rend(); ++some)
        out = std::ranges::copy(*some, out).out;
    return small;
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

int SmallTriangles::count_under(float square_metres) const {
    return square_metres < smallest ? 0 : counts[size_class_of(square_metres) - 1];
}

IndexedMesh indexed_mesh_of(const City& city, ObjectId object) {
    Mesh mesh = mesh_of(city, object);
    IndexedMesh shared{{}, std::move(mesh.letterings)};
    if (city.objects[index_of(object)].kind == StaticObject::Kind::street_tile) {
        shared.small = put_small_ones_last(mesh.of(Material::plain));
        share_corners(mesh.of(Material::plain));
    }
    for (std::size_t material = 0; material < material_count; ++material) {
        auto& [vertices, corners] = shared.triangles[material];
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
