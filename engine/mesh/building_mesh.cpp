// Walls, doorways and cornices. Windows and doors are painted by the facade shader, from each
// vertex's place in the wall's grid of bays and storeys.
#include <algorithm>
#include <cmath>

#include "city/objects/designs.hpp"
#include "city/swath.hpp"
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

/// Whether the line, moved `aside` to its right, lies wholly within the footprint.
bool lies_within(glm::vec2 from, glm::vec2 to, float aside, const Polygon& footprint) {
    const glm::vec2 along = glm::normalize(to - from);
    const glm::vec2 shift = -left_of(along) * aside;
    const glm::vec2 inset = along * 2.0f * std::abs(aside);
    const Swath line{from + inset + shift, to - inset + shift, std::abs(aside) / 4};
    return contains(footprint, line.from) && !line.meets(footprint);
}

class SolidBuilder {
public:
    SolidBuilder(Mesh& mesh, const City& city, const Building& building, const Solid& solid,
                 Random random)
        : mesh_(mesh),
          city_(city),
          building_(building),
          solid_(solid),
          design_(solid.design ? &city.style.designs[*solid.design] : nullptr),
          is_founded_(stands_on(city.ground(), solid)),
          bottom_(is_founded_ ? solid.base + soil_level : solid.base),
          wall_(solid.colour.value_or(building.colour)),
          roof_(solid.roof.colour.value_or(design_ != nullptr ? random.one_of(design_->roof_colours)
                                                              : wall_)),
          first_bay_(static_cast<float>(random.below(64))) {
        if (design_ == nullptr) return;
        const std::uint8_t upper = layers::of_design(*solid.design);
        paint_ = {random.one_of(design_->trims), upper, random.one_of(design_->joinery),
                  static_cast<std::uint8_t>(upper + 2),
                  static_cast<std::uint8_t>(design_->masonry)};
    }

    void build(std::span<const Doorway> doors) const {
        for (const Ring& ring : solid_.footprint.rings)
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const glm::vec2 from = ring[i];
                const glm::vec2 to = ring[(i + 1) % ring.size()];
                const auto door = std::ranges::find_if(doors, [&](const Doorway& some) {
                    return some.solid == &solid_ && some.wall_start == from;
                });
                const float hidden = door == doors.end() ? hidden_up_to(from, to) : bottom_;
                if (hidden >= solid_.top) continue;
                add_wall(from, to, hidden, door == doors.end() ? nullptr : &*door);
                if (door != doors.end()) add_doorway(mesh_, *door, bottom_, wall_);
                if (hidden < solid_.top - cornice_height && has_cornice(from, to))
                    add_cornice(ring, i);
            }
        if (!is_founded_)
            add_surface(mesh_.of(Material::plain), Region(solid_.footprint), solid_.base, wall_,
                        true);
        add_roof(mesh_, solid_, roof_, wall_, paint_);
        add_rooftop(mesh_, solid_, roof_, wall_, paint_);
        for (const ShopFront& front : shop_fronts_of(city_, solid_, doors))
            add_shop_front(mesh_, city_.style, front, bottom_);
    }

