// Parts of a mesh that the renderer can leave out, when they are out of view or too small to see.
#pragma once

#include "scenery.hpp"

namespace malecon {

/// Triangles that lie near each other, and follow each other in their mesh. Of street furniture the
/// smallest come last, so that from afar they can be left out.
struct Cluster {
    static constexpr float smallest = 0.01f;  // square metres

    /// So many of the last are each smaller than that area.
    int count_under(float square_metres) const;

    Box bounds;
    int count = 0;
    std::array<int, 7> small_counts{};  // under `smallest`, under twice that, and so on
};

/// Puts the triangles in the order of the clusters that it returns. Unless it `puts_small_last`,
/// none counts as small.
std::vector<Cluster> sort_into_clusters(std::vector<Vertex>& vertices, bool puts_small_last);

}  // namespace malecon
