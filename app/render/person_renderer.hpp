// Draws the people, one instanced call for each model and level of detail.
#pragma once

#include "gl.hpp"
#include "picture.hpp"
#include "render/models/person_mesh.hpp"

namespace malecon {

class PersonRenderer {
public:
    /// One for each of `person_models`.
    explicit PersonRenderer(std::span<const PersonMesh> meshes);

    /// Those in one of the picture's views, with the program in use. Returns the number of
    /// triangles.
    /// `coarseness` is as `CarRenderer::gather` takes it.
    std::size_t draw(const Program& program, const Picture& picture, std::size_t view,
                     float coarseness);

private:
    /// As person.vert has it.
    struct Instance {
        glm::vec4 footing;
        glm::vec4 build;
        glm::vec4 motion;
    };
    struct Model {
        GlObject layout = GlObject::vertex_array();
        GlObject colours = GlObject::buffer();
        GlObject corners = GlObject::buffer();
        GlObject poses = GlObject::texture();
        decltype(PersonMesh::levels) levels{};
        decltype(PersonMesh::cycles) cycles{};
        std::array<std::vector<Instance>, PersonMesh::level_distances.size()> instances;
    };

    static Instance instance_of(const Car& person, const Model& model, const Picture& picture);

    GlObject instance_buffer_ = GlObject::buffer();
    std::vector<Model> models_;
};

}  // namespace malecon
