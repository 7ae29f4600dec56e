// Where direct light falls around the eye: the sun's shadows by day, and the pools under lamps by
// night. It is drawn anew only when the eye has moved on or the sun has.
//
// Shadows come from all that stands nearby, whatever the eye's PVS hides.
#pragma once

#include "daylight.hpp"
#include "mesh_store.hpp"
#include "picture.hpp"

namespace malecon {

class LightMap {
public:
    LightMap(const City& city, Quality quality);

    /// May change the target of drawing.
    void update(glm::vec2 eye, const Daylight& light, MeshStore& meshes);
    /// Binds it and tells the program in use, whose camera is at `eye`.
    void apply(const Program& program, glm::vec3 eye) const;

private:
    void cast_shadows(MeshStore& meshes);
    void light_lamps();

    const City& city_;
    GLsizei size_;  // texels
    float reach_;   // metres from its middle
    Rect area_;
    float floor_ = 0;    // the height of the ground in its middle
    glm::vec2 slant_{};  // how far a shadow falls for each metre of height; none at night
    bool is_night_ = false;

    Program caster_{"caster.vert", "caster.frag"};
    GlObject shadows_ = GlObject::texture();
    GlObject pools_ = GlObject::texture();
    GlObject framebuffer_ = GlObject::framebuffer();
};

}  // namespace malecon
