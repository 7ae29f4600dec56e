// Draws the names of shops and streets on their signs. They fade in as they come near enough to
// read.
#pragma once

#include "mesh_store.hpp"
#include "typesetter.hpp"

namespace malecon {

class LetteringRenderer {
public:
    /// Takes those of loaded `objects`, which are in order from near to far.
    void gather(const City& city, const MeshStore& meshes, std::span<const ObjectId> objects,
                const View& view);
    /// With the program in use. Returns the number of triangles.
    std::size_t draw(const Program& program);

private:
    struct Sign {
        const Lettering* lettering;
        const Typesetter::Print* print;
        glm::vec2 size;  // metres
        float strength;  // from 0 to 1
    };

    Typesetter typesetter_;
    std::vector<Sign> signs_;
    GlObject no_vertices_ = GlObject::vertex_array();
};

}  // namespace malecon
