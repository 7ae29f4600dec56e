// The static objects' triangles, on the graphics card. Each object is meshed when first needed or,
// on another thread, when the eye comes near.
#pragma once

#include <future>
#include <unordered_map>

#include "gl.hpp"
#include "mesh/indexed_mesh.hpp"

namespace malecon {

class MeshStore {
public:
    struct Eye {
        glm::vec2 place;
        float pixel_angle;  // radians
        std::optional<Frustum> frustum;
    };

    explicit MeshStore(const City& city);

    /// Makes sure that all of `objects` can be drawn.
    void load(std::span<const ObjectId> objects);
    /// Works a little, in the background, toward holding all within `radius`.
    void prefetch(glm::vec2 centre, float radius);
    /// Draws one material of loaded objects, in the order given. Returns the number of triangles.
    /// With an `eye`, it leaves out the clusters that are outside its frustum, and the triangles of
    /// street furniture that are under a quarter of a pixel.
    std::size_t draw(std::span<const ObjectId> objects, Material material,
                     const Eye* eye = nullptr);
    /// Of a loaded object.
    std::span<const Lettering> letterings_of(ObjectId object) const;

private:
    /// A buffer that grows.
    struct Heap {
        GlObject buffer = GlObject::buffer();
        GLsizeiptr size = 0;  // bytes
        GLsizeiptr capacity = 0;

        /// Returns where they begin.
        GLsizeiptr append(std::span<const std::byte> bytes);
    };
    /// All the triangles of one material.
    struct Arena {
        GlObject layout = GlObject::vertex_array();
        Heap vertices;
        Heap corners;

        void bind_heaps(Material material) const;
    };
    struct Range {
        GLint first_vertex = 0;
        GLsizei corner_count = 0;
        GLsizeiptr first_corner = 0;  // in bytes
        std::vector<Cluster> clusters{};
    };
    struct Slot {
        bool is_loaded = false;
        std::size_t bytes = 0;
        std::array<Range, material_count> ranges{};
    };
    using Batch = std::vector<std::pair<ObjectId, IndexedMesh>>;

    /// Lists `count` of its corners to be drawn, from the `first`.
    void list(const Range& range, GLsizei first, GLsizei count);
    void store(const Batch& batch);
    void forget_all_if_crowded(std::span<const ObjectId> needed);

    const City& city_;
    std::array<Arena, material_count> arenas_;
    std::vector<Slot> slots_;
    std::unordered_map<ObjectId, std::vector<Lettering>> letterings_;
    std::vector<GLint> first_vertices_;
    std::vector<const void*> first_corners_;
    std::vector<GLsizei> counts_;

    std::optional<glm::vec2> wish_centre_;
    std::vector<ObjectId> wishes_;  // nearest last
    std::future<Batch> pending_;
};

std::vector<ObjectId> objects_near(const City& city, glm::vec2 centre, float radius);
/// Sorts by distance, and then by id, so that the order does not depend on what was culled.
void sort_near_to_far(const City& city, glm::vec2 eye, std::vector<ObjectId>& objects);

}  // namespace malecon
