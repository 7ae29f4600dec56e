// Holds the 3D picture while it is drawn, adds the effects of high quality, and scales it up to its
// target. The picture is upside down, as a window is in llvmpipe's memory, so that at full size it
// is copied there in one piece.
#pragma once

#include "effects.hpp"
#include "picture.hpp"

namespace malecon {

/// Where a picture goes.
struct Target {
    GLuint framebuffer = 0;
    glm::ivec2 size{};
    float scale = 1;                  // the share of that size at which it is drawn
    std::vector<Viewport> covered{};  // parts that something opaque will hide

    /// Of a part of the target, the part of the film that it is drawn on.
    Viewport scaled(const Viewport& whole) const;
};

class Film {
public:
    explicit Film(Quality quality);

    /// The canvas to draw on for that target.
    const Canvas& load(const Target& target);
    /// Leaves the target bound.
    void develop(const Target& target, std::span<const Effects::Shot> shots);

private:
    std::optional<Canvas> scene_;
    std::optional<Effects> effects_;  // in high quality
    Program enlarge_;
};

}  // namespace malecon
