// What the mesh makers share: the heights of the ground's layers, and ways to add faces.
#pragma once

#include <malecon/engine/fixtures.hpp>
#include <malecon/engine/scenery.hpp>

#include "region.hpp"

namespace malecon {

// Metres. Layers lie far enough apart that they never flicker.
constexpr float soil_level = -0.12f;
constexpr float water_level = -0.09f;
constexpr float park_level = -0.06f;
constexpr float square_level = -0.03f;
constexpr float road_level = 0;
constexpr float paint_level = 0.015f;
constexpr float pavement_level = 0.13f;

/// Metres by which a building's cornice may stand out from its footprint.
constexpr float cornice_depth = 0.35f;

/// A flat convex face, its corners anticlockwise from outside.
void add_face(std::vector<Vertex>& out, std::initializer_list<glm::vec3> corners, Colour colour);
/// A level surface, seen from above unless `faces_down`.
void add_surface(std::vector<Vertex>& out, const Region& region, float z, Colour colour,
                 bool faces_down = false);
/// An upright face with the solid on the left of `from` to `to`.
void add_side(std::vector<Vertex>& out, glm::vec2 from, glm::vec2 to, float bottom, float top,
              Colour colour);

Colour shaded(Colour colour, float brightness);
/// A source of chance that depends on a place alone.
Random random_at(glm::vec2 place);

void add_building(Mesh& mesh, const Building& building);
void add_street_tile(Mesh& mesh, const City& city, const Rect& tile);
void add_markings(Mesh& mesh, const City& city, RoadId id, const Rect& tile);
void add_fixture(Mesh& mesh, const Fixture& fixture);
void add_tree(Mesh& mesh, const Tree& tree);
Box bounds_of(const Tree& tree);

}  // namespace malecon
