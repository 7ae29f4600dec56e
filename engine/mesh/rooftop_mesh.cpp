// Chimneys, water tanks, steeples and finials. None reaches above `summit_of`, or out past the
// walls.
#include <numbers>

#include "city/objects/roofs.hpp"
#include "city/swath.hpp"
#include "meshes.hpp"

namespace malecon {
namespace {

bool has_room_at(const Solid& solid, glm::vec2 place, float radius) {
    return contains(solid.footprint, place) && !Swath{place, place, radius}.meets(solid.footprint);
}

void add_chimneys(Mesh& mesh, const Solid& solid, Colour wall) {
    constexpr Colour pots = Colour::hex(0xb8683f);
    const RoofFrame frame(solid.footprint);
    const float top = summit_of(solid) - 0.6f;
    // They stand at the ends of the ridge.
    const bool is_hipped =
        solid.roof.shape == RoofShape::hipped || solid.roof.shape == RoofShape::pyramidal;
    const float half_ridge = frame.half_length - (is_hipped ? frame.half_width : 1.2f);
    for (const float end : {-1.0f, 1.0f}) {
        const glm::vec2 place = frame.middle + frame.along() * end * std::max(half_ridge, 0.5f);
        if (!has_room_at(solid, place, 1.1f)) continue;
        add_box(mesh.of(Material::plain), {place, (solid.top + top) / 2}, frame.across,
                {0.95f, 0.35f, (top - solid.top) / 2}, shaded(wall, 0.85f));
        for (const float aside : {-0.55f, 0.0f, 0.55f}) {
            const glm::vec2 pot = place + frame.across * aside;
            add_rod(mesh, {pot, top}, {pot, summit_of(solid)}, 0.19f, pots);
        }
    }
}

/// Of wood, on a frame.
void add_tank(Mesh& mesh, const Solid& solid) {
    constexpr float radius = 1.8f;  // metres
    const RoofFrame frame(solid.footprint);
    Random random = random_at(frame.middle);
    const glm::vec2 place = frame.middle + frame.along() * (random.chance(0.5f) ? 1.0f : -1.0f) *
                                               std::max(frame.half_length - 2.5f * radius, 0.0f);
    if (!has_room_at(solid, place, radius)) return;
    std::vector<Vertex>& out = mesh.of(Material::plain);
    const glm::vec3 foot(place, solid.top);
    add_tiers(out, foot, regular_ring(3),
              std::array{Tier{0.6f * radius, 0}, Tier{0.6f * radius, 2}}, Colour::hex(0x35363a));
    add_tiers(
        out, foot, regular_ring(7),
        std::array{Tier{0.5f * radius, 2}, Tier{radius, 2.1f}, Tier{radius, 5.6f}, Tier{0, 7}},
        Colour::hex(0x80634a));
}

/// At whichever end of the ridge has room.
void add_tower(Mesh& mesh, const Solid& solid, Colour roof, Colour wall, const WallPaint& paint) {
    const RoofFrame frame(solid.footprint);
    const float width = tower_width_on(solid);
    const float corner = width / std::numbers::sqrt2_v<float>;
    const bool is_minaret = solid.roof.rooftop == Rooftop::minaret;
    for (const float share : {-1.0f, 1.0f, -0.6f, 0.6f, 0.0f}) {
        const glm::vec2 place =
            frame.middle + frame.along() * share * (frame.half_length - 1.05f * corner);
        if (!has_room_at(solid, place, corner)) continue;
        const float all = summit_of(solid) - solid.top;
        const float shaft = all - (is_minaret ? 1.5f : 2.4f) * width;
        const glm::vec3 foot(place, solid.top);
        const Ring square = regular_ring(4, frame.facing() + std::numbers::pi_v<float> / 4);
        std::vector<Vertex>& out = mesh.of(Material::facade);
        for_each_edge(square, [&](glm::vec2 a, glm::vec2 b) {  // with one window, for the bells
            const std::size_t first = out.size();
            const glm::vec2 from = place + a * corner;
            add_side(out, from, place + b * corner, solid.top, solid.top + shaft, wall);
            paint_wall(out, first,
                       {paint.trim, paint.upper, paint.joinery, paint.upper, paint.bare}, 1, 0,
                       [&](glm::vec3 point) {
                           return glm::vec2(glm::distance(glm::vec2(point), from) / width,
                                            1 + (point.z - solid.top - shaft) / (1.3f * width));
                       });
        });
        add_tiers(mesh.of(Material::plain), foot, square,
                  std::array{Tier{corner, shaft}, Tier{0.62f * corner, shaft + 0.35f * width},
                             Tier{0, all}},
                  roof);
        return;
    }
}

/// A second, higher roof along the middle of the ridge, with gilded horns at the ends of both.
void add_finials(Mesh& mesh, const Solid& solid, Colour roof) {
    constexpr Colour gilt = Colour::hex(0xe8b93c);
    constexpr float lift = 1.5f;  // metres
    const RoofFrame frame(solid.footprint, solid.roof.facing);
    const glm::vec3 ridge(frame.middle, solid.top + solid.roof.height);
    const glm::vec3 fall(frame.across * frame.half_width * 0.7f, -0.7f * solid.roof.height);
    const glm::vec3 other_fall(-glm::vec2(fall), fall.z);
    const glm::vec2 reach = frame.along() * 0.55f * frame.half_length;
    for (const glm::vec2 corner : {reach + glm::vec2(fall), reach - glm::vec2(fall)})
        if (!contains(solid.footprint, frame.middle + corner) ||
            !contains(solid.footprint, frame.middle - corner))
            return;
    std::vector<Vertex>& out = mesh.of(Material::plain);
    for (const float end : {-1.0f, 1.0f}) {
        const glm::vec3 along(frame.along() * end * frame.half_length, 0);
        const glm::vec3 right = end > 0 ? fall : other_fall;
        const glm::vec3 left = end > 0 ? other_fall : fall;
        const glm::vec3 peak = ridge + 0.55f * along + up * lift;
        const glm::vec3 far_peak = peak - 1.1f * along;
        add_face(out, {far_peak + right, peak + right, peak, far_peak}, roof);
        add_face(out,
                 {far_peak + right - up * lift, peak + right - up * lift, peak + right,
                  far_peak + right},
                 gilt);
        add_face(
            out,
            {peak + right - up * lift, peak + left - up * lift, peak + left, peak, peak + right},
            gilt);
        for (const glm::vec3 root : {peak, ridge + 0.93f * along})
            if (has_room_at(solid, root, 0.3f))
                add_tiers(out, root, regular_ring(3),
                          std::array{Tier{0.3f, -0.3f}, Tier{0, 4 - lift}}, gilt);
    }
}

}  // namespace

void add_rooftop(Mesh& mesh, const Solid& solid, Colour roof, Colour wall, const WallPaint& paint) {
    switch (solid.roof.rooftop) {
        case Rooftop::none: return;
        case Rooftop::chimneys: return add_chimneys(mesh, solid, wall);
        case Rooftop::tank: return add_tank(mesh, solid);
        case Rooftop::finials: return add_finials(mesh, solid, roof);
        case Rooftop::steeple:
        case Rooftop::minaret: return add_tower(mesh, solid, roof, wall, paint);
    }
}

}  // namespace malecon
