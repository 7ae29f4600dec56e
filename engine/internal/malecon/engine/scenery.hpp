// The triangles of the static objects: what the renderer draws and `export` writes.
#pragma once

#include <malecon/engine/city.hpp>

#include <glm/vec4.hpp>

namespace malecon {

/// In the order in which they are best drawn: each may cover the later ones.
enum class Material : std::uint8_t { facade, plain, lamp, paving, water, soil };
constexpr std::size_t material_count = 6;

/// Marks what is lit by a tunnel's lamps and not by the sky.
constexpr float indoors = -1;

struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
    Colour colour;
    Facade facade = Facade::blank;
    /// On a facade: bays from the wall's left end, storeys from the ground, storeys in all, and a
    /// number from 0 to 1 that varies the building's details. On a traffic light's lens, in
    /// ticks: its signal's cycle and offset, and when in that cycle it comes on and goes off. On
    /// anything else, the third may be `indoors`.
    glm::vec4 layout{};
};

/// Three vertices to a triangle, anticlockwise from outside.
struct Mesh {
    std::array<std::vector<Vertex>, material_count> vertices;

    std::vector<Vertex>& of(Material material) { return vertices[index_of(material)]; }
};

/// Lies within the object's bounds. Safe to call from several threads.
Mesh mesh_of(const City& city, ObjectId object);

}  // namespace malecon
