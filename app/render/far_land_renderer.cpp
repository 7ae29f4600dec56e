// After Strugar, "Continuous Distance-Dependent Level of Detail for Rendering Heightmaps". One mesh
// of a square is drawn many times, larger with the distance. Toward the edge of each size's ring,
// every other vertex slides onto its neighbour, so that it meets the next size with no crack, and
// a square that changes its size does not change its shape.
#include "far_land_renderer.hpp"

namespace malecon {
namespace {

constexpr float smallest_square = 256;  // metres
constexpr float split_within = 2;       // sides of a square, from the eye
/// In sides of a square, from the eye. A finer neighbour reaches to 2 + sqrt 2 at most.
constexpr glm::vec2 morphing{3.42f, 4};

/// A square's triangles are listed in eight orders, of which one goes away from any eye outside it.
int order_for(glm::vec2 away) {
    return (away.x < 0 ? 1 : 0) + (away.y < 0 ? 2 : 0) +
           (std::abs(away.x) > std::abs(away.y) ? 4 : 0);
}

std::vector<GLushort> triangles_in_every_order(int side) {
    std::vector<GLushort> indices;
    for (int order = 0; order < 8; ++order)
        CellRange{{0, 0}, Cell(side - 1)}.for_each([&](Cell cell) {
            if ((order & 4) != 0) std::swap(cell.x, cell.y);
            if ((order & 1) != 0) cell.x = side - 1 - cell.x;
            if ((order & 2) != 0) cell.y = side - 1 - cell.y;
            for (const Cell corner : {Cell(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}})
                indices.push_back(
                    static_cast<GLushort>((cell.y + corner.y) * (side + 1) + cell.x + corner.x));
        });
    return indices;
}

}  // namespace

class FarLandRenderer::Walk {
public:
    Walk(const FarLandRenderer& far, const Program& program, const View& view)
        : far_(far), program_(program), eye_(view.eye), frustum_(view) {}

    /// Returns the number of squares that it drew.
    std::size_t visit(const Rect& square, float nearest) const {
        constexpr float deepest_drop = 100;  // metres, by the earth's curve
        const float size = square.size().x;
        const Box box{square, far_.land_.range.low - deepest_drop, far_.land_.range.high};
        const float farthest =
            glm::length(glm::max(glm::abs(box.min() - eye_), glm::abs(box.max() - eye_)));
        if (farthest < nearest || !frustum_.may_see(box)) return 0;
        const glm::vec2 away = square.centre() - glm::vec2(eye_);
        if (size > smallest_square && square.distance_to(glm::vec2(eye_)) < split_within * size) {
            std::size_t count = 0;
            for (const int quarter : {0, 1, 2, 3}) {
                const int which = quarter ^ order_for(away);
                const glm::vec2 corner =
                    square.min + glm::vec2(which & 1, which >> 1 & 1) * size / 2.0f;
                count += visit({corner, corner + size / 2}, nearest);
            }
            return count;
        }
        program_.set("square", glm::vec3(square.min, size / static_cast<float>(far_.side_)));
        program_.set("morphing", morphing * size);
        const GLsizei count = 6 * far_.side_ * far_.side_;
        const std::size_t offset = sizeof(GLushort) * order_for(away) * count;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers
        const auto* first = reinterpret_cast<const void*>(offset);
        glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_SHORT, first);
        return 1;
    }

private:
    const FarLandRenderer& far_;
    const Program& program_;
    glm::vec3 eye_;
    Frustum frustum_;
};

FarLandRenderer::FarLandRenderer(const City& city, Quality quality)
    : side_(quality == Quality::high ? 32 : 8),
      land_(far_land_of(city, quality == Quality::high ? 2048 : 1024)) {
    const auto store = [&](const GlObject& texture, GLint inner, GLenum format, GLenum type,
                           auto texels) {
        glBindTexture(GL_TEXTURE_2D, texture.id());
        glTexImage2D(GL_TEXTURE_2D, 0, inner, land_.size, land_.size, 0, format, type,
                     texels.data());
        filter_linearly();
    };
    store(heights_, GL_R32F, GL_RED, GL_FLOAT, std::move(land_.heights));
    store(colours_, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, std::move(land_.texels));
    store(normals_, GL_RG8_SNORM, GL_RG, GL_BYTE, std::move(land_.normals));

    std::vector<glm::vec2> lattice;
    CellRange{{0, 0}, Cell(side_)}.for_each([&](Cell at) { lattice.emplace_back(at); });
    glBindVertexArray(layout_.id());
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.id());
    upload(lattice, GL_STATIC_DRAW);
    set_attributes(sizeof(glm::vec2), Per::vertex, {{0, 2, GL_FLOAT, 0}});
    glBindBuffer(GL_ARRAY_BUFFER, indices_.id());
    upload(triangles_in_every_order(side_), GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.id());
}

std::size_t FarLandRenderer::draw(const Program& program, const View& view, float horizon) const {
    constexpr float half_world = 1024 * smallest_square;
    program.set("middle", land_.middle);
    program.set("knee_and_scale", glm::vec2(land_.knee, land_.scale));
    program.bind("heights", 0, GL_TEXTURE_2D, heights_);
    program.bind("colours", 2, GL_TEXTURE_2D, colours_);
    program.bind("normals", 3, GL_TEXTURE_2D, normals_);
    View far = view;
    far.range = horizon;
    glBindVertexArray(layout_.id());
    glEnable(GL_CLIP_DISTANCE0);
    const std::size_t squares =
        Walk(*this, program, far).visit(Rect::around({}, half_world), view.range / 2);
    glDisable(GL_CLIP_DISTANCE0);
    return squares * 2 * side_ * side_;
}

}  // namespace malecon
