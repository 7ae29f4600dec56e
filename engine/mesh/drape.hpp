// Lays flat shapes on the ground. They are cut along the edges of its triangles, so that they keep
// their distance from it exactly.
#pragma once

#include "scenery.hpp"

namespace malecon {

class Drape {
public:
    /// What a shape covers of one of the ground's triangles.
    struct Part {
        std::vector<Ring> pieces;  // convex and anticlockwise
        bool is_whole = false;
    };

    /// For shapes within `area`.
    Drape(const Ground& ground, const Rect& area);

    /// Those of the ground; none if it is flat.
    std::span<const Triangle> triangles() const { return triangles_; }
    /// By the triangle's number. `corners` are three to a triangle, which must not overlap.
    std::map<std::size_t, Part> parts_of(std::span<const glm::vec2> corners) const;

    /// A surface `lift` above the ground, lit as if it were level.
    void add_surface(std::vector<Vertex>& out, std::span<const glm::vec2> corners, float lift,
                     Colour colour) const;
    /// An upright face with the solid on the left of `from` to `to`. Heights are from the ground.
    void add_side(std::vector<Vertex>& out, glm::vec2 from, glm::vec2 to, float bottom, float top,
                  Colour colour) const;

private:
    template <class Visit>
    void for_each_triangle_in(const Rect& area, Visit visit) const;

    const Ground& ground_;
    CellRange cells_;
    std::vector<Triangle> triangles_;
    std::vector<std::size_t> starts_;  // for each cell, where its triangles begin
};

}  // namespace malecon
