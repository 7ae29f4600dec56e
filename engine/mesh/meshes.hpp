// What the mesh makers share: ways to add faces.
#pragma once

#include <functional>

#include "city/objects/extents.hpp"
#include "city/objects/shops.hpp"
#include "city/region.hpp"
#include "city/roads/fixtures.hpp"
#include "city/roads/parking.hpp"
#include "drape.hpp"
#include "scenery.hpp"

namespace malecon {

constexpr glm::vec3 up{0, 0, 1};

constexpr Colour road_paint = Colour::hex(0xe6e3da);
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

/// `half` is forward, to the left and up. It has a top, or if it `is_overhead` a bottom.
void add_box(std::vector<Vertex>& out, glm::vec3 centre, glm::vec2 facing, glm::vec3 half,
             Colour colour, bool is_overhead = false);
/// Three-sided, and open at its ends.
void add_rod(Mesh& mesh, glm::vec3 from, glm::vec3 to, float radius, Colour colour);

/// One level of a shape that narrows and widens as it rises.
struct Tier {
    float scale;
    float z;
};
/// `outline` is anticlockwise round `foot`, and is scaled toward it at each tier.
void add_tiers(std::vector<Vertex>& out, glm::vec3 foot, std::span<const glm::vec2> outline,
               std::span<const Tier> tiers, Colour colour);
/// Round the origin, with a radius of 1.
Ring regular_ring(int sides, float turn = 0);

/// Has the facade shader paint the vertices of `faces` from its `first` on. `place_of` gives the
/// bay and the storey of a position.
void paint_wall(std::vector<Vertex>& faces, std::size_t first, const WallPaint& paint,
                float storeys, float lit_share,
                const std::function<glm::vec2(glm::vec3)>& place_of);
/// The same, all in one `layer`, which is laid along each face at its true size.
void paint_bare(std::vector<Vertex>& faces, std::size_t first, std::uint8_t layer, Colour trim);

/// Of a convex shape, the part where a linear `measure` is not negative, by Sutherland and
/// Hodgman's clipping.
template <class Measure>
Ring part_where(std::span<const glm::vec2> shape, Measure measure) {
    Ring kept;
    kept.reserve(shape.size() + 1);
    for_each_edge(shape, [&](glm::vec2 from, glm::vec2 to) {
        const float at_from = measure(from);
        const float at_to = measure(to);
        if (at_from * at_to < 0) kept.push_back(from + (to - from) * (at_from / (at_from - at_to)));
        if (at_to >= 0) kept.push_back(to);
    });
    return kept;
}

void put_indoors(std::span<Vertex> vertices);

/// The open ground near `area`.
Region trenches_near(const City& city, const Rect& area);

Colour shaded(Colour colour, float brightness);
/// For words on a sign of that colour.
Colour ink_on(Colour sign);
/// A source of chance that depends on a place alone.
Random random_at(glm::vec2 place);

void add_flat_ground(Mesh& mesh, const City& city, const Box& bounds);
/// One of the city's areas, on flat ground.
void add_area(Mesh& mesh, const City& city, std::uint32_t index);
/// A square of hills, with its water, its covers and its woods.
void add_land(Mesh& mesh, const City& city, const Rect& tile);
void add_building(Mesh& mesh, const City& city, const Building& building);
/// Its slopes, and what stands on them. Gables are in the colour of the `wall`, and have its
/// `paint`.
void add_roof(Mesh& mesh, const Solid& solid, Colour roof, Colour wall, const WallPaint& paint);
void add_rooftop(Mesh& mesh, const Solid& solid, Colour roof, Colour wall, const WallPaint& paint);
void add_shop_front(Mesh& mesh, const Style& style, const ShopFront& front, float bottom);
void add_prop(Mesh& mesh, const City& city, const Drape& drape, const PropPiece& prop);
void add_street_tile(Mesh& mesh, const City& city, const Rect& tile);
/// A road's slabs, with all that is on them. `bounds` hold it.
void add_structure(Mesh& mesh, const City& city, RoadId road, const Rect& bounds);
/// The parapet, and over a portal the lintel, along one edge of a trench.
void add_trench_rim(Mesh& mesh, const City& city, glm::vec2 from, glm::vec2 to);
/// A face that glows by day and by night.
void add_light(Mesh& mesh, std::initializer_list<glm::vec3> corners);
/// The strokes of paint whose middles the mesh `owns`, which are all in `area`: on the `drape`, or
/// else at the road's own heights.
void add_markings(Mesh& mesh, const City& city, RoadId id, const Rect& area,
                  const std::function<bool(glm::vec3)>& owns, const Drape* drape = nullptr);
void add_fixture(Mesh& mesh, const City& city, const Fixture& fixture);
void add_parked_car(Mesh& mesh, const Style& style, const Ground& ground, const ParkedCar& car);
void add_tree(Mesh& mesh, const City& city, const Tree& tree);
/// Of fewer triangles, unless it stands by a road.
void add_wild_tree(Mesh& mesh, const City& city, const Tree& tree);
void add_fitting(Mesh& mesh, const City& city, const Fitting& fitting);

}  // namespace malecon
