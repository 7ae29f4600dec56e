// Draws exactly what it is given, and knows nothing of why.
#pragma once

#include <map>

#include "backdrop.hpp"
#include "blueprint_renderer.hpp"
#include "car_renderer.hpp"
#include "film.hpp"
#include "lettering_renderer.hpp"
#include "person_renderer.hpp"
#include "rain_renderer.hpp"
#include "render/models/models.hpp"
#include "textures.hpp"

namespace malecon {

/// Low on software OpenGL, and high on a graphics card. There must be a window.
Quality quality_for_this_machine();

class Renderer {
public:
    /// `city` and the window must outlive it. `models` is as `load_models` takes it. Hills are
    /// drawn to `horizon` metres.
    Renderer(const City& city, Quality quality, const std::filesystem::path& models,
             float horizon = default_horizon);
    /// For another city, with the models and the shaders of an `old` one.
    Renderer(const City& city, Renderer&& old);

    /// Draws the picture in a `viewport` of the target, over the `blueprint` if there is one, and
    /// leaves the target bound. Returns the number of triangles.
    std::size_t draw(const Picture& picture, const Viewport& viewport, const Blueprint* blueprint,
                     const Target& target);
    /// Makes the meshes and the shaders that pictures like this one will need, so that the first
    /// frames of a drive do not stall.
    void rehearse(Picture picture, const Target& target);
    /// Gets on with meshes that later pictures may need.
    void prepare_around(const View& view) { meshes_.prefetch(view.eye, view.range); }
    Quality quality() const { return quality_; }

private:
    /// The programs for one kind of light.
    struct Shaders {
        Shaders(const std::string& defines, bool is_hilly);
        std::array<Program, material_count> materials;
        Program car;
        Program car_shadow;
        Program person;
    };

    Renderer(const City& city, Quality quality, Models models, float horizon);

    std::size_t draw_view(const Picture& picture, std::size_t index, const Canvas& canvas,
                          const Viewport& viewport);
    std::size_t draw_scenery(const Shaders& shaders, const Picture& picture, std::size_t index,
                             const Viewport& viewport);
    const Shaders& shaders_for_now();

    const City& city_;
    Quality quality_;
    Models models_;
    float horizon_;
    MeshStore meshes_;
    CarRenderer cars_;
    PersonRenderer people_;
    LetteringRenderer letterings_;
    Program lettering_{"lettering.vert", "lettering.frag"};
    Lighting lighting_;
    Backdrop backdrop_;
    RainRenderer rain_;
    BlueprintRenderer blueprints_;
    Film film_;
    PaintLayers facades_;
    PaintLayers grain_;
    std::map<std::string, Shaders> shaders_;  // by their defines
    std::vector<ObjectId> order_;
};

}  // namespace malecon
