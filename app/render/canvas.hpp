#pragma once

#include <filesystem>

#include "gl.hpp"

namespace malecon {

/// A framebuffer off screen.
class Canvas {
public:
    struct Layout {
        int colours = 1;  // pictures, which a shader's outputs go to in their order
        bool has_depth = true;
        int samples = 0;  // with any, it can only be copied, and not read by a shader
    };

    explicit Canvas(glm::ivec2 size) : Canvas(size, Layout()) {}
    Canvas(glm::ivec2 size, Layout layout);

    GLuint id() const { return framebuffer_.id(); }
    glm::ivec2 size() const { return size_; }
    const GlObject& colour(std::size_t which = 0) const { return textures_[which]; }
    const GlObject& depth() const { return textures_.back(); }
    /// Makes its first so many pictures the target of drawing.
    void bind(int colours = 1) const;
    /// Onto another of the same size, pictures and depth.
    void copy_to(const Canvas& other) const;
    /// Copies its first picture to the window, which it leaves bound.
    void show_at(glm::ivec2 corner) const;

private:
    glm::ivec2 size_;
    Layout layout_;
    std::vector<GlObject> textures_;
    GlObject framebuffer_ = GlObject::framebuffer();
};

/// Red, green and blue, of the framebuffer that is bound, from its bottom row up.
std::vector<std::uint8_t> read_pixels(glm::ivec2 size);
/// Saves the framebuffer that is bound. Throws InputError.
void save_png(const std::filesystem::path& path, glm::ivec2 size);

}  // namespace malecon
