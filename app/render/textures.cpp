#include "textures.hpp"

namespace malecon {
namespace {

/// Leaves the window as the target of drawing.
GlObject paint_layers(const std::string& shader, GLsizei size, GLsizei layers) {
    GlObject texture = GlObject::texture();
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture.id());
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, size, size, layers, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);

    const Program program("screen.vert", shader);
    const GlObject framebuffer = GlObject::framebuffer();
    const GlObject no_vertices = GlObject::vertex_array();
    program.use();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
    glBindVertexArray(no_vertices.id());
    glViewport(0, 0, size, size);
    for (GLint layer = 0; layer < layers; ++layer) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture.id(), 0, layer);
        glUniform1i(program.uniform("layer"), layer);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    return texture;
}

}  // namespace

GlObject paint_facades() {
    constexpr GLsizei layers = 4 * 3 * 2;  // kinds, variants, and upper storeys or the ground floor
    return paint_layers("paint_facades.frag", 512, layers);
}

GlObject paint_grain() { return paint_layers("paint_grain.frag", 256, 1); }

}  // namespace malecon
