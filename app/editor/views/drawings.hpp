// The town's shapes as the views show them: a plan from the top, elevations from the front and the
// side, and in perspective those that the city does not have yet.
#pragma once

#include <unordered_map>

#include "editor/workbench.hpp"
#include "pen.hpp"

namespace malecon {

class Drawings {
public:
    void draw(const Pen& pen, const Site& site);

private:
    void draw_plan(const Pen& pen, const Site& site);
    void draw_solids(const Pen& pen, std::span<const Shape* const> shapes);
    void fill(const Pen& pen, const Shape& shape, float z, Ink colour);

    std::unordered_map<std::uint64_t, Line>
        triangles_;  // by the stamps of shapes that are not convex
};

void draw_outline(const Pen& pen, const Shape& shape, Ink colour);

}  // namespace malecon
