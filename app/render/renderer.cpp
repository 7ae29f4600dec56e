#include "renderer.hpp"

namespace malecon {

/// Near things go first, since a pixel that is already covered costs little.
std::size_t Renderer::draw(const Picture& picture, const Viewport& viewport) {
    begin_drawing(viewport);
    std::size_t triangles = cars_.draw_bodies(picture);
    triangles += draw_scenery(picture);
    draw_sky(picture.view);
    return triangles + cars_.draw_shadows(picture.view);
}

std::size_t Renderer::draw_scenery(const Picture& picture) {
    order_.assign(picture.objects.begin(), picture.objects.end());
    sort_near_to_far(city_, picture.view.eye, order_);
    meshes_.load(order_);
    std::size_t triangles = 0;
    for (std::size_t i = 0; i < material_count; ++i) {
        const auto material = static_cast<Material>(i);
        materials_[i].use(picture.view);
        glBindTexture(GL_TEXTURE_2D_ARRAY, (material == Material::facade ? facades_ : grain_).id());
        triangles += meshes_.draw(order_, material);
    }
    return triangles;
}

void Renderer::draw_sky(const View& view) const {
    sky_.use(view);
    glBindVertexArray(no_vertices_.id());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace malecon
