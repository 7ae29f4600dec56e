// The triangles of the static objects: what the renderer draws and `export` writes.
#pragma once

#include "city/city.hpp"

namespace malecon {

/// In the order in which they are best drawn: each may cover the later ones.
enum class Material : std::uint8_t { facade, plain, lamp, paving, water, soil, land };
constexpr std::size_t material_count = 7;

/// Where a vertex is on a facade, whose windows a shader paints.
struct WallPlace {
    float bay;      // from the wall's left end
    float storey;   // from the ground
    float storeys;  // in all
    float variety;  // from 0 to 1; it varies the building's details
};

/// When a lamp is lit, in ticks.
struct LampTiming {
    float cycle;  // 0 for a street lamp, which is lit at night
    float offset;
    float on;  // within the cycle
    float off;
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
    Facade facade = Facade::blank;
    bool is_indoors = false;  // lit by a tunnel's lamps and not by the sky
    Detail detail{};
};

/// Three vertices to a triangle, anticlockwise from outside.
struct Mesh {
    std::array<std::vector<Vertex>, material_count> vertices;

    std::vector<Vertex>& of(Material material) { return vertices[index_of(material)]; }
};

/// Of a car, from any number.
Colour paint_of(Look look);

/// Lies within the object's bounds. Safe to call from several threads.
Mesh mesh_of(const City& city, ObjectId object);

}  // namespace malecon
