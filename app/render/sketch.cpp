#include "sketch.hpp"

#include <numbers>

namespace malecon {

void Sketch::fill(std::span<const glm::vec2> corners, float z, Ink ink) {
    for (std::size_t i = 2; i < corners.size(); ++i)
        for (const glm::vec2 corner : {corners[0], corners[i - 1], corners[i]})
            vertices_.push_back({{corner, z}, {1, 0, 0}, 0, ink});
}

void Sketch::band(const Polyline& line, float width, Ink ink) {
    const Polyline left = offset_left(line, width / 2);
    const Polyline right = offset_left(line, -width / 2);
    for (std::size_t i = 1; i < line.size(); ++i)
        for (const glm::vec3 corner :
             {right[i - 1], right[i], left[i], right[i - 1], left[i], left[i - 1]})
            vertices_.push_back({corner, {1, 0, 0}, 0, ink});
}

void Sketch::line(glm::vec3 from, glm::vec3 to, float width, Ink ink) {
    const float aside = width / 2;
    for (const auto& [end, side] : {std::pair{from, -aside},
                                    {to, -aside},
                                    {to, aside},
                                    {from, -aside},
                                    {to, aside},
                                    {from, aside}})
        vertices_.push_back({end, to - from, side, ink});
}

void Sketch::outline(std::span<const glm::vec2> corners, float z, float width, Ink ink) {
    for_each_edge(corners, [&](glm::vec2 from, glm::vec2 to) {
        line({from, z}, {to, z}, width, ink);
    });
}

int Sketch::pieces_in(float metres) const {
    return ground_->is_flat() ? 1 : 1 + static_cast<int>(metres / Ground::cell_size);
}

void Sketch::fill(const Rect& rect, Ink ink) {
    const Cell count(pieces_in(rect.size().x), pieces_in(rect.size().y));
    CellRange{{0, 0}, count - 1}.for_each([&](Cell piece) {
        for (const Cell corner : {Cell(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
            const glm::vec2 share = glm::vec2(piece + corner) / glm::vec2(count);
            vertices_.push_back(
                {ground_->under(glm::mix(rect.min, rect.max, share)), {1, 0, 0}, 0, ink});
        }
    });
}

void Sketch::outline(std::span<const glm::vec2> corners, float width, Ink ink) {
    for_each_edge(corners, [&](glm::vec2 from, glm::vec2 to) {
        const int count = pieces_in(glm::distance(from, to));
        const auto at = [&](int i) {
            return ground_->under(
                glm::mix(from, to, static_cast<float>(i) / static_cast<float>(count)));
        };
        for (int i = 0; i < count; ++i) line(at(i), at(i + 1), width, ink);
    });
}

void Sketch::cage(std::span<const glm::vec2> corners, float top, float width, Ink ink) {
    outline(corners, width, ink);
    outline(corners, top, width, ink);
    for (const glm::vec2 corner : corners) line(ground_->under(corner), {corner, top}, width, ink);
}

void Sketch::circle(glm::vec2 centre, float radius, float width, Ink ink) {
    std::array<glm::vec2, 24> corners{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / corners.size();
        corners[i] = centre + Pose{{}, angle}.forward() * radius;
    }
    outline(corners, width, ink);
}

}  // namespace malecon
