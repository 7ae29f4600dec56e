// Walls, roofs and cornices. Windows and doors are painted by the facade shader, from each vertex's
// place in the wall's grid of bays and storeys.
#include <algorithm>
#include <cmath>

#include "meshes.hpp"

namespace malecon {
namespace {

constexpr float cornice_height = 0.4f;  // metres
constexpr float cornice_drop = 0.06f;   // metres, so that it does not flicker through the next roof
constexpr float narrowest_bay = 2.0f;   // metres; a shorter wall stays blank

struct Proportions {
    float bay;  // metres
    float storey;
    bool has_cornice;
};

Proportions proportions_of(Facade facade) {
    switch (facade) {
        case Facade::colonial: return {3.5f, 4.3f, true};
        case Facade::terrace: return {3.1f, 3.5f, true};
        case Facade::modern: return {3.8f, 3.3f, false};
        default: return {2.6f, 3.8f, false};
    }
}

/// Storeys are counted from the `floor`, and what shows beneath that is bare.
void add_wall(Mesh& mesh, const Building& building, const Solid& solid, glm::vec2 from,
              glm::vec2 to, float bottom, float floor, float variety) {
    const float length = glm::distance(from, to);
    const Proportions size = proportions_of(building.facade);
    const bool blank = building.facade == Facade::blank ||
                       solid.top - std::max(solid.base, floor) < size.storey * 0.7f;
    std::vector<Vertex>& out = mesh.of(blank ? Material::plain : Material::facade);
    const std::size_t first = out.size();
    add_side(out, from, to, bottom, solid.top, building.colour);
    if (blank) return;

    const float parapet = size.has_cornice ? 0.9f : 0.5f;
    const float height = solid.top - parapet - floor;
    const float storeys = std::max(std::round(height / size.storey), 1.0f);
    const float bays = length < narrowest_bay ? 0 : std::max(std::round(length / size.bay), 1.0f);
    for (Vertex& vertex : std::span(out).subspan(first)) {
        vertex.facade = building.facade;
        vertex.detail.wall = {glm::vec2(vertex.position) == from ? 0 : bays,
                              (vertex.position.z - floor) / height * storeys, storeys, variety};
    }
}

/// A ledge around the roof. It slopes out from the wall, so two faces close it.
void add_cornice(Mesh& mesh, const Ring& ring, float top, Colour colour) {
    const auto jut = [&](std::size_t i) {
        const glm::vec2 corner = ring[i % ring.size()];
        const glm::vec2 in = glm::normalize(corner - ring[(i + ring.size() - 1) % ring.size()]);
        const glm::vec2 out = glm::normalize(ring[(i + 1) % ring.size()] - corner);
        return corner - left_of(in + out) * cornice_depth / 2.0f;
    };
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const glm::vec2 from = ring[i];
        const glm::vec2 to = ring[(i + 1) % ring.size()];
        const float bottom = top - cornice_height;
        add_face(mesh.of(Material::plain),
                 {{from, bottom}, {to, bottom}, {jut(i + 1), top}, {jut(i), top}}, colour);
        add_face(mesh.of(Material::plain),
                 {{jut(i), top}, {jut(i + 1), top}, {to, top}, {from, top}}, colour);
    }
}

}  // namespace

void add_building(Mesh& mesh, const Ground& ground, const Building& building) {
    constexpr std::array roofs{0xb4705aU, 0xa39b90U, 0x8e8b88U, 0xc0b49fU};
    Random random = random_at(building.solids.front().footprint.rings.front().front());
    const float variety = random.unit();
    const Colour roof =
        building.facade == Facade::blank ? building.colour : Colour::hex(random.one_of(roofs));

    for (const Solid& solid : building.solids) {
        const bool is_founded = stands_on(ground, solid);
        const float bottom = is_founded ? solid.base + soil_level : solid.base;
        HeightRange floors;
        for_each_edge(solid.footprint, [&](glm::vec2 from, glm::vec2 to) {
            floors.add(ground.at(from));
            add_wall(mesh, building, solid, from, to, bottom, ground.at((from + to) / 2.0f),
                     variety);
        });
        const Region region(solid.footprint);
        add_surface(mesh.of(Material::plain), region, solid.top, roof);
        if (!is_founded)
            add_surface(mesh.of(Material::plain), region, solid.base, building.colour, true);
        constexpr float lowest_cornice = 5;  // metres, clear of the traffic
        if (proportions_of(building.facade).has_cornice && solid.top > floors.high + lowest_cornice)
            add_cornice(mesh, solid.footprint.rings.front(), solid.top - cornice_drop,
                        shaded(building.colour, 1.25f));
    }
}

}  // namespace malecon
