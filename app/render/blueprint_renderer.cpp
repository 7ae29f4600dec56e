#include "blueprint_renderer.hpp"

namespace malecon {
namespace {

glm::vec3 channels_of(std::uint32_t rgb) {
    return glm::vec3(rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff) / 255.0f;
}

}  // namespace

BlueprintRenderer::BlueprintRenderer() {
    using Point = Sketch::Vertex;
    glBindVertexArray(layout_.id());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.id());
    set_attributes(sizeof(Point), Per::vertex,
                   {{0, 3, GL_FLOAT, offsetof(Point, position)},
                    {1, 3, GL_FLOAT, offsetof(Point, along)},
                    {2, 1, GL_FLOAT, offsetof(Point, aside)},
                    {3, 4, GL_UNSIGNED_BYTE, offsetof(Point, ink)}});
}

void BlueprintRenderer::draw(const Blueprint& blueprint, const Viewport& viewport,
                             MeshStore& meshes) {
    const glm::vec3 night = channels_of(colours::night);
    begin_drawing(viewport);
    glClearColor(night.r, night.g, night.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);

    tinted_.use(blueprint.view);
    tinted_.set("backdrop", night);
    tinted_.set("floor_height", blueprint.floor);
    for (const auto& [rgb, objects] : blueprint.hills) {
        meshes.load(objects);
        tinted_.set("tint", channels_of(rgb));
        for (const Material material : {Material::land, Material::water})
            meshes.draw(objects, material);
    }
    glClear(GL_DEPTH_BUFFER_BIT);  // so that they hide nothing
    for (const auto& [rgb, objects] : blueprint.buildings) {
        meshes.load(objects);
        tinted_.set("tint", channels_of(rgb));
        for (const Material material : {Material::facade, Material::plain})
            meshes.draw(objects, material);
    }

    sketch_.use(blueprint.view);
    sketch_.set("pixel_angle",
                2 * std::tan(blueprint.view.fov_y / 2) / static_cast<float>(viewport.size.y));
    sketch_.set("boldness", static_cast<float>(viewport.size.y) / Sketch::usual_height);
    glBindVertexArray(layout_.id());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.id());
    glDisable(GL_CULL_FACE);
    const Blending blending;
    const auto trace = [&](const Sketch& sketch, GLenum depth_test, float strength) {
        upload(sketch.vertices(), GL_STREAM_DRAW);
        sketch_.set("strength", strength);
        glDepthFunc(depth_test);
        glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(sketch.vertices().size()));
    };
    trace(blueprint.ground, GL_LEQUAL, 1);
    trace(blueprint.marks, GL_GREATER, 0.55f);
    trace(blueprint.marks, GL_LEQUAL, 1);
}

}  // namespace malecon
