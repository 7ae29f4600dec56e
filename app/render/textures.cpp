#include "textures.hpp"

namespace malecon {
namespace {

/// Kinds, variants, and upper storeys or the ground floor.
constexpr GLsizei facade_layers = 4 * 3 * 2;

/// Changes the target of drawing.
GlObject paint_layers(const std::string& shader, const std::string& defines, GLsizei size,
                      GLsizei layers, Quality quality) {
    GlObject texture = GlObject::texture();
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture.id());
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, size, size, layers, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);

    const Program program("screen.vert", shader, defines);
    const GlObject framebuffer = GlObject::framebuffer();
    program.use();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
    for (GLint layer = 0; layer < layers; ++layer) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture.id(), 0, layer);
        program.set("layer", layer);
        fill({.size = {size, size}});
    }
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER,
                    quality == Quality::high ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
    // In software, one sliver of a triangle can take it minutes.
    if (quality == Quality::high && !is_drawn_in_software() &&
        GLAD_GL_EXT_texture_filter_anisotropic != 0)
        glTexParameterf(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
    return texture;
}

}  // namespace

GlObject paint_facades(Quality quality) {
    return paint_layers("paint_facades.frag", "", 512, facade_layers, quality);
}

GlObject paint_lit_windows(Quality quality) {
    return paint_layers("paint_facades.frag", "#define LIT_WINDOWS\n", 256, facade_layers, quality);
}

GlObject paint_grain(Quality quality) {
    return paint_layers("paint_grain.frag", "", 256, 1, quality);
}

GlObject texture_of(const Bitmap& image) {
    GlObject texture = GlObject::texture();
    glBindTexture(GL_TEXTURE_2D, texture.id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.size.x, image.size.y, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

}  // namespace malecon
