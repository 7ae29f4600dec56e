// The triangles of the static objects: what the renderer draws and `export` writes.
#pragma once

#include "city/city.hpp"

namespace malecon {

/// In the order in which they are best drawn: each may cover the later ones.
enum class Material : std::uint8_t { facade, plain, lamp, paving, water, soil, land };
constexpr std::size_t material_count = 7;

/// The layers of the texture that paints facades. The first are bare, one for each `Masonry`.
namespace layers {
constexpr std::uint8_t roof_tiles = 9;
constexpr std::uint8_t dormers = 10;
constexpr std::uint8_t shop_front = 11;
/// A design has three: those of its even and its odd upper storeys, and that of its ground floor.
constexpr std::uint8_t of_design(std::size_t design) {
    return static_cast<std::uint8_t>(12 + 3 * design);
}
}  // namespace layers

/// Where a vertex is on a facade, whose windows a shader paints.
struct WallPlace {
    float bay;
    float storey;     // from the ground
    float storeys;    // in all; above them it is bare
    float lit_share;  // of its windows, at night
};

/// The colours and the layers of a facade, but for the wall's own colour.
struct WallPaint {
    Colour trim;
    std::uint8_t upper;
    Colour joinery;
    std::uint8_t ground;
    std::uint8_t bare;
};

/// When a lamp is lit. The first three are as in a Signal.
struct LampTiming {
    float cycle;  // 0 for a street lamp, which is lit at night
    float offset;
    float green;
    float lens;  // its Light, and three times the number of its junction
};

struct Vertex {
    /// One attribute on the graphics card, which each material's shader reads in its own way.
    union Detail {
        WallPlace wall{};  // of Material::facade
        LampTiming lamp;   // of Material::lamp
    };

    glm::vec3 position;
    glm::vec3 normal;
    Colour colour;
    bool is_indoors = false;  // lit by a tunnel's lamps and not by the sky
    Detail detail{};
    WallPaint paint{};
};

/// Words on a sign, which the renderer sets in a font.
struct Lettering {
    std::string text;
    glm::vec3 middle;
    glm::vec2 facing;
    glm::vec2 room;  // metres across and up, which the words fit within
    Colour ink;
    bool is_lit = false;  // at night
};

/// Three vertices to a triangle, anticlockwise from outside.
struct Mesh {
    std::array<std::vector<Vertex>, material_count> vertices;
    std::vector<Lettering> letterings;

    std::vector<Vertex>& of(Material material) { return vertices[index_of(material)]; }
};

/// Of a car, from any number.
Colour paint_of(const Style& style, Look look);

/// Lies within the object's bounds. Safe to call from several threads.
Mesh mesh_of(const City& city, ObjectId object);

}  // namespace malecon
