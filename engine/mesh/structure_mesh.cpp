// Decks, parapets, trench walls, tunnels and their portals.
#include <algorithm>

#include "city/roads/structures.hpp"
#include "meshes.hpp"

namespace malecon {
namespace {

constexpr Colour concrete = Colour::hex(0xcdc7b8);
constexpr Colour tiles = Colour::hex(0xe4dfd0);
constexpr Colour dado = Colour::hex(0x4f8f94);

/// Calls `build(start, end)` for each stretch of a line along which `kind_at(point)` is the same,
/// and not 0.
template <class KindAt, class Build>
void for_each_stretch(glm::vec3 from, glm::vec3 to, KindAt kind_at, Build build) {
    constexpr float stride = 0.25f;  // metres
    const int steps = 1 + static_cast<int>(glm::distance(from, to) / stride);
    const auto at = [&](float step) {
        return glm::mix(from, to, std::clamp(step / static_cast<float>(steps), 0.0f, 1.0f));
    };
    int kind = 0;
    float start = 0;
    for (int i = 0; i <= steps; ++i) {
        const auto step = static_cast<float>(i);
        const int here = i < steps ? kind_at(at(step + 0.5f)) : 0;
        if (here == kind) continue;
        if (kind != 0) build(at(start - 0.5f), at(step + 0.5f));
        kind = here;
        start = step;
    }
}

/// Between two lines, one above the other, seen from their left.
void add_lining(std::vector<Vertex>& out, glm::vec3 from, glm::vec3 to, glm::vec3 from_top,
                glm::vec3 to_top, Colour colour) {
    add_face(out, {to, from, from_top, to_top}, colour);
}

/// A wall whose top runs from `from` to `to`, as thick as `wall_thickness` to their right.
void add_parapet(Mesh& mesh, glm::vec3 from, glm::vec3 to, float from_bottom, float to_bottom) {
    const glm::vec3 out(-left_of(glm::normalize(glm::vec2(to - from))) * wall_thickness, 0);
    const std::array tops{from, from + out, to + out, to};
    const std::array bottoms{from_bottom, from_bottom, to_bottom, to_bottom};
    std::vector<Vertex>& plain = mesh.of(Material::plain);
    for (std::size_t i = 0; i < 4; ++i) {
        const std::size_t next = (i + 1) % 4;
        add_face(plain,
                 {{glm::vec2(tops[i]), bottoms[i]},
                  {glm::vec2(tops[next]), bottoms[next]},
                  tops[next],
                  tops[i]},
                 concrete);
    }
    add_face(plain, {tops[0], tops[1], tops[2], tops[3]}, shaded(concrete, 1.08f));
}

class SlabBuilder {
public:
    SlabBuilder(Mesh& mesh, const City& city, const Slab& slab)
        : mesh_(mesh), city_(city), ground_(city.ground()), slab_(slab) {}

    void build() const {
        add_sheet(Material::paving, 0, false, city_.style.streets.asphalt);
        if (slab_.rise.high > deck_thickness)
            add_sheet(Material::plain, -deck_thickness, true, concrete);
        if (is_roofed(slab_))
            add_sheet(Material::plain, tunnel_height, true,
                      city_.lining == Lining::rock ? shaded(rock, 0.7f) : soot);
        for (std::size_t i = 0; i < 4; ++i) add_walls(slab_.corners[i], slab_.corners[(i + 1) % 4]);
    }

private:
    /// The slab's shape, `lift` above it, less any squares that are in the traffic's way.
    void add_sheet(Material material, float lift, bool faces_down, Colour colour) const {
        const std::array<glm::vec3, 4>& corners = slab_.corners;
        const Cell count =
            1 + Cell(glm::distance(corners[0], corners[1]), glm::distance(corners[0], corners[3]));
        const auto at = [&](glm::vec2 square) {
            const glm::vec2 share = square / glm::vec2(count);
            return glm::mix(glm::mix(corners[0], corners[1], share.x),
                            glm::mix(corners[3], corners[2], share.x), share.y) +
                   up * lift;
        };
        std::vector<Rect> squares;
        CellRange{{0, 0}, count - 1}.for_each([&](Cell square) {
            const glm::vec3 middle = at(glm::vec2(square) + 0.5f);
            if (leaves_room_for_floor(city_, middle)) squares.push_back({square, square + 1});
        });
        if (std::ssize(squares) == count.x * count.y) squares = {{{0, 0}, count}};
        for (const Rect& square : squares) {
            std::array<glm::vec2, 4> ring = square.corners();
            if (faces_down) std::ranges::reverse(ring);
            add_face(mesh_.of(material), {at(ring[0]), at(ring[1]), at(ring[2]), at(ring[3])},
                     colour);
        }
    }

    void add_walls(glm::vec3 from, glm::vec3 to) const {
        if (glm::vec2(from) == glm::vec2(to)) return;
        const glm::vec2 outward = -left_of(glm::normalize(glm::vec2(to - from)));
        enum Kind : std::uint8_t { none, sunken, bank, deck };
        const auto kind_at = [&](glm::vec3 point) {
            const std::optional<glm::vec2> wall = wall_at(city_, slab_, point, outward);
            if (!wall) return none;
            if (ground_.rise_of(point) < 0) return sunken;
            return wall->x < ground_.at(point) ? bank : deck;
        };
        for_each_stretch(from, to, kind_at, [&](glm::vec3 start, glm::vec3 end) {
            const glm::vec3 middle = (start + end) / 2.0f;
            if (is_roofed(slab_)) return add_tunnel_wall(start, end);
            if (ground_.rise_of(middle) < 0) return add_trench_wall(start, end);
            const auto foot_of = [&, is_bank = kind_at(middle) == bank](glm::vec3 point) {
                return is_bank ? ground_.at(point) + soil_level - ground_.unevenness()
                               : point.z - deck_thickness;
            };
            add_parapet(mesh_, start + up * parapet_height, end + up * parapet_height,
                        foot_of(start), foot_of(end));
        });
    }

