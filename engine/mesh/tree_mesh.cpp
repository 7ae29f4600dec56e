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

constexpr std::array leaf_greens{0x5d8a3cU, 0x6f9a44U, 0x4f7d3eU, 0x82a147U};
constexpr std::array pine_greens{0x3f6b3fU, 0x4a7442U, 0x36603fU, 0x557c45U};
constexpr Colour bark = Colour::hex(0x6b5644);

void add_broadleaf(Mesh& mesh, glm::vec3 foot, const Tree& tree, Random& random) {
    const float height = tree.height;
    const float crown = height * random.between(0.27f, 0.36f);
    add_turned(mesh, foot, {{0.24f, root_level}, {0.14f, 0.5f * height}}, 3, bark, random);
    add_turned(mesh, foot,
               {{0, 0.42f * height},
                {0.85f * crown, 0.5f * height},
                {crown, 0.7f * height},
                {0.62f * crown, 0.92f * height},
                {0, height}},
               6, Colour::hex(random.one_of(leaf_greens)), random);
}

void add_pine(Mesh& mesh, glm::vec3 foot, const Tree& tree, Random& random) {
    const float height = tree.height;
    const float crown = height * random.between(0.2f, 0.27f);
    add_turned(mesh, foot, {{0.3f, root_level}, {0, 0.6f * height}}, 3, bark, random);
    add_turned(mesh, foot,
               {{0, 0.3f * height},
                {crown, 0.24f * height},
                {0.36f * crown, 0.58f * height},
                {0.66f * crown, 0.55f * height},
                {0, height}},
               5, Colour::hex(random.one_of(pine_greens)), random);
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

void add_tree(Mesh& mesh, const Ground& ground, const Tree& tree) {
    Random random = random_at(tree.position);
    const glm::vec3 foot = ground.under(tree.position);
    switch (tree.kind) {
        case TreeKind::palm: return add_palm(mesh, foot, tree, random);
        case TreeKind::pine: return add_pine(mesh, foot, tree, random);
        case TreeKind::broadleaf: return add_broadleaf(mesh, foot, tree, random);
    }
}

/// Deep in a wood, a crown reaches down to the ground and needs no trunk.
void add_wild_tree(Mesh& mesh, const City& city, const Tree& tree) {
    constexpr float roadside = 26;  // metres
    const glm::vec3 foot = city.ground().under(tree.position);
    if (is_near_lane(city, foot, roadside, roadside)) return add_tree(mesh, city.ground(), tree);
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
                   5, Colour::hex(random.one_of(leaf_greens)), random);
}

}  // namespace malecon
