// Walls, fences, hedges, seats and rails.
#include "city/objects/props.hpp"
#include "meshes.hpp"

namespace malecon {
namespace {

class PropBuilder {
public:
    PropBuilder(Mesh& mesh, const City& city, const Drape& drape, const PropPiece& prop)
        : mesh_(mesh),
          out_(mesh.of(Material::plain)),
          city_(city),
          drape_(drape),
          prop_(prop),
          length_(glm::distance(prop.from, prop.to)),
          forward_((prop.to - prop.from) / length_) {}

    void build() const {
        constexpr Colour galvanised = Colour::hex(0xa7adb1);
        const Style& style = city_.style;
        const float half = half_width_of(prop_);
        switch (prop_.kind) {
            case Prop::Kind::wall: return add_wall(half);
            case Prop::Kind::hedge:
                return add_body(out_, half, 0.7f * half, shaded(style.land.leaves.front(), 0.85f));
            case Prop::Kind::fence:
                return add_railing({0.12f, 0.55f, 0.95f}, 0.07f, style.signs.posts);
            case Prop::Kind::guard_rail: return add_railing({0.8f}, 0.3f, galvanised);
            case Prop::Kind::bench: return add_bench();
            case Prop::Kind::shelter: return add_shelter();
            case Prop::Kind::railway: return add_track(half, Colour::hex(0x857b70), galvanised);
            case Prop::Kind::tramway:
                return add_track(half, shaded(style.streets.asphalt, 1.25f), galvanised);
            case Prop::Kind::stall_line: return add_strip(0, half, 0, footway_level, road_paint);
        }
    }

private:
    /// `height` is from the ground under its line.
    glm::vec3 at(float share, float left, float height) const {
        return city_.ground().under(glm::mix(prop_.from, prop_.to, share)) +
               glm::vec3(left_of(forward_) * left, height);
    }

    /// It tapers from one half width to the other.
    void add_body(std::vector<Vertex>& out, float below, float above, Colour colour) const {
        const float foot = soil_level - city_.ground().unevenness();
        const float top = prop_.height;
        const std::array low{at(0, -below, foot), at(1, -below, foot), at(1, below, foot),
                             at(0, below, foot)};
        const std::array high{at(0, -above, top), at(1, -above, top), at(1, above, top),
                              at(0, above, top)};
        for (std::size_t i = 0; i < 4; ++i)
            add_face(out, {low[i], low[(i + 1) % 4], high[(i + 1) % 4], high[i]}, colour);
        add_face(out, {high[0], high[1], high[2], high[3]}, shaded(colour, 1.1f));
    }

    /// Like the walls of the style's first design, if that is of brick.
    void add_wall(float half) const {
        const std::vector<Design>& designs = city_.style.designs;
        const bool is_brick = !designs.empty() && designs.front().masonry == Masonry::brick &&
                              !designs.front().walls.empty();
        std::vector<Vertex>& out = mesh_.of(Material::facade);
        const std::size_t first = out.size();
        add_body(out, half, half, is_brick ? designs.front().walls.front() : Colour::hex(0xbdb4a2));
        paint_bare(out, first,
                   static_cast<std::uint8_t>(is_brick ? Masonry::brick : Masonry::stone),
                   road_paint);
    }

    /// Seen from both sides.
    void add_sheet(glm::vec3 a, glm::vec3 b, glm::vec3 c, glm::vec3 d, Colour colour) const {
        add_face(out_, {a, b, c, d}, colour);
        add_face(out_, {d, c, b, a}, colour);
    }

    /// The rails' heights are shares of its own.
    void add_railing(std::initializer_list<float> rails, float thickness, Colour colour) const {
        constexpr float between_posts = 2.5f;  // metres
        for (const float rail : rails) {
            const float top = rail * prop_.height + thickness / 2;
            add_sheet(at(0, 0, top - thickness), at(1, 0, top - thickness), at(1, 0, top),
                      at(0, 0, top), colour);
        }
        const int gaps = 1 + static_cast<int>(length_ / between_posts);
        for (int i = 0; i <= gaps; ++i) {
            const float share = static_cast<float>(i) / static_cast<float>(gaps);
            add_rod(mesh_, at(share, 0, soil_level), at(share, 0, prop_.height), 0.05f, colour);
        }
    }

    void add_bench() const {
        constexpr Colour wood = Colour::hex(0x8a6240);
        constexpr float seat = 0.55f;  // metres
        add_face(out_, {at(0, 0, seat), at(1, 0, seat), at(1, 0.45f, seat), at(0, 0.45f, seat)},
                 wood);
        add_sheet(at(0, 0, seat + 0.1f), at(1, 0, seat + 0.1f), at(1, -0.08f, prop_.height),
                  at(0, -0.08f, prop_.height), wood);
        for (const float end : {0.08f, 0.92f})
            add_sheet(at(end, 0, soil_level), at(end, 0.42f, soil_level), at(end, 0.42f, seat),
                      at(end, 0, seat + 0.15f), city_.style.signs.posts);
    }

    void add_shelter() const {
        const Colour frame = city_.style.signs.posts;
        const float eaves = prop_.height - 0.14f;
        add_sheet(at(0, 0, 0.4f), at(1, 0, 0.4f), at(1, 0, eaves - 0.2f), at(0, 0, eaves - 0.2f),
                  Colour::hex(0xa9c4cc));
        for (const float share : {0.0f, 0.5f, 1.0f})
            add_rod(mesh_, at(share, 0, soil_level), at(share, 0, eaves), 0.06f, frame);
        for (const bool is_overhead : {true, false})
            add_box(out_, at(0.5f, shelter_depth / 2, eaves + 0.07f), forward_,
                    {length_ / 2, shelter_depth / 2, 0.07f}, city_.style.paints.buses.front(),
                    is_overhead);
    }

    void add_strip(float left, float half, float overrun, float level, Colour colour) const {
        const glm::vec2 aside = left_of(forward_);
        const glm::vec2 a = prop_.from - forward_ * overrun + aside * left;
        const glm::vec2 b = prop_.to + forward_ * overrun + aside * left;
        const glm::vec2 side = aside * half;
        drape_.add_surface(mesh_.of(Material::paving),
                           std::array{a - side, b - side, b + side, a - side, b + side, a + side},
                           level, colour);
    }

    /// The rails lie between a road and its paint, and their bed beneath both.
    void add_track(float half, Colour bed, Colour rails) const {
        constexpr float half_gauge = 0.72f;  // metres
        for (const float left : {-half_gauge, half_gauge})
            add_strip(left, 0.05f, 0.05f, paint_level / 2, rails);
        add_strip(0, half, 0.3f, footway_level / 2, bed);
    }

    Mesh& mesh_;
    std::vector<Vertex>& out_;
    const City& city_;
    const Drape& drape_;
    PropPiece prop_;
    float length_;
    glm::vec2 forward_;
};

}  // namespace

void add_prop(Mesh& mesh, const City& city, const Drape& drape, const PropPiece& prop) {
    PropBuilder(mesh, city, drape, prop).build();
}

}  // namespace malecon
