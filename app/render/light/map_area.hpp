// The square of the world that a map of light covers. It follows the eye in strides.
#pragma once

#include "render/gl.hpp"

namespace malecon {

/// Points are projected into it along the light's rays.
struct MapArea {
    /// The one for that eye. Its texels lie where those of every other of its reach and slant do.
    static MapArea around(glm::vec3 eye, float reach, glm::vec2 slant);

    /// Whether it holds all that surface.glsl looks up from that eye.
    bool serves(glm::vec3 eye, glm::vec2 rays) const;
    /// Whether the eye has gone so far that the next one should be begun.
    bool is_left_by(glm::vec3 eye) const;
    /// From offsets to its coordinates, from 0 to 1, and to `metres above the floor * rise + zero`.
    glm::mat4 from_offsets(glm::vec3 eye, float rise, float zero) const;

    Rect square;        // at height 0
    glm::vec2 slant{};  // how far a ray goes for each metre that it falls
    float floor = 0;    // a height near the eye's
};

}  // namespace malecon
