#include "textures.hpp"

#include <functional>

#include "mesh/scenery.hpp"

namespace malecon {
namespace {

/// `choose` sets the uniforms for a layer. Changes the target of drawing.
GlObject paint_layers(const std::string& shader, glm::ivec2 size, GLsizei count, Quality quality,
                      const std::function<void(const Program&, int)>& choose) {
    GlObject texture = GlObject::texture();
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture.id());
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, size.x, size.y, count, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, nullptr);

    const Program program("screen.vert", shader);
    const GlObject framebuffer = GlObject::framebuffer();
    program.use();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
    for (GLint layer = 0; layer < count; ++layer) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture.id(), 0, layer);
        choose(program, layer);
        fill({.size = size});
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

/// By the numbers that paint_facades.frag knows things by.
void choose_facade(const Program& program, const Style& style, int layer) {
    constexpr int none = -1;
    constexpr int first_design = layers::of_design(0);
    program.set("layer", layer);
    if (layer < first_design) {
        program.set("choices", glm::ivec4(layer == layers::dormers ? layers::roof_tiles : layer,
                                          none, none, 0));
        return;
    }
    const Design& design = style.designs[(layer - first_design) / 2];
    int ornaments = 0;
    for (const Ornament ornament : design.ornaments) ornaments |= 1 << index_of(ornament);
    program.set(
        "choices",
        glm::ivec4(index_of(design.masonry), index_of(design.windows),
                   (layer - first_design) % 2 == 1 ? static_cast<int>(design.ground_floor) : none,
                   ornaments));
}

}  // namespace

GlObject paint_facades(const Style& style, Quality quality) {
    const glm::ivec2 size =
        glm::ivec2(4, 2) * (quality == Quality::high && !is_drawn_in_software() ? 256 : 128);
    GlObject texture = paint_layers(
        "paint_facades.frag", size, layers::of_design(style.designs.size()), quality,
        [&](const Program& program, int layer) { choose_facade(program, style, layer); });
    // Streets are seen at a slant, where mipmaps blur.
    glTexParameterf(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_LOD_BIAS, -0.6f);
    return texture;
}

GlObject paint_grain(Quality quality) {
    return paint_layers("paint_grain.frag", {256, 256}, 1, quality, [](const Program&, int) {});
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
