#include "lettering_renderer.hpp"

namespace malecon {

void LetteringRenderer::gather(const City& city, const MeshStore& meshes,
                               std::span<const ObjectId> objects, const View& view) {
    constexpr float legible = 150;     // metres, for each that the line is high
    constexpr float narrowest = 0.7f;  // the share of their width to which letters are squeezed
    typesetter_.tidy();
    signs_.clear();
    const Frustum frustum(view);
    for (const ObjectId object : objects) {
        if (city.objects[index_of(object)].bounds.ground.distance_to(glm::vec2(view.eye)) > legible)
            break;
        for (const Lettering& lettering : meshes.letterings_of(object)) {
            const auto& [text, middle, facing, room, ink, is_lit] = lettering;
            const float share = glm::distance(middle, view.eye) / (legible * room.y);
            if (share >= 1 || glm::dot(glm::vec2(view.eye - middle), facing) <= 0 ||
                !frustum.may_see(
                    {Rect::around(middle, room.x / 2), middle.z - room.y, middle.z + room.y}))
                continue;
            const Typesetter::Print& print =
                typesetter_.print(text, {.pixels = 40, .is_bold = true});
            const float aspect =
                static_cast<float>(print.size.x) / static_cast<float>(print.size.y);
            const float height = std::min(room.y, room.x / (narrowest * aspect));
            signs_.push_back({&lettering,
                              &print,
                              {std::min(height * aspect, room.x), height},
                              1 - glm::smoothstep(0.6f, 1.0f, share)});
        }
    }
}

std::size_t LetteringRenderer::draw(const Program& program) {
    constexpr float proud = 0.02f;  // metres
    const Blending blending;
    glBindVertexArray(no_vertices_.id());
    for (const auto& [lettering, print, size, strength] : signs_) {
        const auto [red, green, blue] = lettering->ink;
        program.set("middle", lettering->middle + glm::vec3(lettering->facing * proud, 0));
        program.set("facing_and_size", glm::vec4(lettering->facing, size));
        program.set("own_ink", glm::vec4(glm::vec3(red, green, blue) / 255.0f, strength));
        program.set("is_lit", lettering->is_lit ? 1.0f : 0.0f);
        program.bind("words", 0, GL_TEXTURE_2D, print->texture);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    return 2 * signs_.size();
}

}  // namespace malecon
