// Walls, roofs and cornices. Windows and doors are painted by the facade shader, from each vertex's
// place in the wall's grid of bays and storeys.
#include <algorithm>
#include <cmath>

#include "city/objects/doorways.hpp"
#include "meshes.hpp"

namespace malecon {
namespace {

constexpr float cornice_height = 0.4f;  // metres
constexpr float cornice_drop = 0.06f;   // metres, so that it does not flicker through the next roof

/// The wall round a door, in faces that meet corner to corner so that no cracks show.
void add_pierced_side(std::vector<Vertex>& out, glm::vec2 from, glm::vec2 to, float bottom,
                      float top, const Doorway& door, Colour colour) {
    const glm::vec2 left = door.at(0, Doorway::width / 2);
    const glm::vec2 right = door.at(0, -Doorway::width / 2);
    const float lintel = door.floor + Doorway::height;
    add_face(out, {{from, bottom}, {left, bottom}, {left, lintel}, {from, top}}, colour);
    add_face(out, {{left, lintel}, {right, lintel}, {to, top}, {from, top}}, colour);
    add_face(out, {{right, bottom}, {to, bottom}, {to, top}, {right, lintel}}, colour);
}

/// Its frame, and as much of its passage as can be seen.
void add_doorway(Mesh& mesh, const Doorway& door, float bottom, Colour wall) {
    constexpr float half = Doorway::width / 2;
    constexpr float beyond = Doorway::seen_to + 0.2f;
    constexpr float frame = 0.22f;  // metres, as is the next
    constexpr float proud = -0.04f;
    std::vector<Vertex>& out = mesh.of(Material::plain);
    const float top = door.floor + Doorway::height;
    const Colour dim = shaded(wall, 0.5f);
    const Colour dark = shaded(wall, 0.28f);
    add_side(out, door.at(0, half), door.at(Doorway::width, half), bottom, top, dim);
    add_side(out, door.at(Doorway::depth, -half), door.at(0, -half), bottom, top, dim);
    add_side(out, door.at(Doorway::depth, beyond), door.at(Doorway::depth, -half), bottom, top,
             dark);
    add_side(out, door.at(0, half), door.at(0, -half), bottom, door.floor, dim);
    const std::array corners{door.at(0, half), door.at(0, -half), door.at(Doorway::depth, -half),
                             door.at(Doorway::depth, beyond), door.at(Doorway::width, beyond)};
    const auto at = [&](std::size_t corner, float z) { return glm::vec3(corners[corner], z); };
    const float floor = door.floor;
    add_face(out, {at(0, floor), at(1, floor), at(2, floor), at(3, floor), at(4, floor)}, dim);
    add_face(out, {at(4, top), at(3, top), at(2, top), at(1, top), at(0, top)}, dark);

    const Colour trim = Colour::hex(0xece5d4);
    for (const float left : {half + frame, -half})
        add_side(out, door.at(proud, left), door.at(proud, left - frame), bottom, top, trim);
    add_side(out, door.at(proud, half + frame), door.at(proud, -half - frame), top, top + frame,
             trim);
}

/// Storeys are counted from the `floor`, and what shows beneath that is bare.
void add_wall(Mesh& mesh, const Building& building, const Solid& solid, glm::vec2 from,
              glm::vec2 to, float bottom, float floor, float variety, const Doorway* door) {
    const float length = glm::distance(from, to);
    const Proportions size = proportions_of(building.facade);
    const bool blank = building.facade == Facade::blank ||
                       solid.top - std::max(solid.base, floor) < size.storey * 0.7f;
    std::vector<Vertex>& out = mesh.of(blank ? Material::plain : Material::facade);
    const std::size_t first = out.size();
    if (door != nullptr)
        add_pierced_side(out, from, to, bottom, solid.top, *door, building.colour);
    else
        add_side(out, from, to, bottom, solid.top, building.colour);
    if (blank) return;

    const float parapet = size.has_cornice ? 0.9f : 0.5f;
    const float height = solid.top - parapet - floor;
    const float storeys = std::max(std::round(height / size.storey), 1.0f);
    const float bays = bays_on(length, building.facade);
    for (Vertex& vertex : std::span(out).subspan(first)) {
        vertex.facade = building.facade;
        vertex.detail.wall = {glm::distance(glm::vec2(vertex.position), from) / length * bays,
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

void add_building(Mesh& mesh, const City& city, const Building& building) {
    constexpr std::array roofs{0xb4705aU, 0xa39b90U, 0x8e8b88U, 0xc0b49fU};
    Random random = random_at(building.solids.front().footprint.rings.front().front());
    const float variety = random.unit();
    const Colour roof =
        building.facade == Facade::blank ? building.colour : Colour::hex(random.one_of(roofs));

    const Ground& ground = city.ground();
    const std::vector<Doorway> doors = doorways_of(city, building);
    for (const Solid& solid : building.solids) {
        const bool is_founded = stands_on(ground, solid);
        const float bottom = is_founded ? solid.base + soil_level : solid.base;
        HeightRange floors;
        for_each_edge(solid.footprint, [&](glm::vec2 from, glm::vec2 to) {
            floors.add(ground.at(from));
            const auto door = std::ranges::find_if(doors, [&](const Doorway& some) {
                return some.solid == &solid && some.wall_start == from;
            });
            add_wall(mesh, building, solid, from, to, bottom, ground.at((from + to) / 2.0f),
                     variety, door == doors.end() ? nullptr : &*door);
            if (door != doors.end()) add_doorway(mesh, *door, bottom, building.colour);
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
