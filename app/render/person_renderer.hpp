// Draws the people, one instanced call for each model and level of detail.
#pragma once

#include "gl.hpp"
#include "picture.hpp"

namespace malecon {

class PersonRenderer {
public:
    /// Throws InputError.
    PersonRenderer();

    /// Those in one of the picture's views, with the program in use. Returns the number of
    /// triangles.
    std::size_t draw(const Picture& picture, std::size_t view);

private:
    struct Instance {
        glm::vec4 footing;
        glm::vec4 motion;
        float dress;
    };
    struct Model {
        GlObject layout = GlObject::vertex_array();
        GlObject vertices = GlObject::buffer();
        GLsizei count = 0;
        std::vector<Instance> instances;
    };

    GlObject instance_buffer_ = GlObject::buffer();
    std::vector<Model> models_;  // near and far, for each of `person_models`
};

}  // namespace malecon
