// Draws the cars, one instanced call for each model.
#pragma once

#include <malecon/engine/city_plan.hpp>

#include "gl.hpp"
#include "picture.hpp"

namespace malecon {

class CarRenderer {
public:
    CarRenderer();

    /// Both return the number of triangles. Shadows go last, on the ground once it is drawn.
    std::size_t draw_bodies(const Picture& picture);
    std::size_t draw_shadows(const View& view) const;

private:
    struct Instance {
        glm::vec3 position;
        glm::vec2 forward;
        Colour paint;
    };
    struct Model {
        GlObject layout = GlObject::vertex_array();
        GlObject vertex_buffer = GlObject::buffer();
        GlObject instance_buffer = GlObject::buffer();
        GLsizei vertex_count = 0;
        std::vector<Instance> instances;
    };

    void add(const Car& car, float lag);

    Program body_{"car.vert", "plain.frag"};
    Program shadow_{"car_shadow.vert", "car_shadow.frag"};
    std::array<Model, vehicle_models.size()> models_;
};

}  // namespace malecon
