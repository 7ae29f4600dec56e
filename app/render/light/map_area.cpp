#include "map_area.hpp"

namespace malecon {
namespace {

constexpr float strides_across = 8;

glm::vec2 projected(glm::vec3 point, glm::vec2 slant) { return glm::vec2(point) + slant * point.z; }

float strides_from_middle(const MapArea& area, glm::vec3 eye) {
    const glm::vec2 away = glm::abs(projected(eye, area.slant) - area.square.centre());
    return std::max(away.x, away.y) / area.square.size().x * strides_across;
}

}  // namespace

MapArea MapArea::around(glm::vec3 eye, float reach, glm::vec2 slant) {
    const float stride = 2 * reach / strides_across;
    return {Rect::around(glm::round(projected(eye, slant) / stride) * stride, reach), slant,
            std::round(eye.z / stride) * stride};
}

bool MapArea::serves(glm::vec3 eye, glm::vec2 rays) const {
    constexpr float farthest_from_floor = 150;  // metres
    return rays == slant && strides_from_middle(*this, eye) < 0.8f &&
           std::abs(eye.z - floor) < farthest_from_floor;
}

bool MapArea::is_left_by(glm::vec3 eye) const { return strides_from_middle(*this, eye) > 0.52f; }

glm::mat4 MapArea::from_offsets(glm::vec3 eye, float rise, float zero) const {
    const float scale = 1 / square.size().x;
    return {
        {scale, 0, 0, 0},
        {0, scale, 0, 0},
        glm::vec4(slant * scale, rise, 0),
        glm::vec4((projected(eye, slant) - square.min) * scale, (eye.z - floor) * rise + zero, 1)};
}

}  // namespace malecon
