// Trees of few triangles.
#include <cmath>
#include <numbers>

#include "meshes.hpp"

namespace malecon {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;

/// Where a turned shape has a rim: its radius and its height.
struct Rim {
    float radius;
    float z;
};

glm::vec2 direction_of(float angle) { return {std::cos(angle), std::sin(angle)}; }

/// A shape as from a lathe, each rim twisted half a side from the one below.
void add_turned(Mesh& mesh, glm::vec3 foot, std::initializer_list<Rim> profile, int sides,
                Colour colour, Random& random) {
    const std::span rims(profile);
    const float start = random.between(0, full_turn);
    const auto corner = [&](std::size_t rim, int side) {
        const float turns =
            (static_cast<float>(side) + 0.5f * static_cast<float>(rim)) / static_cast<float>(sides);
        return foot +
               glm::vec3(direction_of(start + turns * full_turn) * rims[rim].radius, rims[rim].z);
    };
    for (std::size_t rim = 0; rim + 1 < rims.size(); ++rim)
        for (int side = 0; side < sides; ++side) {
            const Colour facet = shaded(colour, random.between(0.93f, 1.07f));
            add_face(mesh.of(Material::plain),
                     {corner(rim, side), corner(rim, side + 1), corner(rim + 1, side)}, facet);
            add_face(mesh.of(Material::plain),
                     {corner(rim, side + 1), corner(rim + 1, side + 1), corner(rim + 1, side)},
                     facet);
        }
}

constexpr std::array pine_greens{0x3f6b3fU, 0x4a7442U, 0x36603fU, 0x557c45U};
constexpr Colour bark = Colour::hex(0x6b5644);

/// A lump of leaves, so many metres across and up from its middle.
void add_lobe(Mesh& mesh, glm::vec3 middle, glm::vec2 radii, int sides, Colour colour,
              Random& random) {
    add_turned(mesh, middle,
               {{0, -radii.y},
                {radii.x, -0.45f * radii.y},
                {0.82f * radii.x, 0.5f * radii.y},
                {0, radii.y}},
               sides, colour, random);
}

/// Its crown is one lobe on a few lower ones. Their sizes are shares of its height.
struct Habit {
    glm::vec2 top;    // radii
    glm::vec2 lower;  // radii
    float spread;     // from the trunk to the middle of a lower one
    float lower_height;
    Colour bark;
    float brightness;
};

void add_broadleaf(Mesh& mesh, glm::vec3 foot, float height, const Habit& habit, Colour leaves,
                   Random& random) {
    const Colour green = shaded(leaves, habit.brightness);
    add_turned(
        mesh, foot,
        {{0.12f + 0.012f * height, root_level}, {0.13f, (habit.lower_height + 0.05f) * height}}, 3,
        habit.bark, random);
    add_lobe(mesh, foot + up * (1 - habit.top.y) * height, habit.top * height, 5,
             shaded(green, 1.08f), random);
    const glm::vec2 way = direction_of(random.between(0, full_turn));
    for (const float side : {-1.0f, 1.0f})
        add_lobe(mesh,
                 foot + glm::vec3(way * side * habit.spread, habit.lower_height + 0.015f * side) *
                            height,
                 habit.lower * height, 4, shaded(green, 0.95f + 0.04f * side), random);
}

/// Its boughs begin at a share of its height.
void add_pine(Mesh& mesh, glm::vec3 foot, float height, float lowest, Random& random) {
    const float crown = height * random.between(0.2f, 0.27f);
    const float waist = std::lerp(lowest, 1.0f, 0.42f) * height;
    add_turned(mesh, foot, {{0.3f, root_level}, {0, 0.7f * height}}, 3, bark, random);
    add_turned(mesh, foot,
               {{0, (lowest + 0.06f) * height},
                {crown, lowest * height},
                {0.36f * crown, waist + 0.03f * height},
                {0.66f * crown, waist},
                {0, height}},
               5, Colour::hex(random.one_of(pine_greens)), random);
}

void add_cypress(Mesh& mesh, glm::vec3 foot, float height, Random& random) {
    add_turned(mesh, foot, {{0.2f, root_level}, {0, 0.6f * height}}, 3, bark, random);
    add_turned(mesh, foot,
               {{0, 0.28f * height},
                {0.11f * height, 0.4f * height},
                {0.08f * height, 0.7f * height},
                {0, height}},
               5, shaded(Colour::hex(random.one_of(pine_greens)), 0.9f), random);
}

void add_palm(Mesh& mesh, glm::vec3 foot, const Tree& tree, Random& random) {
    const float crown = 0.84f * tree.height;
    add_turned(mesh, foot, {{0.27f, root_level}, {0.13f, crown}}, 4, Colour::hex(0xb5aa96), random);
    constexpr int fronds = 11;
    for (int i = 0; i < fronds; ++i) {
        const glm::vec2 out =
            direction_of((static_cast<float>(i) + random.unit() / 2) / fronds * full_turn);
        const float reach = tree.height * random.between(0.27f, 0.35f);
        const float rise = (tree.height - crown) *
                           (i % 2 == 0 ? random.between(0.7f, 1.0f) : random.between(0.0f, 0.4f));
        const glm::vec3 root = foot + up * crown;
        const glm::vec3 arch = root + glm::vec3(out * reach * 0.5f, rise);
        const glm::vec3 tip = root + glm::vec3(out * reach, rise - reach * 0.45f);
        const glm::vec3 across(left_of(out) * reach * 0.13f, 0);
        const Colour green = shaded(Colour::hex(0x5c9440), random.between(0.85f, 1.15f));
        for (const float side : {1.0f, -1.0f}) {  // seen from above, and from below
            add_face(mesh.of(Material::plain), {root, arch - across * side, arch + across * side},
                     green);
            add_face(mesh.of(Material::plain), {tip, arch + across * side, arch - across * side},
                     green);
        }
    }
}

}  // namespace

