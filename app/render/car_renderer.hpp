// Draws the cars, one instanced call for each model and level of detail.
#pragma once

#include "city/city.hpp"
#include "gl.hpp"
#include "picture.hpp"
#include "render/models/vehicle_mesh.hpp"

namespace malecon {

class CarRenderer {
public:
    /// With a mesh for each of `vehicle_models`. Throws InputError.
    CarRenderer(std::span<const VehicleMesh> vehicles, const City& city);

    bool is_textured() const { return is_textured_; }
    /// Takes the cars of one of the picture's views, and the people for their shadows. `gloom` is
    /// how far their lamps are lit.
    /// Where pixels are `coarseness` times their usual size, cars count as that much farther off.
    void gather(const Picture& picture, std::size_t view, float coarseness, float gloom);
    /// Each draws with the program in use, and returns the number of triangles.
    std::size_t draw_bodies(const Program& program);
    std::size_t draw_shadows(const Program& program);

private:
    struct Instance {
        glm::vec3 position;
        glm::vec3 forward;
        glm::vec4 motion;
        glm::vec4 lamps;
        glm::vec2 footing;
        Colour paint;
    };
    struct Part {
        GlObject layout = GlObject::vertex_array();
        GlObject vertices = GlObject::buffer();
        GlObject corners = GlObject::buffer();
        GlObject texture = GlObject::texture();
        std::array<int, detail_distances.size()> counts{};
    };
    struct Model {
        std::vector<Part> parts;
        std::array<std::vector<Instance>, detail_distances.size()> instances;
    };

    Model model_of(const VehicleMesh& mesh);
    /// Turns a model that is upright about the origin to the left, leans it forward, and puts it at
    /// `place` from the driver's eye.
    void set_control(std::size_t model, const VehicleMesh& mesh, float angle, float rake,
                     glm::vec3 place);

    const Ground& ground_;
    const Style& style_;
    GlObject instance_buffer_ = GlObject::buffer();
    bool is_textured_ = false;
    /// As in `vehicle_models`, and then the cockpit with its controls, the craft and the props.
    std::vector<Model> models_;
    std::array<std::vector<Instance>, Look::first_prop> shadows_;
    VehicleMesh steering_wheel_;
    VehicleMesh needle_;
    VehicleMesh dials_;
    VehicleMesh wiper_;
    float top_of_dial_;  // metres a second
    glm::vec3 seat_;
};

}  // namespace malecon
