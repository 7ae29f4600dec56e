// Parked cars. Hundreds may be in view, so each has as few triangles as still make a car.
#include <numbers>

#include "meshes.hpp"

namespace malecon {
namespace {

/// Of a side, as shares of the length and the height.
struct Profile {
    float boot;  // the foot of the rear window
    float roof_back;
    float roof_front;
    float bonnet;  // the foot of the windscreen
};

Profile profile_of(std::string_view model) {
    if (model == "van") return {-0.5f, -0.49f, 0.27f, 0.37f};
    if (model == "pickup") return {-0.1f, -0.08f, 0.14f, 0.26f};
    if (model == "hatchback") return {-0.5f, -0.38f, 0.08f, 0.26f};
    return {-0.34f, -0.21f, 0.08f, 0.23f};
}

class Coachwork {
public:
    Coachwork(Mesh& mesh, const Ground& ground, const ParkedCar& car)
        : out_(mesh.of(Material::plain)), foot_(car.pose.position) {
        const VehicleModel& body = car.look.vehicle();
        const glm::vec2 slope = ground.slope_at(foot_, 1);
        const auto level = [&](glm::vec2 way) { return glm::vec3(way, glm::dot(way, slope)); };
        axes_ = {level(car.pose.forward()) * body.length,
                 level(left_of(car.pose.forward())) * body.width / 2.0f, up * body.height};
    }

    /// Across the car, from the first edge to the second. Each is forward, out and up.
    void add_across(glm::vec3 a, glm::vec3 b, Colour colour) const {
        add_face(out_, {at(a, -1), at(a, 1), at(b, 1), at(b, -1)}, colour);
    }
    /// On both sides. Convex, and anticlockwise as seen from the right.
    void add_sides(std::span<const glm::vec3> corners, Colour colour) const {
        for (std::size_t i = 2; i < corners.size(); ++i) {
            add_face(out_, {at(corners[0], -1), at(corners[i - 1], -1), at(corners[i], -1)},
                     colour);
            add_face(out_, {at(corners[0], 1), at(corners[i], 1), at(corners[i - 1], 1)}, colour);
        }
    }
    /// A pair, on an upright end: `end` is 0.5 at the front and -0.5 at the back.
    void add_lamps(float end, float height, Colour colour) const {
        const float x = end * 1.008f;
        for (const float middle : {-0.66f, 0.66f}) {
            const float half = std::copysign(0.22f, end);
            add_face(
                out_,
                {at({x, middle - half, height - 0.1f}, 1), at({x, middle + half, height - 0.1f}, 1),
                 at({x, middle + half, height}, 1), at({x, middle - half, height}, 1)},
                colour);
        }
    }

private:
    glm::vec3 at(glm::vec3 point, float side) const {
        return foot_ + axes_[0] * point.x + axes_[1] * point.y * side + axes_[2] * point.z;
    }

    std::vector<Vertex>& out_;
    glm::vec3 foot_;
    std::array<glm::vec3, 3> axes_{};
};

}  // namespace

Colour paint_of(const Style& style, Look look) {
    const auto& [cars, buses, taxis] = style.paints;
    const std::vector<Colour>& others = look.vehicle().name == "taxi" ? taxis : cars;
    const std::vector<Colour>& paints = look.vehicle().is_bus ? buses : others;
    return paints[look.paint % paints.size()];
}

void add_parked_car(Mesh& mesh, const Style& style, const Ground& ground, const ParkedCar& car) {
    constexpr Colour glass = Colour::hex(0x34434f);
    constexpr Colour tyre = Colour::hex(0x202124);
    constexpr float sill = 0.17f;  // shares of the height, as are the next two
    constexpr float nose = 0.5f;
    constexpr float waist = 0.63f;
    constexpr float flank = 0.96f;  // shares of half the width
    constexpr float eaves = 0.76f;
    const VehicleModel& body = car.look.vehicle();
    const auto [boot, roof_back, roof_front, bonnet] = profile_of(body.name);
    const Colour paint = shaded(paint_of(style, car.look), 0.9f);
    const Coachwork work(mesh, ground, car);

    const std::array<glm::vec3, 5> hull{{{-0.5f, flank, sill},
                                         {0.5f, flank, sill},
                                         {0.5f, flank, nose},
                                         {bonnet, flank, waist},
                                         {-0.5f, flank, waist}}};
    const std::array<glm::vec3, 4> cabin{{{boot, flank, waist},
                                          {bonnet, flank, waist},
                                          {roof_front, eaves, 1},
                                          {roof_back, eaves, 1}}};
    work.add_sides(hull, paint);
    // The windows are in two panes, with the pillar between them.
    const float pillar = (roof_back + roof_front) / 2;
    const std::array<glm::vec3, 4> post{{{pillar - 0.012f, flank, waist},
                                         {pillar + 0.012f, flank, waist},
                                         {pillar + 0.012f, eaves, 1},
                                         {pillar - 0.012f, eaves, 1}}};
    work.add_sides(std::array{cabin[0], post[0], post[3], cabin[3]}, glass);
    work.add_sides(post, paint);
    work.add_sides(std::array{post[1], cabin[1], cabin[2], post[2]}, glass);
    work.add_across(hull[1], hull[2], paint);
    work.add_across(hull[2], hull[3], paint);
    work.add_across(cabin[1], cabin[2], glass);
    work.add_across(cabin[2], cabin[3], paint);
    work.add_across(cabin[3], cabin[0], glass);
    work.add_across(cabin[0], hull[4], paint);
    work.add_across(hull[4], hull[0], paint);
    work.add_lamps(0.5f, nose - 0.03f, Colour::hex(0xe8e4d0));
    work.add_lamps(-0.5f, waist - 0.06f, Colour::hex(0x8c1c1c));

    constexpr float wheel = 0.33f;  // their radii, in metres
    constexpr float hub = 0.17f;
    for (const float axle : {-0.3f, 0.31f}) {
        const auto round = [&](int eighths, float radius, float out) {
            const float angle =
                (static_cast<float>(eighths) + 0.5f) * std::numbers::pi_v<float> / 4;
            return glm::vec3(axle + radius * std::cos(angle) / body.length, out,
                             (0.924f * wheel + radius * std::sin(angle)) / body.height);
        };
        std::array<glm::vec3, 8> rim{};
        for (int i = 0; i < 8; ++i) rim[i] = round(i, wheel, 0.99f);
        work.add_sides(rim, tyre);
        work.add_sides(
            std::array{round(0, hub, 1), round(2, hub, 1), round(4, hub, 1), round(6, hub, 1)},
            Colour::hex(0x9da1a6));
        // From before and behind, the tyres and the shadow between them are one dark band.
        work.add_across(rim[axle > 0 ? 6 : 4], rim[axle > 0 ? 7 : 5], tyre);
    }
}

}  // namespace malecon
