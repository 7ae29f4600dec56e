#include "backdrop.hpp"

#include <glm/trigonometric.hpp>

namespace malecon {
namespace {

constexpr int sectors = 40;  // these two as in sky.vert
constexpr int rings = 15;

/// Of the sky, from the lowest to the first that is above the view. `corner` is the tangent of the
/// angle from its middle to its corners.
int rings_in(const View& view, float corner) {
    const float highest =
        (std::asin(std::min(view.forward.z, 1.0f)) + std::atan(corner)) / glm::radians(90.0f);
    int ring = 2;
    for (; ring < rings; ++ring)
        if (const float share = static_cast<float>(ring - 1) / (rings - 1);
            share * (0.15f + 0.85f * share) > highest)
            break;
    return ring;
}

}  // namespace

Backdrop::Backdrop(const City& city, Quality quality) {
    if (!city.ground().is_flat()) far_land_.emplace(city, quality);
}

/// All is drawn at the depth where fading begins, so the first to reach a pixel shuts out the rest.
std::size_t Backdrop::draw(const Picture& picture, std::size_t view,
                           const Lighting& lighting) const {
    constexpr float fading_from = 0.6f;  // of the range, as in world.glsl
    const View& camera = picture.views[view];
    const float corner = std::tan(camera.fov_y / 2) * std::hypot(1.0f, camera.aspect);
    const float fading = fading_from * camera.range;
    const float depth = depth_at(camera, fading / std::hypot(1.0f, corner));
    glDepthFunc(GL_LESS);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);

    std::size_t triangles = 0;
    if (far_land_ && lighting.horizon() > 0) {
        lighting.use(land_, picture, view);
        land_.set("depth", depth);
        land_.set("per_horizon", 1 / lighting.horizon());
        triangles = far_land_->draw(land_, camera, lighting.horizon());
    }
    glDisable(GL_CULL_FACE);
    if (picture.share_of(Weather::clear) > 0 && !picture.layout.is_mirror(view)) {
        constexpr int cloud_vertices = 20 * 4 * 7 * 3;  // as in clouds.vert
        lighting.use(clouds_, picture, view);
        clouds_.set("depth", depth);
        clouds_.set("strength", picture.share_of(Weather::clear));
        draw_without_vertices(GL_TRIANGLES, cloud_vertices);
    }
    // Any lower, flat ground has not begun to fade, nor has the floor of a tunnel beneath it.
    constexpr float deepest = 30;  // metres
    const float drop = far_land_ ? 1 : (std::max(camera.eye.z, 0.0f) + deepest) / fading;
    lighting.use(sky_, picture, view);
    sky_.set("depth", depth);
    sky_.set("lowest", -std::asin(std::min(drop, 1.0f)));
    sky_.set("mottling",
             0.16f * (picture.share_of(Weather::overcast) + picture.share_of(Weather::rain)));
    draw_without_vertices(GL_TRIANGLE_STRIP, rings_in(camera, corner) * (2 * sectors + 2));
    glDisable(GL_BLEND);
    return triangles;
}

}  // namespace malecon
