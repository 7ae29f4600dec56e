#include "indexed_mesh.hpp"

#include <malecon/traffic/random.hpp>

#include <bit>
#include <unordered_map>

namespace malecon {
namespace {

using VertexBits = std::array<std::uint32_t, 12>;

VertexBits bits_of(const Vertex& vertex) {
    const auto place =
        std::bit_cast<std::array<std::uint32_t, 6>>(std::array{vertex.position, vertex.normal});
    const auto detail = std::bit_cast<std::array<std::uint32_t, 4>>(vertex.detail);
    const auto paint = std::bit_cast<std::uint32_t>(
        std::array{vertex.colour.red, vertex.colour.green, vertex.colour.blue,
                   static_cast<std::uint8_t>(vertex.facade)});
    VertexBits bits{paint, vertex.is_indoors ? 1U : 0U};
    std::ranges::copy(detail, std::ranges::copy(place, bits.begin() + 2).out);
    return bits;
}

struct HashOfBits {
    std::size_t operator()(const VertexBits& bits) const {
        std::uint64_t sum = 0;
        for (const std::uint32_t word : bits) sum = sum * 1'000'003 + word;
        return mix(sum, 0);
    }
};

}  // namespace

IndexedMesh indexed(const Mesh& mesh) {
    IndexedMesh shared;
    for (std::size_t material = 0; material < material_count; ++material) {
        auto& [vertices, corners] = shared[material];
        std::unordered_map<VertexBits, std::uint32_t, HashOfBits> numbers(
            mesh.vertices[material].size());
        for (const Vertex& vertex : mesh.vertices[material]) {
            const auto [known, is_new] = numbers.try_emplace(bits_of(vertex), vertices.size());
            if (is_new) vertices.push_back(vertex);
            corners.push_back(known->second);
        }
    }
    return shared;
}

}  // namespace malecon
