#pragma once

#include <cstdint>

#include "gl.hpp"

namespace malecon {

/// A picture off screen. It is drawn on, in place of the window, from when it is made.
class Canvas {
public:
    explicit Canvas(glm::ivec2 size);

    glm::ivec2 size() const { return size_; }
    /// Red, green and blue, in rows from the bottom up.
    std::vector<std::uint8_t> pixels() const;

private:
    glm::ivec2 size_;
    GlObject colour_ = GlObject::renderbuffer();
    GlObject depth_ = GlObject::renderbuffer();
    GlObject framebuffer_ = GlObject::framebuffer();
};

}  // namespace malecon