private:
    /// A wall is left out as far up as a neighbour stands against all of it, which spares drawing
    /// it. So is one that lies in another wall of its own building, where the two would flicker.
    float hidden_up_to(glm::vec2 from, glm::vec2 to) const {
        constexpr float hair = 0.03f;  // metres
        float height = bottom_;
        if (glm::distance(from, to) < 8 * hair) return height;
        const auto lies_in_a_wall_of = [&](const Solid& other) {
            const auto has_corner = [&](glm::vec2 place) {
                return std::ranges::any_of(other.footprint.rings.front(), [&](glm::vec2 corner) {
                    return glm::distance(corner, place) < 3 * hair;
                });
            };
            const bool yields = std::pair(other.top, &other) < std::pair(solid_.top, &solid_) ||
                                !(has_corner(from) && has_corner(to));
            return yields && lies_within(from, to, -hair, other.footprint);
        };
        city_.building_index.for_each_in(
            Rect::around((from + to) / 2.0f, hair), [&](std::uint32_t index) {
                const Building& building = city_.buildings[index];
                for (const Solid& other : building.solids)
                    if (&other != &solid_ && other.top > height &&
                        (other.base <= solid_.base || stands_on(city_.ground(), other)) &&
                        (lies_within(from, to, hair, other.footprint) ||
                         (&building == &building_ && lies_in_a_wall_of(other))))
                        height = other.top;
            });
        return height;
    }

    /// Storeys are counted from the ground, and what shows beneath that is bare.
    void add_wall(glm::vec2 from, glm::vec2 to, float bottom, const Doorway* door) const {
        constexpr float lit_share = 0.4f;
        std::vector<Vertex>& out =
            mesh_.of(design_ != nullptr ? Material::facade : Material::plain);
        const std::size_t first = out.size();
        if (door != nullptr)
            add_pierced_side(out, from, to, bottom, solid_.top, *door, wall_);
        else
            add_side(out, from, to, bottom, solid_.top, wall_);
        if (design_ == nullptr) return;

        const float length = glm::distance(from, to);
        const float floor = city_.ground().at((from + to) / 2.0f);
        const float bays = bays_on(length, *design_);
        const float height = solid_.top - (has(*design_, Ornament::cornice) ? 0.9f : 0.4f) - floor;
        if (bays == 0 ||
            solid_.top - std::max(solid_.base, floor) < std::min(0.7f * design_->storey, 5.0f))
            return paint_bare(out, first, paint_.bare, paint_.trim);
        const float storeys = std::max(std::round(height / design_->storey), 1.0f);
        paint_wall(out, first, paint_, storeys, lit_share, [&](glm::vec3 point) {
            return glm::vec2(first_bay_ + glm::distance(glm::vec2(point), from) / length * bays,
                             (point.z - floor) / height * storeys);
        });
    }

    /// Under a roof's slope it is the eaves.
    bool has_cornice(glm::vec2 from, glm::vec2 to) const {
        constexpr float lowest = 4.5f;  // metres, clear of the traffic
        const RoofShape shape = solid_.roof.shape;
        const bool has_gables =
            shape == RoofShape::gabled || shape == RoofShape::round || shape == RoofShape::skillion;
        const bool is_gable =
            has_gables && std::abs(glm::dot(glm::normalize(to - from),
                                            Pose{{}, solid_.roof.facing}.forward())) > 0.5f;
        return design_ != nullptr && !is_gable &&
               (shape != RoofShape::flat || has(*design_, Ornament::cornice)) &&
               solid_.top > std::max(city_.ground().at(from), city_.ground().at(to)) + lowest;
    }

    /// A ledge along one edge. It slopes out from the wall, so two faces close it.
    void add_cornice(const Ring& ring, std::size_t edge) const {
        const auto jut = [&](std::size_t i) {
            const glm::vec2 corner = ring[i % ring.size()];
            const glm::vec2 in = glm::normalize(corner - ring[(i + ring.size() - 1) % ring.size()]);
            const glm::vec2 out = glm::normalize(ring[(i + 1) % ring.size()] - corner);
            return corner - left_of(in + out) * cornice_depth / 2.0f;
        };
        const glm::vec2 from = ring[edge];
        const glm::vec2 to = ring[(edge + 1) % ring.size()];
        const bool is_eaves = solid_.roof.shape != RoofShape::flat;
        const float rim = solid_.top - (is_eaves ? 0.2f : cornice_drop);
        const float bottom = solid_.top - cornice_height - cornice_drop;
        std::vector<Vertex>& out = mesh_.of(Material::plain);
        add_face(out, {{from, bottom}, {to, bottom}, {jut(edge + 1), rim}, {jut(edge), rim}},
                 has(*design_, Ornament::cornice) ? paint_.trim : shaded(roof_, 0.6f));
        add_face(out,
                 {{jut(edge), rim}, {jut(edge + 1), rim}, {to, solid_.top}, {from, solid_.top}},
                 is_eaves ? roof_ : paint_.trim);
    }

    Mesh& mesh_;
    const City& city_;
    const Building& building_;
    const Solid& solid_;
    const Design* design_;  // null if it is blank
    bool is_founded_;
    float bottom_;
    Colour wall_;
    Colour roof_;
    float first_bay_;
    WallPaint paint_{};
};

}  // namespace

/// Low solids go first, since from the street they cover the others.
void add_building(Mesh& mesh, const City& city, const Building& building) {
    for (const auto& [corners, colour] : building.facets)
        add_face(mesh.of(Material::plain), {corners[0], corners[1], corners[2]}, colour);
    if (!building.facets.empty()) return;
    const Random random = random_at(building.solids.front().footprint.rings.front().front());
    const std::vector<Doorway> doors = doorways_of(city, building);
    std::vector<const Solid*> solids;
    for (const Solid& solid : building.solids) solids.push_back(&solid);
    std::ranges::stable_sort(solids, {}, &Solid::top);
    for (const Solid* solid : solids)
        SolidBuilder(mesh, city, building, *solid, random).build(doors);
}

}  // namespace malecon
