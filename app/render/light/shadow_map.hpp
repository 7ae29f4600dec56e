// The sun's shadows around the eye. They come from all that stands nearby, whatever the eye's PVS
// hides. As the eye moves on, the next map is drawn a little on each frame.
#pragma once

#include "map_area.hpp"
#include "render/mesh_store.hpp"

namespace malecon {

class ShadowMap {
public:
    /// `name` is that of its sampler. It has `size` texels each way, and `reach` metres from its
    /// middle to its edge.
    ShadowMap(const City& city, std::string name, GLint unit, GLsizei size, float reach,
              bool is_filtered);

    /// May change the target of drawing.
    void update(glm::vec3 eye, glm::vec3 to_sun, MeshStore& meshes);
    /// Binds it and tells the program in use, whose camera is at `eye`.
    void apply(const Program& program, glm::vec3 eye) const;

private:
    struct Sheet {
        Sheet(GLsizei size, bool is_filtered);

        GlObject depths = GlObject::texture();
        GlObject framebuffer = GlObject::framebuffer();
        std::optional<MapArea> area;
    };

    void begin_next(const MapArea& area);
    /// Draws so many of the casters that are left, and shows the next map if that was all.
    void go_on(std::size_t count, MeshStore& meshes);

    const City& city_;
    std::string name_;
    GLint unit_;
    GLsizei size_;
    float reach_;
    Program caster_{"caster.vert", "caster.frag"};
    Sheet shown_;
    Sheet next_;
    std::vector<ObjectId> casters_left_;
    std::size_t casters_per_frame_ = 0;
};

}  // namespace malecon
