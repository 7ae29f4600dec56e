// Flat colour and smooth lines in the city's space, drawn in the order given.
#pragma once

#include <malecon/culling/ground.hpp>

#include "palette.hpp"

namespace malecon {

class Sketch {
public:
    struct Vertex {
        glm::vec3 position;
        glm::vec3 along;  // a line's direction
        float aside;      // pixels from a line's middle; 0 on a fill
        Ink ink;
    };

    static constexpr float usual_height = 720;  // pixels

    explicit Sketch(const Ground& ground) : ground_(&ground) {}

    /// A convex shape.
    void fill(std::span<const glm::vec2> corners, float z, Ink ink);
    /// A band, `width` metres across.
    void band(const Polyline& line, float width, Ink ink);
    /// Widths are in pixels of a picture of the usual height, and grow with it.
    void line(glm::vec3 from, glm::vec3 to, float width, Ink ink);
    void outline(std::span<const glm::vec2> corners, float z, float width, Ink ink);

    // These lie on the ground.
    void fill(const Rect& rect, Ink ink);
    void outline(std::span<const glm::vec2> corners, float width, Ink ink);
    /// The edges of an upright solid.
    void cage(std::span<const glm::vec2> corners, float top, float width, Ink ink);
    void circle(glm::vec2 centre, float radius, float width, Ink ink);

    /// Three to a triangle.
    const std::vector<Vertex>& vertices() const { return vertices_; }

private:
    /// Into which a line is cut, to follow the ground.
    int pieces_in(float metres) const;

    const Ground* ground_;
    std::vector<Vertex> vertices_;
};

}  // namespace malecon
