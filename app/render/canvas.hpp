#pragma once

#include <filesystem>

#include "gl.hpp"

namespace malecon {

/// A framebuffer off screen.
class Canvas {
public:
    explicit Canvas(glm::ivec2 size, int samples = 0);

    GLuint id() const { return framebuffer_.id(); }
    glm::ivec2 size() const { return size_; }
    /// Onto another of the same size, which it leaves bound.
    void copy_to(GLuint framebuffer) const;

private:
    glm::ivec2 size_;
    GlObject colour_ = GlObject::renderbuffer();
    GlObject depth_ = GlObject::renderbuffer();
    GlObject framebuffer_ = GlObject::framebuffer();
};

/// Saves the framebuffer that is bound. Throws InputError.
void save_png(const std::filesystem::path& path, glm::ivec2 size);

}  // namespace malecon
