#include "renderer.hpp"

#include <algorithm>

namespace malecon {
namespace {

Program land_program(const std::string& defines, bool is_hilly) {
    if (is_hilly) return {"land.vert", "land.frag", defines};
    return {"flat.vert", "ground.frag", defines};
}

/// Begins drawing in `viewport`, and keeps anything from being drawn in the parts that are
/// `covered`.
void clear(const Viewport& viewport, std::span<const Viewport> covered) {
    begin_drawing(viewport);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glClearDepth(0);
    for (const Viewport& part : covered) begin_drawing(part);
    glClearDepth(1);
    resume_drawing(viewport);
}

void shift_lights(const Program& lamps, std::span<const LightShift> shifts) {
    static_assert(most_light_shifts == 16);  // as in lamp.vert
    std::vector<glm::ivec2> pairs;
    for (const auto& [junction, ticks] : shifts) pairs.emplace_back(index_of(junction), ticks);
    const auto count = static_cast<int>(pairs.size());
    lamps.set("light_shift_count", count);
    if (count > 0) glUniform2iv(lamps.uniform("light_shifts"), count, &pairs.front().x);
}

}  // namespace

Quality quality_for_this_machine() { return is_drawn_in_software() ? Quality::low : Quality::high; }

Renderer::Shaders::Shaders(const std::string& defines, bool is_hilly)
    : materials{{{"facade.vert", "facade.frag", defines},
                 {"flat.vert", "flat.frag", defines},
                 {"lamp.vert", "lamp.frag", defines},
                 {"flat.vert", "ground.frag", defines + "#define PAVED\n"},
                 {"water.vert", "water.frag", defines},
                 land_program(defines, is_hilly),
                 land_program(defines, is_hilly)}},
      car("car.vert", "car.frag", defines),
      car_shadow("car_shadow.vert", "car_shadow.frag", defines),
      person("person.vert", "flat.frag", defines) {}

Renderer::Renderer(const City& city, Quality quality, const std::filesystem::path& models,
                   float horizon)
    : Renderer(city, quality, load_models(models), horizon) {}

Renderer::Renderer(const City& city, Renderer&& old)
    : Renderer(city, old.quality_, std::move(old.models_), old.horizon_) {
    shaders_ = std::move(old.shaders_);
}

Renderer::Renderer(const City& city, Quality quality, Models models, float horizon)
    : city_(city),
      quality_(quality),
      models_(std::move(models)),
      horizon_(horizon),
      meshes_(city),
      cars_(models_.vehicles, city),
      people_(models_.people),
      lighting_(city, quality, horizon),
      backdrop_(city, quality),
      rain_(city),
      film_(quality),
      facades_(paint_facades(city.style, quality)),
      grain_(paint_grain(quality)) {}

std::size_t Renderer::draw(const Picture& picture, const Viewport& viewport,
                           const Blueprint* blueprint, const Target& target) {
    lighting_.update(picture, meshes_);
    const Canvas& canvas = film_.load(target);
    canvas.bind();
    if (blueprint != nullptr) blueprints_.draw(*blueprint, {.size = canvas.size()}, meshes_);
    std::size_t triangles = 0;
    std::vector<Pane> panes;
    for (std::size_t i = 0; i < picture.views.size(); ++i) {
        const auto [shown, whole] = pane_of(picture.views, picture.layout, i, viewport);
        panes.push_back({target.scaled(shown), target.scaled(whole)});
    }
    if (picture.layout.screens > 1 && panes.front().shown.size * glm::ivec2(3, 1) != canvas.size())
        clear(target.scaled(viewport), {});
    std::vector<Viewport> covered;
    constexpr int blended = 2;  // pixels at the edge, which scaling up mixes with those outside
    for (const Viewport& part : target.covered)
        if (const auto [corner, size] = target.scaled(part); std::min(size.x, size.y) > 2 * blended)
            covered.push_back({corner + blended, size - 2 * blended});
    for (const Pane& mirror : std::span(panes).subspan(picture.layout.screens))
        covered.push_back(mirror.shown);
    std::vector<Effects::Shot> shots;
    for (std::size_t i = 0; i < panes.size(); ++i) {
        const bool is_mirror = picture.layout.is_mirror(i);
        canvas.bind(2);
        // The effects of high quality would take what is left out for a wall.
        clear(panes[i].shown,
              !is_mirror && quality_ == Quality::low ? covered : std::span<const Viewport>());
        const auto [corner, size] = panes[i].whole;
        glViewport(corner.x, corner.y, size.x, size.y);
        triangles += draw_view(picture, i, canvas, panes[i].whole);
        if (!is_mirror) shots.push_back({picture.views[i], panes[i], lighting_.daylight().night});
    }
    film_.develop(target, shots);
    return triangles;
}

/// A driver compiles each shader only when it first draws with it.
void Renderer::rehearse(Picture picture, const Target& target) {
    constexpr float farthest = 660;  // metres
    const View& view = picture.views.front();
    const std::vector<ObjectId> near =
        objects_near(city_, view.eye, std::min(1.1f * view.range, farthest));
    const Pose ahead{view.eye + 10.0f * view.forward};
    const std::array<Car, 2> extras{
        {{.pose = ahead}, {.pose = ahead, .look = {.model = vehicle_models.size()}}}};
    picture.objects = near;
    picture.cars = std::span(extras).first(1);
    picture.people = std::span(extras).last(1);
    draw(picture, {.size = target.size}, nullptr, target);
}

/// Near things go first, since a pixel that is already covered costs little.
std::size_t Renderer::draw_view(const Picture& picture, std::size_t index, const Canvas& canvas,
                                const Viewport& viewport) {
    const View& view = picture.views[index];
    const Shaders& shaders = shaders_for_now();

    order_.assign(picture.objects.begin(), picture.objects.end());
    if (const Frustum frustum(view);
        picture.views.size() > 1)  // the objects are those of all the views
        std::erase_if(order_, [&](ObjectId object) {
            return !frustum.may_see(city_.objects[index_of(object)].bounds);
        });
    sort_near_to_far(city_, view.eye, order_);
    meshes_.load(order_);
    letterings_.gather(city_, meshes_, order_, view);
    const float coarseness = std::max(
        pixel_angle_of(view, viewport.size.y) / pixel_angle_of({}, PictureOptions().size.y), 1.0f);
    cars_.gather(picture, index, coarseness, lighting_.gloom());

    lighting_.use(shaders.car, picture, index);
    std::size_t triangles = cars_.draw_bodies(shaders.car);
    lighting_.use(shaders.person, picture, index);
    triangles += people_.draw(shaders.person, picture, index, coarseness);
    triangles += draw_scenery(shaders, picture, index, viewport);

    canvas.bind();
    lighting_.use(shaders.car_shadow, picture, index);
    triangles += cars_.draw_shadows(shaders.car_shadow);
    lighting_.use(lettering_, picture, index);
    triangles += letterings_.draw(lettering_);
    triangles += backdrop_.draw(picture, index, lighting_);
    if (!picture.layout.is_mirror(index))
        return triangles + rain_.draw(picture, index, lighting_, viewport.size.y);
    if (quality_ == Quality::high) glClear(GL_DEPTH_BUFFER_BIT);  // so that the effects pass it by
    return triangles;
}

std::size_t Renderer::draw_scenery(const Shaders& shaders, const Picture& picture,
                                   std::size_t index, const Viewport& viewport) {
    const View& view = picture.views[index];
    const MeshStore::Eye eye{view.eye, pixel_angle_of(view, viewport.size.y),
                             picture.is_culled ? std::optional(Frustum(view)) : std::nullopt};
    std::size_t triangles = 0;
    glEnable(GL_POLYGON_OFFSET_FILL);
    for (std::size_t i = 0; i < material_count; ++i) {
        const auto material = static_cast<Material>(i);
        const Program& program = shaders.materials[i];
        lighting_.use(program, picture, index);
        if (material == Material::lamp) shift_lights(program, picture.light_shifts);
        const PaintLayers& layers = material == Material::facade ? facades_ : grain_;
        program.bind("paint_layers", 0, layers.kind, layers.texture);
        // Covers lie right on the land, and from afar depths cannot tell those from the roads.
        const bool is_land = material == Material::land;
        glPolygonOffset(is_land && !city_.ground().is_flat() ? 1.f : 0.f,
                        is_land ? 8.f : (material == Material::soil ? 4.f : 0.f));
        triangles += meshes_.draw(order_, material, &eye);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    return triangles;
}

const Renderer::Shaders& Renderer::shaders_for_now() {
    const std::string defines =
        lighting_.defines() + (cars_.is_textured() ? "#define TEXTURED\n" : "");
    return shaders_.try_emplace(defines, defines, !city_.ground().is_flat()).first->second;
}

}  // namespace malecon
