// Holds the 3D picture while it is drawn, adds the effects of high quality, and scales it up to its
// target.
#pragma once

#include "effects.hpp"
#include "picture.hpp"

namespace malecon {

/// Where a picture goes.
struct Target {
    GLuint framebuffer = 0;
    glm::ivec2 size{};
    float scale = 1;  // the share of that size at which it is drawn

    /// Of a part of the target, the part that is drawn.
    Viewport scaled(const Viewport& whole) const;
};

class Film {
public:
    explicit Film(Quality quality);

    /// The canvas to draw on for that target.
    const Canvas& load(const Target& target);
    /// Leaves the target bound.
    void develop(const Target& target, const Effects::Shot& shot);

private:
    std::optional<Canvas> scene_;
    std::optional<Effects> effects_;  // in high quality
    Program copy_{"screen.vert", "enlarge.frag"};
    Program enlarge_;
};

}  // namespace malecon
