#include "car_renderer.hpp"

#include "vehicle_mesh.hpp"
#include "window.hpp"

namespace malecon {
namespace {

constexpr std::array paints{0xd8433bU, 0x3fb0b4U, 0xf2c23eU, 0xf1eee6U, 0x2f63adU, 0xef8fa6U,
                            0x4e9b62U, 0x30343cU, 0xe67e32U, 0xb9bec6U, 0x8ec5e8U, 0x8a2b3aU,
                            0xe9dfc0U, 0x9bd3b0U, 0x6a5aa0U, 0x69737fU};

}  // namespace

CarRenderer::CarRenderer() {
    for (std::size_t i = 0; i < models_.size(); ++i) {
        Model& model = models_[i];
        const std::vector<VehicleVertex> vertices = load_vehicle_mesh(
            data_file("assets/vehicles") / (std::string(vehicle_models[i].name) + ".obj"));
        model.vertex_count = static_cast<GLsizei>(vertices.size());
        glBindVertexArray(model.layout.id());
        glBindBuffer(GL_ARRAY_BUFFER, model.vertex_buffer.id());
        upload(vertices, GL_STATIC_DRAW);
        set_attributes(sizeof(VehicleVertex), Per::vertex,
                       {{0, 3, GL_FLOAT, offsetof(VehicleVertex, position)},
                        {1, 3, GL_FLOAT, offsetof(VehicleVertex, normal)},
                        {2, 3, GL_FLOAT, offsetof(VehicleVertex, colour)},
                        {3, 3, GL_FLOAT, offsetof(VehicleVertex, finish)}});
        glBindBuffer(GL_ARRAY_BUFFER, model.instance_buffer.id());
        set_attributes(sizeof(Instance), Per::instance,
                       {{4, 3, GL_FLOAT, offsetof(Instance, position)},
                        {5, 2, GL_FLOAT, offsetof(Instance, forward)},
                        {6, 3, GL_UNSIGNED_BYTE, offsetof(Instance, paint)}});
    }
}

void CarRenderer::add(const Car& car, float lag) {
    const glm::vec2 forward = car.pose.forward();
    models_[car.look.model].instances.push_back(
        {car.pose.position - glm::vec3(forward * car.speed * lag, 0), forward,
         Colour::hex(paints[car.look.paint % paints.size()])});
}

std::size_t CarRenderer::draw_bodies(const Picture& picture) {
    for (Model& model : models_) model.instances.clear();
    if (picture.player) add(*picture.player, 0);
    for (const Car& car : picture.cars) add(car, picture.lag);

    body_.use(picture.view);
    std::size_t triangles = 0;
    for (const Model& model : models_) {
        glBindBuffer(GL_ARRAY_BUFFER, model.instance_buffer.id());
        upload(model.instances, GL_STREAM_DRAW);
        glBindVertexArray(model.layout.id());
        glDrawArraysInstanced(GL_TRIANGLES, 0, model.vertex_count,
                              static_cast<GLsizei>(model.instances.size()));
        triangles += model.instances.size() * model.vertex_count / 3;
    }
    return triangles;
}

std::size_t CarRenderer::draw_shadows(const View& view) const {
    shadow_.use(view);
    const Blending blending;
    std::size_t triangles = 0;
    for (std::size_t i = 0; i < models_.size(); ++i) {
        glUniform2f(shadow_.uniform("half_size"), vehicle_models[i].length / 2,
                    vehicle_models[i].width / 2);
        glBindVertexArray(models_[i].layout.id());
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4,
                              static_cast<GLsizei>(models_[i].instances.size()));
        triangles += 2 * models_[i].instances.size();
    }
    return triangles;
}

}  // namespace malecon