    void add_trench_wall(glm::vec3 from, glm::vec3 to) const {
        if (std::min(ground_.rise_of(from), ground_.rise_of(to)) < soil_level)
            add_lining(mesh_.of(Material::plain), from, to, ground_.under(from), ground_.under(to),
                       concrete);
    }

    void add_tunnel_wall(glm::vec3 from, glm::vec3 to) const {
        constexpr float dado_height = 1.1f;  // metres
        constexpr float lamp_length = 1.4f;
        std::vector<Vertex>& out = mesh_.of(Material::plain);
        if (city_.lining == Lining::rock)
            return add_lining(out, from, to, from + up * tunnel_height, to + up * tunnel_height,
                              shaded(rock, random_at(from).between(0.7f, 0.9f)));
        add_lining(out, from, to, from + up * dado_height, to + up * dado_height, dado);
        add_lining(out, from + up * dado_height, to + up * dado_height, from + up * tunnel_height,
                   to + up * tunnel_height, shaded(tiles, random_at(from).between(0.95f, 1)));
        if (glm::distance(from, to) < 2 * lamp_length) return;
        const glm::vec3 along = glm::normalize(to - from) * lamp_length / 2.0f;
        const glm::vec3 inward(left_of(glm::normalize(glm::vec2(along))) * 0.3f, 0.3f);
        const glm::vec3 lamp = (from + to) / 2.0f + up * (tunnel_height - 0.5f);
        add_light(mesh_,
                  {lamp + along, lamp - along, lamp - along + inward, lamp + along + inward});
    }

    Mesh& mesh_;
    const City& city_;
    const Ground& ground_;
    const Slab& slab_;
};

constexpr float deepest_trench = 60;  // metres

/// Of a tunnel whose portal is beneath `point`; or else the height of that point.
float ceiling_near(const City& city, glm::vec3 point) {
    constexpr float near = 0.5f;  // metres
    HeightRange trenches;
    HeightRange tunnels;
    city.slab_index.for_each_in(Rect::around(point, near), [&](std::uint32_t index) {
        if (const Slab& slab = city.slabs[index]; is_sunken(slab) && slab.holds(point, near))
            (is_roofed(slab) ? tunnels : trenches).add(slab.height_at(point));
    });
    const bool is_portal = !tunnels.empty() && std::abs(tunnels.high - trenches.low) < 1;
    return is_portal ? tunnels.high + tunnel_height : point.z;
}

}  // namespace

void add_light(Mesh& mesh, std::initializer_list<glm::vec3> corners) {
    std::vector<Vertex>& out = mesh.of(Material::lamp);
    const std::size_t first = out.size();
    add_face(out, corners, Colour::hex(0xffeec2));
    for (Vertex& vertex : std::span(out).subspan(first))
        vertex.detail.lamp = {.cycle = 1, .offset = 0, .green = 1, .lens = 0};
}

void add_structure(Mesh& mesh, const City& city, RoadId road, const Rect& bounds) {
    const Ground& ground = city.ground();
    for (const Slab& slab : slabs_of(city, road)) {
        const std::size_t first = mesh.of(Material::plain).size();
        SlabBuilder(mesh, city, slab).build();
        if (is_roofed(slab)) put_indoors(std::span(mesh.of(Material::plain)).subspan(first));
    }
    if (city.lining != Lining::rock)
        add_markings(mesh, city, road, bounds,
                     [&](glm::vec3 point) { return !ground.holds(point); });
    for (const Fixture& fixture : fixtures_in(city, bounds))
        if (fixture.road == road && !ground.holds(fixture.foot)) add_fixture(mesh, city, fixture);

    std::vector<Vertex>& paving = mesh.of(Material::paving);
    for (std::size_t i = 0; i < paving.size(); i += 3) {
        const std::span triangle = std::span(paving).subspan(i, 3);
        if (std::ranges::all_of(triangle, [&](const Vertex& corner) {
                return ground.rise_of(corner.position) <= -roof_depth;
            }))
            put_indoors(triangle);
    }
}

void add_trench_rim(Mesh& mesh, const City& city, glm::vec2 from, glm::vec2 to) {
    constexpr float shallowest = 0.3f;  // metres
    const Ground& ground = city.ground();
    const auto stands_at = [&](glm::vec2 place) {
        const float z = ground.at(place);
        return static_cast<int>(
            is_near_slab(city, place, wall_thickness, z - deepest_trench, z - shallowest) &&
            !is_in_traffics_way(city, place, z + lintel_level, z + parapet_height));
    };
    const glm::vec2 proud = left_of(glm::normalize(to - from)) * 0.1f;  // of the wall below
    for_each_stretch({from, 0}, {to, 0}, stands_at, [&](glm::vec2 start, glm::vec2 end) {
        const int count =
            ground.is_flat() ? 1 : 1 + static_cast<int>(glm::distance(start, end) / Ground::step);
        const auto at = [&](int i) {
            return ground.under(
                glm::mix(start, end, static_cast<float>(i) / static_cast<float>(count)) + proud);
        };
        for (int i = 0; i < count; ++i) {
            const float ceiling = ceiling_near(city, (at(i) + at(i + 1)) / 2.0f);
            add_parapet(mesh, at(i) + up * parapet_height, at(i + 1) + up * parapet_height,
                        std::min(at(i).z + lintel_level, ceiling),
                        std::min(at(i + 1).z + lintel_level, ceiling));
        }
    });
}

}  // namespace malecon
