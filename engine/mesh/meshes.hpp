// What the mesh makers share: ways to add faces.
#pragma once

#include <functional>

#include "city/objects/extents.hpp"
#include "city/region.hpp"
#include "city/roads/fixtures.hpp"
#include "city/roads/parking.hpp"
#include "drape.hpp"
#include "scenery.hpp"

namespace malecon {

constexpr glm::vec3 up{0, 0, 1};

constexpr Colour asphalt_colour = Colour::hex(0x595a5e);

constexpr Colour rock = Colour::hex(0x6f6258);
constexpr Colour soot = Colour::hex(0x77746e);

/// A flat convex face, its corners anticlockwise from outside.
void add_face(std::vector<Vertex>& out, std::initializer_list<glm::vec3> corners, Colour colour);
/// A level surface, seen from above unless `faces_down`.
void add_surface(std::vector<Vertex>& out, const Region& region, float z, Colour colour,
                 bool faces_down = false);
/// An upright face with the solid on the left of `from` to `to`.
void add_side(std::vector<Vertex>& out, glm::vec2 from, glm::vec2 to, float bottom, float top,
              Colour colour);

void put_indoors(std::span<Vertex> vertices);

/// The open ground near `area`.
Region trenches_near(const City& city, const Rect& area);

Colour shaded(Colour colour, float brightness);
/// A source of chance that depends on a place alone.
Random random_at(glm::vec2 place);

void add_flat_ground(Mesh& mesh, const City& city, const Box& bounds);
/// One of the city's areas, on flat ground.
void add_area(Mesh& mesh, const City& city, std::uint32_t index);
/// A square of hills, with its water, its covers and its woods.
void add_land(Mesh& mesh, const City& city, const Rect& tile);
void add_building(Mesh& mesh, const City& city, const Building& building);
void add_street_tile(Mesh& mesh, const City& city, const Rect& tile);
/// A road's slabs, with all that is on them. `bounds` hold it.
void add_structure(Mesh& mesh, const City& city, RoadId road, const Rect& bounds);
/// The parapet, and over a portal the lintel, along one edge of a trench.
void add_trench_rim(Mesh& mesh, const City& city, glm::vec2 from, glm::vec2 to);
/// A face that glows by day and by night.
void add_light(Mesh& mesh, std::initializer_list<glm::vec3> corners);
/// The strokes of paint whose middles the mesh `owns`: on the `drape`, or else at the road's own
/// heights.
void add_markings(Mesh& mesh, const City& city, RoadId id,
                  const std::function<bool(glm::vec3)>& owns, const Drape* drape = nullptr);
void add_fixture(Mesh& mesh, const Fixture& fixture);
void add_parked_car(Mesh& mesh, const Ground& ground, const ParkedCar& car);
void add_tree(Mesh& mesh, const Ground& ground, const Tree& tree);
/// Of fewer triangles, unless it stands by a road.
void add_wild_tree(Mesh& mesh, const City& city, const Tree& tree);
void add_fitting(Mesh& mesh, const City& city, const Fitting& fitting);

}  // namespace malecon