void add_tree(Mesh& mesh, const City& city, const Tree& tree) {
    constexpr Habit round{{0.29f, 0.25f}, {0.23f, 0.18f}, 0.16f, 0.62f, bark, 1};
    constexpr Habit slender{{0.16f, 0.27f}, {0.15f, 0.17f},        0.08f,
                            0.61f,          Colour::hex(0xe4e0d4), 1.15f};
    constexpr Habit spreading{{0.33f, 0.12f}, {0.23f, 0.09f}, 0.18f, 0.77f, bark, 0.9f};
    Random random = random_at(tree.position);
    const glm::vec3 foot = city.ground().under(tree.position);
    const Colour leaves = random.one_of(city.style.land.leaves);
    switch (tree.kind) {
        case TreeKind::palm: return add_palm(mesh, foot, tree, random);
        case TreeKind::pine:
            return add_pine(mesh, foot, tree.height, is_near_lane(city, foot, 5, 5) ? 0.44f : 0.24f,
                            random);
        case TreeKind::cypress: return add_cypress(mesh, foot, tree.height, random);
        case TreeKind::broadleaf:
            return add_broadleaf(mesh, foot, tree.height, round, leaves, random);
        case TreeKind::birch:
            return add_broadleaf(mesh, foot, tree.height, slender, leaves, random);
        case TreeKind::umbrella:
            return add_broadleaf(mesh, foot, tree.height, spreading, leaves, random);
    }
}

/// Deep in a wood, a crown reaches down to the ground and needs no trunk.
void add_wild_tree(Mesh& mesh, const City& city, const Tree& tree) {
    constexpr float roadside = 26;  // metres
    const glm::vec3 foot = city.ground().under(tree.position);
    if (is_near_lane(city, foot, roadside, roadside)) return add_tree(mesh, city, tree);
    Random random = random_at(tree.position);
    const float height = tree.height;
    if (tree.kind == TreeKind::pine)
        add_turned(mesh, foot, {{0, root_level}, {0.27f * height, 0.14f * height}, {0, height}}, 5,
                   Colour::hex(random.one_of(pine_greens)), random);
    else
        add_turned(mesh, foot,
                   {{0, root_level},
                    {0.38f * height, 0.27f * height},
                    {0.3f * height, 0.66f * height},
                    {0, 0.82f * height}},
                   5, random.one_of(city.style.land.leaves), random);
}

}  // namespace malecon
