// Triangles that share their vertices, so that each is shaded once, packed for the graphics card.
#pragma once

#include "clusters.hpp"

namespace malecon {

/// A material keeps only as much of the start of this as its shader reads.
struct PackedVertex {
    glm::vec3 position;
    std::array<std::int8_t, 4> normal;  // and last, whether it is indoors
    Colour colour;
    std::uint8_t bare_layer;
    std::array<float, 4> detail;
    Colour trim;
    std::uint8_t upper_layer;
    Colour joinery;
    std::uint8_t ground_layer;
};

/// Bytes to a vertex.
constexpr std::size_t stride_of(Material material) {
    if (material == Material::facade) return sizeof(PackedVertex);
    return material == Material::lamp ? offsetof(PackedVertex, trim)
                                      : offsetof(PackedVertex, detail);
}

struct IndexedTriangles {
    std::string vertices;
    std::vector<std::uint32_t> corners;  // three to a triangle
    std::vector<Cluster> clusters;       // in order
};

/// By material.
struct IndexedMesh {
    std::array<IndexedTriangles, material_count> triangles;
    std::vector<Lettering> letterings;
};
IndexedMesh indexed_mesh_of(const City& city, ObjectId object);

}  // namespace malecon
