// Draws exactly what it is given, and knows nothing of why.
#pragma once

#include "blueprint_renderer.hpp"
#include "car_renderer.hpp"
#include "mesh_store.hpp"
#include "textures.hpp"

namespace malecon {

class Renderer {
public:
    /// `city` and the window must outlive it.
    explicit Renderer(const City& city) : city_(city), meshes_(city) {}

    /// Both return the number of triangles.
    std::size_t draw(const Picture& picture, const Viewport& viewport);
    std::size_t draw(const Blueprint& blueprint, const Viewport& viewport) {
        return blueprints_.draw(blueprint, viewport, meshes_);
    }
    /// Gets on with meshes that later pictures may need.
    void prepare_around(const View& view) { meshes_.prefetch(view.eye, view.range); }

private:
    std::size_t draw_scenery(const Picture& picture);
    void draw_sky(const View& view) const;

    const City& city_;
    MeshStore meshes_;
    CarRenderer cars_;
    BlueprintRenderer blueprints_;
    GlObject facades_ = paint_facades();
    GlObject grain_ = paint_grain();
    GlObject no_vertices_ = GlObject::vertex_array();
    std::array<Program, material_count> materials_{{{"scenery.vert", "facade.frag"},
                                                    {"scenery.vert", "plain.frag"},
                                                    {"scenery.vert", "ground.frag"},
                                                    {"scenery.vert", "water.frag"},
                                                    {"scenery.vert", "ground.frag"}}};
    Program sky_{"sky.vert", "sky.frag"};
    std::vector<ObjectId> order_;
};

}  // namespace malecon
