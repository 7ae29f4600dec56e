#include "renderer.hpp"

#include <algorithm>

namespace malecon {
namespace {

Program land_program(const std::string& defines, bool is_hilly) {
    if (is_hilly) return {"land.vert", "land.frag", defines};
    return {"scenery.vert", "ground.frag", defines};
}

}  // namespace

Quality quality_for_this_machine() { return is_drawn_in_software() ? Quality::low : Quality::high; }

Viewport mirror_viewport(const Viewport& driver, std::size_t mirror, float aspect) {
    const int height = driver.size.y / 9;
    const glm::ivec2 size(static_cast<float>(height) * aspect, height);
    const int gap = height / 7;
    const int aside = 2 * height + gap + size.x / 2;
    const int middle = driver.size.x / 2 + std::array{0, -aside, aside}.at(mirror);
    return {driver.corner + glm::ivec2(middle - size.x / 2, driver.size.y - height - gap), size};
}

Renderer::Shaders::Shaders(const std::string& defines, bool is_hilly)
    : materials{{{"scenery.vert", "facade.frag", defines},
                 {"scenery.vert", "plain.frag", defines},
                 {"lamp.vert", "lamp.frag", defines},
                 {"scenery.vert", "ground.frag", defines},
                 {"scenery.vert", "water.frag", defines},
                 land_program(defines, is_hilly),
                 land_program(defines, is_hilly)}},
      sky("sky.vert", "sky.frag", defines),
      car("car.vert", "car.frag", defines),
      car_shadow("car_shadow.vert", "car_shadow.frag", defines),
      person("person.vert", "plain.frag", defines) {
    if (is_hilly) far_land.emplace("far_land.vert", "far_land.frag", defines);
}

Renderer::Renderer(const City& city, Quality quality, const std::filesystem::path& models,
                   float horizon)
    : Renderer(city, quality, load_models(models), horizon) {}

Renderer::Renderer(const City& city, Quality quality, const Models& models, float horizon)
    : city_(city),
      quality_(quality),
      horizon_(horizon),
      meshes_(city),
      cars_(models.vehicles, city),
      people_(models.people),
      light_map_(city, quality),
      facades_(paint_facades(quality)),
      grain_(paint_grain(quality)) {
    if (!city.ground().is_flat()) far_land_.emplace(city, quality);
}

std::size_t Renderer::draw(const Picture& picture, const Viewport& viewport,
                           const Blueprint* blueprint, GLuint target, glm::ivec2 size) {
    const Daylight light = Daylight::at(picture.hour);
    if (light.night > 0 && !windows_) windows_ = paint_lit_windows(quality_);
    light_map_.update(picture.views.front().eye, light, meshes_);
    constexpr int samples = 4;
    if (quality_ == Quality::high && (!multisampled_ || multisampled_->size() != size))
        multisampled_.emplace(size, samples);
    glBindFramebuffer(GL_FRAMEBUFFER, multisampled_ ? multisampled_->id() : target);

    std::size_t triangles =
        blueprint != nullptr ? blueprints_.draw(*blueprint, {.size = size}, meshes_) : 0;
    triangles += draw_view(picture, 0, viewport, light);
    for (std::size_t i = 1; i < picture.views.size(); ++i)
        triangles +=
            draw_view(picture, i, mirror_viewport(viewport, i - 1, picture.views[i].aspect), light);
    glDisable(GL_SCISSOR_TEST);
    if (multisampled_) multisampled_->copy_to(target);
    return triangles;
}

void Renderer::use(const Program& program, const Picture& picture, std::size_t index,
                   const Daylight& light) const {
    const View& view = picture.views[index];
    program.use(view, index > 0);
    program.set("per_horizon", 1 / horizon_);
    program.set("to_sun", light.to_sun);
    program.set("sunlight", light.sunlight);
    program.set("skylight", light.skylight);
    program.set("zenith", light.zenith);
    program.set("horizon", light.horizon);
    program.set("sun_glow", light.sun_glow);
    program.set("night", light.night);
    glUniform1i(program.uniform("tick"), static_cast<GLint>(picture.tick));
    const Pose driver = picture.player ? picture.player->car.pose : Pose{};
    const glm::vec2 aim = picture.player ? driver.forward() : glm::vec2();
    const float slope = picture.player ? picture.player->car.slope : 0;
    program.set("headlamps",
                driver.position +
                    glm::vec3(aim * 2.6f, picture.player ? 0.3f + 2.6f * slope : -1000) - view.eye);
    program.set("headlamps_aim", glm::vec3(aim, slope));
    program.set("headlamps_reach", picture.player && picture.player->has_main_beam ? 60.0f : 17.3f);
    light_map_.apply(program, view.eye);
}

/// Near things go first, since a pixel that is already covered costs little.
std::size_t Renderer::draw_view(const Picture& picture, std::size_t index, const Viewport& viewport,
                                const Daylight& light) {
    const View& view = picture.views[index];
    const bool is_mirror = index > 0;
    const Shaders& shaders = shaders_for(light);

    order_.assign(picture.objects.begin(), picture.objects.end());
    if (const Frustum frustum(view);
        picture.views.size() > 1)  // the objects are those of all the views
        std::erase_if(order_, [&](ObjectId object) {
            return !frustum.may_see(city_.objects[index_of(object)].bounds);
        });
    sort_near_to_far(city_, view.eye, order_);
    meshes_.load(order_);
    cars_.gather(picture, index, light.night);

    begin_drawing(viewport);
    if (far_land_) {
        glClearColor(0, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    glFrontFace(is_mirror ? GL_CW : GL_CCW);
    use(shaders.car, picture, index, light);
    std::size_t triangles = cars_.draw_bodies(shaders.car);
    use(shaders.person, picture, index, light);
    triangles += people_.draw(shaders.person, picture, index);
    glEnable(GL_POLYGON_OFFSET_FILL);
    for (std::size_t i = 0; i < material_count; ++i) {
        const auto material = static_cast<Material>(i);
        const Program& program = shaders.materials[i];
        use(program, picture, index, light);
        program.bind("paint_layers", 0, GL_TEXTURE_2D_ARRAY,
                     material == Material::facade ? facades_ : grain_);
        if (windows_) program.bind("windows", 2, GL_TEXTURE_2D_ARRAY, *windows_);
        // Covers lie right on the land, and from afar depths cannot tell those from the roads.
        const float behind = material == Material::land   ? 2.f
                             : material == Material::soil ? 1.f
                                                          : 0.f;
        glPolygonOffset(far_land_ && material == Material::land ? 1.f : 0.f, 4 * behind);
        triangles += meshes_.draw(order_, material);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    use(shaders.car_shadow, picture, index, light);
    triangles += cars_.draw_shadows(shaders.car_shadow);
    return triangles + draw_backdrop(picture, index, light);
}

/// The far land and the sky. Among hills, they also show through whatever is fading out, so both
/// are drawn at the depth where that begins. The first to reach a pixel then shuts out the rest.
std::size_t Renderer::draw_backdrop(const Picture& picture, std::size_t index,
                                    const Daylight& light) {
    constexpr float fading_from = 0.6f;  // of the range, as in world.glsl
    const View& view = picture.views[index];
    const Shaders& shaders = shaders_for(light);
    std::size_t triangles = 0;
    float depth = 1;
    if (far_land_) {
        const float corner = std::tan(view.fov_y / 2) * std::hypot(1.0f, view.aspect);
        depth = depth_at(view, fading_from * view.range / std::hypot(1.0f, corner));
        glDepthFunc(GL_LESS);
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
        use(*shaders.far_land, picture, index, light);
        shaders.far_land->set("depth", depth);
        triangles = far_land_->draw(*shaders.far_land, view, horizon_);
    }
    glFrontFace(GL_CCW);
    use(shaders.sky, picture, index, light);
    shaders.sky.set("depth", depth);
    glBindVertexArray(no_vertices_.id());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_BLEND);
    return triangles;
}

const Renderer::Shaders& Renderer::shaders_for(const Daylight& light) {
    std::optional<Shaders>& shaders = shaders_[light.night > 0 ? 1 : 0];
    if (shaders) return *shaders;
    std::string defines;
    if (light.night > 0) defines += "#define NIGHT\n";
    if (quality_ == Quality::high) defines += "#define HIGH\n";
    if (cars_.is_textured()) defines += "#define TEXTURED\n";
    if (far_land_) defines += "#define HILLS\n";
    return shaders.emplace(defines, far_land_.has_value());
}

}  // namespace malecon
