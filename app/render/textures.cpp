#include "textures.hpp"

#include <functional>

#include "mesh/scenery.hpp"

namespace malecon {
namespace {

/// `choose` sets the uniforms for a layer. Changes the target of drawing.
PaintLayers paint_layers(const std::string& shader, glm::ivec2 size, GLsizei count, Quality quality,
                         const std::function<void(const Program&, int)>& choose) {
    PaintLayers painted;
    glBindTexture(GL_TEXTURE_2D_ARRAY, painted.texture.id());
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, size.x, size.y, count, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, nullptr);

    const Program program("screen.vert", shader);
    const GlObject framebuffer = GlObject::framebuffer();
    program.use();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
    for (GLint layer = 0; layer < count; ++layer) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, painted.texture.id(), 0,
                                  layer);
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
    return painted;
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
    const Design& design = style.designs[(layer - first_design) / 3];
    const int row = (layer - first_design) % 3;
    program.set("storey", row == 1 ? 1.0f : 0.0f);
    int ornaments = 0;
    for (const Ornament ornament : design.ornaments) ornaments |= 1 << index_of(ornament);
    program.set("choices",
                glm::ivec4(index_of(design.masonry), index_of(design.windows),
                           row == 2 ? static_cast<int>(design.ground_floor) : none, ornaments));
}

/// Of two texels, channel by channel, with the last bits lost.
std::uint32_t mean_of(std::uint32_t a, std::uint32_t b) {
    return (a & b) + ((a ^ b) >> 1 & 0x7f7f'7f7f);
}

/// Appends a picture of `size`, at every width from its own down to 1, halving, and pads it to
/// twice its size.
void append_at_every_width(std::vector<std::uint32_t>& out, std::span<const std::uint32_t> picture,
                           glm::ivec2 size) {
    std::size_t wider = out.size();
    out.insert(out.end(), picture.begin(), picture.end());
    for (int texels = size.y * (size.x - 1); texels > 0; --texels, wider += 2)
        out.push_back(mean_of(out[wider], out[wider + 1]));
    out.resize(out.size() + size.y);
}

/// Each layer of the array that is bound: its mipmaps one after another, and each of those at every
/// width, since walls are mostly seen at a slant. llvmpipe slows down if this passes 64 MB.
PaintLayers ripmaps_of(glm::ivec2 size, GLsizei count) {
    std::vector<std::vector<std::uint32_t>> layers(count);
    for (int level = 0; size.y > 0; ++level, size /= 2) {
        const std::size_t texels = std::size_t{1} * size.x * size.y;
        std::vector<std::uint32_t> all(texels * count);
        glGetTexImage(GL_TEXTURE_2D_ARRAY, level, GL_RGBA, GL_UNSIGNED_BYTE, all.data());
        for (GLsizei i = 0; i < count; ++i)
            append_at_every_width(layers[i], std::span(all).subspan(i * texels, texels), size);
    }
    PaintLayers ripmaps{GL_TEXTURE_BUFFER};
    glBindBuffer(GL_TEXTURE_BUFFER, ripmaps.buffer.id());
    const auto bytes = static_cast<GLsizeiptr>(std::span(layers.front()).size_bytes());
    glBufferData(GL_TEXTURE_BUFFER, bytes * count, nullptr, GL_STATIC_DRAW);
    for (GLsizei i = 0; i < count; ++i)
        glBufferSubData(GL_TEXTURE_BUFFER, bytes * i, bytes, layers[i].data());
    glBindTexture(GL_TEXTURE_BUFFER, ripmaps.texture.id());
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA8, ripmaps.buffer.id());
    return ripmaps;
}

}  // namespace

bool is_dithered(Quality quality) { return quality == Quality::low && is_drawn_by_llvmpipe(); }

PaintLayers paint_facades(const Style& style, Quality quality) {
    const glm::ivec2 size =
        glm::ivec2(4, 1) * (quality == Quality::high && !is_drawn_in_software() ? 256 : 128);
    const GLsizei count = layers::of_design(style.designs.size());
    PaintLayers facades = paint_layers(
        "paint_facades.frag", size, count, quality,
        [&](const Program& program, int layer) { choose_facade(program, style, layer); });
    // Streets are seen at a slant, where mipmaps blur.
    glTexParameterf(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_LOD_BIAS, -0.6f);
    return is_dithered(quality) ? ripmaps_of(size, count) : std::move(facades);
}

PaintLayers paint_grain(Quality quality) {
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
