#include "indexed_mesh.hpp"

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

}  // namespace

IndexedMesh indexed(Mesh mesh) {
    IndexedMesh shared{{}, std::move(mesh.letterings)};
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
