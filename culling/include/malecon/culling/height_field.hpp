// Heights on a square lattice.
#pragma once

#include <malecon/culling/shapes.hpp>

namespace malecon {

struct HeightField {
    glm::vec2 origin{};          // of the south-west sample
    float spacing = 1;           // metres between samples
    glm::ivec2 size{};           // samples to a row, and rows: 2 of each at least
    std::vector<float> heights;  // metres above the sea, row by row from the south

    Rect bounds() const { return {origin, place_of(size - 1)}; }
    glm::vec2 place_of(glm::ivec2 sample) const { return origin + glm::vec2(sample) * spacing; }
    float& operator[](glm::ivec2 sample) { return heights[index_of(sample)]; }
    float operator[](glm::ivec2 sample) const { return heights[index_of(sample)]; }
    std::size_t index_of(glm::ivec2 sample) const {
        return static_cast<std::size_t>(sample.y) * size.x + sample.x;
    }

    /// Between the four samples around `place`. Beyond its edge, as on that edge.
    float at(glm::vec2 place) const;
};

/// By the first of `fields` that holds `place`. Toward its edge, each fades into the next.
float height_in(std::span<const HeightField> fields, glm::vec2 place);

}  // namespace malecon
