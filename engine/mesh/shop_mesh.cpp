// A shop's windows, the board with its name, and perhaps an awning.
#include "meshes.hpp"

namespace malecon {

void add_shop_front(Mesh& mesh, const Style& style, const ShopFront& front, float bottom) {
    constexpr float proud = 0.14f;  // metres, as are the next three
    constexpr float board = 0.8f;
    constexpr float pier = 0.12f;
    constexpr float pane = 2.7f;
    Random random = random_at(front.from);
    const Colour colour = random.one_of(style.signs.shops);
    const glm::vec2 along = glm::normalize(front.to - front.from);
    const glm::vec2 outward = -left_of(along);
    const glm::vec2 from = front.from + along * pier;
    const glm::vec2 to = front.to - along * pier;
    const auto out_from = [&](glm::vec2 place, float metres) { return place + outward * metres; };
    const glm::vec2 left = out_from(from, proud);
    const glm::vec2 right = out_from(to, proud);
    const float width = glm::distance(from, to);
    const float top = front.floor + shop_height;
    const float lintel = top - board;

    std::vector<Vertex>& glazing = mesh.of(Material::facade);
    const std::size_t first = glazing.size();
    add_side(glazing, left, right, bottom, lintel, random.one_of(style.signs.shops));
    const glm::vec2 bays(static_cast<float>(random.below(4)),
                         std::max(std::round(width / pane), 1.0f));
    paint_wall(glazing, first, {road_paint, layers::shop_front, colour, layers::shop_front, 0}, 2,
               1, [&](glm::vec3 point) {
                   return glm::vec2(bays.x + bays.y * glm::distance(glm::vec2(point), left) / width,
                                    (point.z - front.floor) / (lintel - front.floor));
               });

    std::vector<Vertex>& out = mesh.of(Material::plain);
    add_side(out, left, right, lintel, top, colour);
    add_side(out, from, left, bottom, top, colour);
    add_side(out, right, to, bottom, top, colour);
    if (!front.shop->name.empty())
        mesh.letterings.push_back({front.shop->name,
                                   {(left + right) / 2.0f, top - board / 2},
                                   outward,
                                   {0.94f * width, 0.95f * board},
                                   ink_on(colour),
                                   true});
    if (!random.chance(style.signs.awnings)) return;

    const int stripes = random.chance(0.5f) ? 1 : 1 + 2 * static_cast<int>(width / 1.4f);
    for (int i = 0; i < stripes; ++i) {
        const glm::vec2 start =
            glm::mix(from, to, static_cast<float>(i) / static_cast<float>(stripes));
        const glm::vec2 end =
            glm::mix(from, to, static_cast<float>(i + 1) / static_cast<float>(stripes));
        const std::array<glm::vec3, 4> cloth{{{out_from(start, awning_depth), lintel - 0.5f},
                                              {out_from(end, awning_depth), lintel - 0.5f},
                                              {out_from(end, proud), lintel},
                                              {out_from(start, proud), lintel}}};
        const Colour dye = i % 2 == 0 ? shaded(colour, 1.15f) : road_paint;
        add_face(out, {cloth[0], cloth[1], cloth[2], cloth[3]}, dye);
        add_face(out, {cloth[3], cloth[2], cloth[1], cloth[0]}, shaded(dye, 0.8f));
    }
}

}  // namespace malecon
