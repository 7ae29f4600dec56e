#include "canvas.hpp"

#include <stb_image_write.h>

#include <stdexcept>

#include "base/output_file.hpp"

namespace malecon {

Canvas::Canvas(glm::ivec2 size, Layout layout) : size_(size), layout_(layout) {
    glBindFramebuffer(GL_FRAMEBUFFER, id());
    const auto attach = [&](GLenum place, GLint inner, GLenum format) {
        const GLuint texture = textures_.emplace_back(GlObject::texture()).id();
        const GLenum kind = layout.samples > 0 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
        glBindTexture(kind, texture);
        if (layout.samples > 0) {
            glTexImage2DMultisample(kind, layout.samples, inner, size.x, size.y, GL_TRUE);
        } else {
            glTexImage2D(kind, 0, inner, size.x, size.y, 0, format, GL_UNSIGNED_BYTE, nullptr);
            filter_linearly();
        }
        glFramebufferTexture2D(GL_FRAMEBUFFER, place, kind, texture, 0);
    };
    // llvmpipe's fast copy takes only this order of channels, which an unsized format lets it keep.
    for (int i = 0; i < layout.colours; ++i)
        attach(GL_COLOR_ATTACHMENT0 + i, layout.colours == 1 ? GL_RGBA : GL_RGBA8, GL_BGRA);
    if (layout.has_depth) attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw std::runtime_error(
            "the graphics driver cannot draw a picture of that size. Give a smaller --size.");
}

void Canvas::bind(int colours) const {
    constexpr std::array<GLenum, 2> places{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    glBindFramebuffer(GL_FRAMEBUFFER, id());
    glDrawBuffers(std::min(colours, layout_.colours), places.data());
}

void Canvas::copy_to(const Canvas& other) const {
    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, id());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, other.id());
    for (int i = 0; i < layout_.colours; ++i) {
        glReadBuffer(GL_COLOR_ATTACHMENT0 + i);
        glDrawBuffer(GL_COLOR_ATTACHMENT0 + i);
        glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y,
                          GL_COLOR_BUFFER_BIT | (i == 0 ? GL_DEPTH_BUFFER_BIT : 0), GL_NEAREST);
    }
}

void Canvas::show_at(glm::ivec2 corner) const {
    const glm::ivec2 end = corner + size_;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, id());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, size_.x, size_.y, corner.x, corner.y, end.x, end.y, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

std::vector<std::uint8_t> read_pixels(glm::ivec2 size) {
    std::vector<std::uint8_t> pixels(std::size_t{3} * size.x * size.y);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    return pixels;
}

void save_png(const std::filesystem::path& path, glm::ivec2 size) {
    const std::vector<std::uint8_t> pixels = read_pixels(size);
    std::string png;
    const auto append = [](void* text, void* bytes, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
    };
    stbi_flip_vertically_on_write(1);
    stbi_write_png_to_func(append, &png, size.x, size.y, 3, pixels.data(), 0);
    replace_file(path, png);
}

}  // namespace malecon
