// Rays against the very triangles that are drawn: trees, hedges and parked cars as well as
// buildings and hills. An object is meshed when a ray first comes near it.
#pragma once

#include <unordered_map>

#include "city/city.hpp"

namespace malecon {

/// The share of `step` at which a line from `from` enters a box; 0 if it begins inside.
std::optional<float> share_to_box(glm::vec3 least, glm::vec3 most, glm::vec3 from, glm::vec3 step);
/// The same for a triangle, from either side. It may be over 1.
std::optional<float> share_to_triangle(const std::array<glm::vec3, 3>& corners, glm::vec3 from,
                                       glm::vec3 step);

class SceneryRays {
public:
    struct Hit {
        glm::vec3 place;
        ObjectId object;
    };

    /// `city` must outlive it.
    explicit SceneryRays(const City& city);

    /// The first thing between two points.
    std::optional<Hit> first_hit(glm::vec3 from, glm::vec3 to);

private:
    using Triangle = std::array<glm::vec3, 3>;

    /// A hierarchy of boxes, whose nodes are in the order of a depth-first walk.
    struct Hierarchy {
        struct Node {
            glm::vec3 least;
            glm::vec3 most;
            std::uint32_t first;  // of its triangles
            std::uint32_t count;  // 0 unless it is a leaf
            std::uint32_t next;   // the node after all its descendants
        };

        void add_node(std::span<Triangle> some);
        /// The share of `step` at which it is first met, if that is under `limit`; or else `limit`.
        float first_share(glm::vec3 from, glm::vec3 step, float limit) const;

        std::vector<Triangle> triangles;
        std::vector<Node> nodes;
    };

    const Hierarchy& hierarchy_of(std::uint32_t object);

    const City& city_;
    RectIndex index_;
    std::unordered_map<std::uint32_t, Hierarchy> known_;
};

}  // namespace malecon
