// Triangles that share their vertices, so that each is shaded once.
#pragma once

#include "scenery.hpp"

namespace malecon {

struct IndexedTriangles {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> corners;  // three to a triangle
};

/// By material, with the triangles in the same order.
using IndexedMesh = std::array<IndexedTriangles, material_count>;
IndexedMesh indexed(const Mesh& mesh);

}  // namespace malecon
