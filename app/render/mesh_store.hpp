// The static objects' triangles, on the graphics card. Each object is meshed when first needed or,
// on another thread, when the eye comes near.
#pragma once

#include <future>

#include "gl.hpp"
#include "mesh/scenery.hpp"

namespace malecon {

class MeshStore {
public:
    explicit MeshStore(const City& city);

    /// Makes sure that all of `objects` can be drawn.
    void load(std::span<const ObjectId> objects);
    /// Works a little, in the background, toward holding all within `radius`.
    void prefetch(glm::vec2 centre, float radius);
    /// Draws one material of loaded objects, in the order given. Returns the number of triangles.
    std::size_t draw(std::span<const ObjectId> objects, Material material);

private:
    /// All the vertices of one material.
    struct Arena {
        GlObject layout = GlObject::vertex_array();
        GlObject buffer = GlObject::buffer();
        GLint size = 0;
        GLint capacity = 0;

        GLint append(std::span<const Vertex> vertices);
    };
    struct Slot {
        bool is_loaded = false;
        std::array<GLint, material_count> first{};
        std::array<GLsizei, material_count> count{};
    };
    using Batch = std::vector<std::pair<ObjectId, Mesh>>;

    void store(const Batch& batch);
    void forget_all_if_crowded(std::span<const ObjectId> needed);

    const City& city_;
    std::array<Arena, material_count> arenas_;
    std::vector<Slot> slots_;
    std::vector<GLint> firsts_;
    std::vector<GLsizei> counts_;

    std::optional<glm::vec2> wish_centre_;
    std::vector<ObjectId> wishes_;  // nearest last
    std::future<Batch> pending_;
};

/// Sorts by distance, and then by id, so that the order does not depend on what was culled.
void sort_near_to_far(const City& city, glm::vec2 eye, std::vector<ObjectId>& objects);

}  // namespace malecon
