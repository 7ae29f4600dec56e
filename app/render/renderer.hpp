// Draws exactly what it is given, and knows nothing of why.
#pragma once

#include "blueprint_renderer.hpp"
#include "canvas.hpp"
#include "car_renderer.hpp"
#include "far_land_renderer.hpp"
#include "light_map.hpp"
#include "person_renderer.hpp"
#include "render/models/models.hpp"
#include "textures.hpp"

namespace malecon {

/// Low on software OpenGL, and high on a graphics card. There must be a window.
Quality quality_for_this_machine();

/// Where mirror number `mirror` goes, within the driver's view.
Viewport mirror_viewport(const Viewport& driver, std::size_t mirror, float aspect);

class Renderer {
public:
    /// `city` and the window must outlive it. `models` is as `load_models` takes it. Hills are
    /// drawn to `horizon` metres.
    Renderer(const City& city, Quality quality, const std::filesystem::path& models,
             float horizon = default_horizon);

    /// Draws the picture in `viewport`, over the `blueprint` if there is one, on the framebuffer
    /// `target` of `size`, which it leaves bound. Returns the number of triangles.
    std::size_t draw(const Picture& picture, const Viewport& viewport, const Blueprint* blueprint,
                     GLuint target, glm::ivec2 size);
    /// Gets on with meshes that later pictures may need.
    void prepare_around(const View& view) { meshes_.prefetch(view.eye, view.range); }
    Quality quality() const { return quality_; }

private:
    /// The programs for day or for night.
    struct Shaders {
        Shaders(const std::string& defines, bool is_hilly);
        std::array<Program, material_count> materials;
        Program sky;
        Program car;
        Program car_shadow;
        Program person;
        std::optional<Program> far_land;
    };

    Renderer(const City& city, Quality quality, const Models& models, float horizon);

    std::size_t draw_view(const Picture& picture, std::size_t index, const Viewport& viewport,
                          const Daylight& light);
    /// Makes `program` the one in use, and tells it of the camera and the light.
    void use(const Program& program, const Picture& picture, std::size_t index,
             const Daylight& light) const;
    std::size_t draw_backdrop(const Picture& picture, std::size_t index, const Daylight& light);
    const Shaders& shaders_for(const Daylight& light);

    const City& city_;
    Quality quality_;
    float horizon_;
    MeshStore meshes_;
    CarRenderer cars_;
    PersonRenderer people_;
    LightMap light_map_;
    std::optional<FarLandRenderer> far_land_;  // among hills
    BlueprintRenderer blueprints_;
    GlObject facades_;
    GlObject grain_;
    std::optional<GlObject> windows_;
    GlObject no_vertices_ = GlObject::vertex_array();
    std::array<std::optional<Shaders>, 2> shaders_;
    std::optional<Canvas> multisampled_;
    std::vector<ObjectId> order_;
};

}  // namespace malecon
