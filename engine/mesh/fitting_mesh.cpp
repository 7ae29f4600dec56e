// A mine's rough rock, steel supports, lamps, fans and pipes.
#include <numbers>

#include "city/roads/structures.hpp"
#include "meshes.hpp"

namespace malecon {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr Colour steel = Colour::hex(0xb5532f);

/// Works in metres forward, left and up from the fitting's middle.
class Fitter {
public:
    Fitter(Mesh& mesh, const Fitting& fitting, float half_width)
        : mesh_(mesh),
          pose_(fitting.pose),
          half_length_(fitting.length / 2),
          half_width_(half_width),
          random_(random_at(fitting.pose.position)) {}

    void supports() {
        constexpr int count = 4;
        rough_rock();
        for (int i = 0; i < count; ++i) {
            const float along = ((static_cast<float>(i) + 0.5f) / count * 2 - 1) * half_length_;
            for (std::size_t j = 1; j < arch_points; ++j)
                tube(on_arch(along, j - 1, 0.3f), on_arch(along, j, 0.3f), 0.12f, 4,
                     shaded(steel, glow_at(along)));
        }
        const float z = tunnel_height - 0.55f;
        add_light(mesh_, {place({-0.6f, 0.2f, z}), place({0.6f, 0.2f, z}), place({0.6f, -0.2f, z}),
                          place({-0.6f, -0.2f, z})});
        add_light(mesh_, {place({-0.6f, 0.2f, z + 0.1f}), place({-0.6f, 0.2f, z}),
                          place({-0.6f, -0.2f, z}), place({-0.6f, -0.2f, z + 0.1f})});
        add_light(mesh_, {place({0.6f, -0.2f, z + 0.1f}), place({0.6f, -0.2f, z}),
                          place({0.6f, 0.2f, z}), place({0.6f, 0.2f, z + 0.1f})});
    }

    /// In a duct under the roof.
    void fan() {
        constexpr int rings = 14;
        const auto at = [&](float share) {
            return glm::vec3((2 * share - 1) * half_length_, 1.5f, tunnel_height - 0.85f);
        };
        for (int i = 0; i < rings; ++i) {
            const float share = static_cast<float>(i) / rings;
            const bool is_motor = i == rings / 2;
            tube(at(share), at(share + 1.0f / rings), is_motor ? 0.42f : 0.3f, 12,
                 shaded(Colour::hex(is_motor ? 0x3f7fa0 : 0xe0b63c), glow_at(at(share).x)));
            tube(at(share), at(share + 0.004f), 0.34f, 12, soot);
        }
    }

    /// Air, water and power, along one wall.
    void pipes() {
        constexpr int lengths = 6;
        constexpr std::array paints{0x3f7fa0U, 0x5d9b62U, 0x34363bU};
        for (std::size_t pipe = 0; pipe < paints.size(); ++pipe)
            for (int i = 0; i < lengths; ++i) {
                const glm::vec3 from((2 * static_cast<float>(i) / lengths - 1) * half_length_,
                                     0.5f - half_width_, 1.9f + 0.3f * static_cast<float>(pipe));
                const Colour paint = shaded(Colour::hex(paints[pipe]), glow_at(from.x));
                tube(from, from + glm::vec3(2 * half_length_ / lengths, 0, 0), 0.08f, 8, paint);
                tube(from, from + glm::vec3(0.1f, 0, 0), 0.12f, 8, shaded(paint, 1.3f));
            }
    }

private:
    static constexpr std::size_t arch_points = 12;

    glm::vec3 place(glm::vec3 local) const {
        return pose_.position +
               glm::vec3(pose_.forward() * local.x + left_of(pose_.forward()) * local.y, local.z);
    }
    /// Of the lamp in the middle.
    float glow_at(float along) const { return 0.55f + 0.75f / (1 + along * along / 14); }

    /// From the foot of the right wall over to the left, `depth` metres out from the lining.
    glm::vec3 on_arch(float along, std::size_t point, float depth) const {
        constexpr std::array<glm::vec2, arch_points / 2> half{
            {{1, 0}, {1, 0.25f}, {1, 0.5f}, {0.97f, 0.76f}, {0.74f, 0.94f}, {0.26f, 1}}};
        const bool is_left = point >= half.size();
        const glm::vec2 share = half[is_left ? arch_points - 1 - point : point];
        return {along, (is_left ? share.x : -share.x) * (half_width_ - depth),
                share.y * (tunnel_height - depth)};
    }

    void rough_rock() {
        constexpr int slices = 29;
        std::array<glm::vec3, arch_points> before{};
        for (int slice = 0; slice <= slices; ++slice) {
            const float along = (2 * static_cast<float>(slice) / slices - 1) * half_length_;
            std::array<glm::vec3, arch_points> ring{};
            for (std::size_t i = 0; i < arch_points; ++i)
                ring[i] = place(
                    on_arch(along, i, slice % slices == 0 ? 0.02f : random_.between(0.04f, 0.26f)));
            for (std::size_t i = 1; slice > 0 && i < arch_points; ++i) {
                const auto tint = [&] {
                    return shaded(rock, glow_at(along) * random_.between(0.85f, 1.15f));
                };
                add_face(mesh_.of(Material::plain), {before[i - 1], before[i], ring[i]}, tint());
                add_face(mesh_.of(Material::plain), {before[i - 1], ring[i], ring[i - 1]}, tint());
            }
            before = ring;
        }
    }

    /// Closed at both ends, unless it is a mere bar of four sides.
    void tube(glm::vec3 from, glm::vec3 to, float radius, int sides, Colour colour) {
        const glm::vec3 axis = glm::normalize(to - from);
        const glm::vec3 first = std::abs(axis.x) > 0.5f ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0);
        const auto rim = [&](glm::vec3 end, int side) {
            const float angle =
                2 * pi * (static_cast<float>(side % sides) + 0.5f) / static_cast<float>(sides);
            return place(end +
                         (first * std::cos(angle) + glm::cross(axis, first) * std::sin(angle)) *
                             radius);
        };
        std::vector<Vertex>& out = mesh_.of(Material::plain);
        for (int i = 0; i < sides; ++i) {
            add_face(out, {rim(from, i), rim(from, i + 1), rim(to, i + 1), rim(to, i)}, colour);
            if (sides == 4 || i < 2) continue;
            add_face(out, {rim(from, 0), rim(from, i), rim(from, i - 1)}, colour);
            add_face(out, {rim(to, 0), rim(to, i - 1), rim(to, i)}, colour);
        }
    }

    Mesh& mesh_;
    Pose pose_;
    float half_length_;
    float half_width_;
    Random random_;
};

}  // namespace

void add_fitting(Mesh& mesh, const City& city, const Fitting& fitting) {
    Fitter fitter(mesh, fitting, half_width_at(city, fitting));
    switch (fitting.kind) {
        case Fitting::Kind::supports: fitter.supports(); break;
        case Fitting::Kind::fan: fitter.fan(); break;
        case Fitting::Kind::pipes: fitter.pipes(); break;
    }
    put_indoors(mesh.of(Material::plain));
}

}  // namespace malecon
