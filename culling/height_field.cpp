#include <malecon/culling/height_field.hpp>

namespace malecon {

float HeightField::at(glm::vec2 place) const {
    const glm::vec2 samples = glm::clamp((place - origin) / spacing, {0, 0}, glm::vec2(size - 1));
    const glm::ivec2 first = glm::min(glm::ivec2(samples), size - 2);
    const glm::vec2 share = samples - glm::vec2(first);
    const auto along_row = [&](glm::ivec2 start) {
        return glm::mix((*this)[start], (*this)[start + glm::ivec2(1, 0)], share.x);
    };
    return glm::mix(along_row(first), along_row(first + glm::ivec2(0, 1)), share.y);
}

float height_in(std::span<const HeightField> fields, glm::vec2 place) {
    constexpr float fading = 8;  // samples
    const HeightField& field = fields.front();
    if (fields.size() == 1) return field.at(place);
    const glm::vec2 inside = glm::min(place - field.bounds().min, field.bounds().max - place);
    const float share = std::min(inside.x, inside.y) / (fading * field.spacing);
    if (share >= 1) return field.at(place);
    const float beyond = height_in(fields.subspan(1), place);
    return share <= 0 ? beyond : glm::mix(beyond, field.at(place), share);
}

}  // namespace malecon
