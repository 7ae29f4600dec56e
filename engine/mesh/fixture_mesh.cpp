// Street lamps, traffic lights and signs, of few triangles.
#include <glm/vec4.hpp>

#include <numbers>

#include "meshes.hpp"

namespace malecon {
namespace {

constexpr Colour white = Colour::hex(0xf4f1ea);
constexpr Colour red = Colour::hex(0xc8302b);

/// An upright regular polygon with a level top edge.
void add_plate(std::vector<Vertex>& out, glm::vec3 centre, glm::vec2 facing, int sides,
               float radius, Colour colour) {
    const auto corner = [&](int i) {
        const float angle = std::numbers::pi_v<float> *
                            (0.5f + static_cast<float>(2 * i + 1) / static_cast<float>(sides));
        return centre + glm::vec3(left_of(facing) * std::cos(angle), std::sin(angle)) * radius;
    };
    for (int i = 2; i < sides; ++i) add_face(out, {corner(0), corner(i - 1), corner(i)}, colour);
}

void add_lamp(Mesh& mesh, const Style::Signs& signs, const Fixture& lamp) {
    constexpr Colour glow = Colour::hex(0xffe7b0);
    using Lamp = Style::Signs::Lamp;
    const auto at = [&](float out, float z) { return lamp.foot + glm::vec3(lamp.facing * out, z); };
    const auto add_lantern = [&](glm::vec3 foot) {
        const Ring square = regular_ring(
            4, std::atan2(lamp.facing.y, lamp.facing.x) + std::numbers::pi_v<float> / 4);
        add_tiers(mesh.of(Material::lamp), foot, square,
                  std::array{Tier{0.14f, 0}, Tier{0.32f, 0.55f}}, glow);
        add_tiers(mesh.of(Material::plain), foot, square,
                  std::array{Tier{0.34f, 0.55f}, Tier{0, 0.9f}}, signs.posts);
    };
    const glm::vec3 top = at(0, signs.lamp == Lamp::lantern ? 4.4f : tallest_fixture - 0.8f);
    add_rod(mesh, lamp.foot, top, 0.11f, signs.posts);
    if (signs.lamp == Lamp::lantern) return add_lantern(top);
    if (signs.lamp == Lamp::crook) {
        add_rod(mesh, top, at(0.5f, 6.85f), 0.06f, signs.posts);
        add_rod(mesh, at(0.5f, 6.85f), at(1.2f, 6.6f), 0.06f, signs.posts);
        return add_lantern(at(1.2f, 5.75f));
    }
    add_rod(mesh, top, at(1.3f, 6.75f), 0.06f, signs.posts);
    add_box(mesh.of(Material::lamp), at(1.6f, 6.7f), lamp.facing, {0.36f, 0.16f, 0.09f}, glow,
            true);
}

/// On a lamp's post, facing the traffic both ways.
void add_street_name(Mesh& mesh, Colour plate, const Fixture& lamp, const std::string& name) {
    constexpr glm::vec2 size{1.5f, 0.36f};
    const glm::vec3 middle = lamp.foot + glm::vec3(-lamp.facing * (size.x / 2 + 0.1f), 3.5f);
    for (const glm::vec2 half : {lamp.facing * size.x / 2.0f, -lamp.facing * size.x / 2.0f}) {
        add_side(mesh.of(Material::plain), glm::vec2(middle) - half, glm::vec2(middle) + half,
                 middle.z - size.y / 2, middle.z + size.y / 2, plate);
        mesh.letterings.push_back(
            {name, middle, -left_of(glm::normalize(half)), size * 0.92f, ink_on(plate)});
    }
}

void add_signal_head(Mesh& mesh, const Style::Signs& signs, glm::vec3 centre,
                     const Fixture& light) {
    constexpr std::array lenses{std::pair{Light::green, 0x35f09aU},
                                std::pair{Light::amber, 0xffb62eU},
                                std::pair{Light::red, 0xff3b30U}};
    constexpr float pitch = 0.36f;  // metres
    add_box(mesh.of(Material::plain), centre, light.facing, {0.12f, 0.22f, 1.65f * pitch},
            signs.signals, true);
    std::vector<Vertex>& out = mesh.of(Material::lamp);
    for (const auto& [shown, rgb] : lenses) {
        const std::size_t first = out.size();
        add_plate(out,
                  centre + glm::vec3(light.facing * 0.15f, pitch * (static_cast<float>(shown) - 1)),
                  light.facing, 6, 0.18f, Colour::hex(rgb));
        const auto [cycle, offset, green] = light.signal;
        for (Vertex& vertex : std::span(out).subspan(first))
            vertex.detail.lamp = {
                static_cast<float>(cycle), static_cast<float>(offset), static_cast<float>(green),
                static_cast<float>(3 * index_of(light.junction) + index_of(shown))};
    }
}

void add_traffic_light(Mesh& mesh, const Style::Signs& signs, const Fixture& light) {
    const bool has_mast = light.arm != glm::vec2();
    const glm::vec3 top = light.foot + up * (has_mast ? 6.0f : 3.0f);
    const glm::vec3 tip = top + glm::vec3(light.arm, 0);
    add_rod(mesh, light.foot, top, 0.12f, signs.posts);
    add_signal_head(mesh, signs, light.foot + glm::vec3(light.facing * 0.2f, 2.7f), light);
    if (!has_mast) return;
    add_rod(mesh, top, tip, 0.07f, signs.posts);
    add_signal_head(mesh, signs, tip - up * 0.55f, light);
}

void add_sign(Mesh& mesh, const Style::Signs& signs, const Fixture& sign) {
    std::vector<Vertex>& out = mesh.of(Material::plain);
    const bool is_stop = sign.kind == Fixture::Kind::stop;
    const auto layer = [&](float metres) {
        return sign.foot + glm::vec3(sign.facing * metres, 2.5f);
    };
    const int sides = is_stop ? 8 : 3;
    const float radius = is_stop ? 0.42f : 0.52f;
    add_rod(mesh, sign.foot, layer(0), 0.05f, signs.posts);
    add_plate(out, layer(0.06f), -sign.facing, sides, radius, Colour::hex(0x9aa0a3));
    add_plate(out, layer(0.06f), sign.facing, sides, radius, is_stop ? white : red);
    add_plate(out, layer(0.08f), sign.facing, sides, radius * (is_stop ? 0.9f : 0.62f),
              is_stop ? red : signs.give_way);
    if (!is_stop) return;

    // STOP, in strokes on a grid of three by five for each letter.
    constexpr std::array<std::array<int, 4>, 15> strokes{{{0, 4, 3, 5},
                                                          {0, 2, 3, 3},
                                                          {0, 0, 3, 1},
                                                          {0, 3, 1, 4},
                                                          {2, 1, 3, 2},
                                                          {4, 4, 7, 5},
                                                          {5, 0, 6, 4},
                                                          {8, 0, 9, 5},
                                                          {10, 0, 11, 5},
                                                          {9, 0, 10, 1},
                                                          {9, 4, 10, 5},
                                                          {12, 0, 13, 5},
                                                          {13, 4, 15, 5},
                                                          {13, 2, 15, 3},
                                                          {14, 3, 15, 4}}};
    const auto at = [&](int x, int y) {
        return layer(0.1f) +
               glm::vec3(left_of(sign.facing) * (static_cast<float>(x) - 7.5f) * 0.04f,
                         (static_cast<float>(y) - 2.5f) * 0.05f);
    };
    for (const auto& [left, bottom, right, top] : strokes)
        add_face(out, {at(left, bottom), at(right, bottom), at(right, top), at(left, top)}, white);
}

/// A blue disc with the side of a bus on it.
void add_bus_stop(Mesh& mesh, const Style::Signs& signs, const Fixture& sign) {
    constexpr Colour blue = Colour::hex(0x2563b0);
    std::vector<Vertex>& out = mesh.of(Material::plain);
    const auto at = [&](float out_from_it, float aside, float height) {
        return sign.foot +
               glm::vec3(sign.facing * out_from_it + left_of(sign.facing) * aside, 2.5f + height);
    };
    add_rod(mesh, sign.foot, at(0, 0, 0), 0.05f, signs.posts);
    for (const float side : {1.0f, -1.0f})
        add_plate(out, at(0.06f, 0, 0), sign.facing * side, 8, 0.34f, blue);
    add_face(out,
             {at(0.08f, -0.22f, -0.08f), at(0.08f, 0.22f, -0.08f), at(0.08f, 0.22f, 0.12f),
              at(0.08f, -0.22f, 0.12f)},
             white);
    for (const float aside : {-0.12f, 0.12f})
        add_plate(out, at(0.08f, aside, -0.11f), sign.facing, 4, 0.06f, white);
}

void add_bollard(Mesh& mesh, const Style::Signs& signs, const Fixture& post) {
    std::vector<Vertex>& out = mesh.of(Material::plain);
    add_rod(mesh, post.foot, post.foot + up * 0.7f, 0.11f, signs.posts);
    add_box(out, post.foot + up * 0.76f, post.facing, {0.09f, 0.09f, 0.06f}, white);
    add_box(out, post.foot + up * 0.9f, post.facing, {0.09f, 0.09f, 0.08f}, red);
}

}  // namespace

void add_fixture(Mesh& mesh, const City& city, const Fixture& fixture) {
    const Style::Signs& signs = city.style.signs;
    if (fixture.has_street_name)
        add_street_name(mesh, signs.street_names, fixture, city.network.road(fixture.road).name);
    switch (fixture.kind) {
        case Fixture::Kind::lamp: return add_lamp(mesh, signs, fixture);
        case Fixture::Kind::traffic_light: return add_traffic_light(mesh, signs, fixture);
        case Fixture::Kind::stop:
        case Fixture::Kind::give_way: return add_sign(mesh, signs, fixture);
        case Fixture::Kind::bollard: return add_bollard(mesh, signs, fixture);
        case Fixture::Kind::bus_stop: return add_bus_stop(mesh, signs, fixture);
    }
}

}  // namespace malecon
