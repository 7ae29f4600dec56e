// The ground and what covers it: on flat ground one area at a time, and among hills one square.
#include <algorithm>

#include "city/objects/trees.hpp"
#include "city/roads/structures.hpp"
#include "land_colours.hpp"
#include "meshes.hpp"

namespace malecon {
namespace {

bool is_paved(Cover cover) { return cover == Cover::square || cover == Cover::car_park; }

float level_of(Cover cover) {
    if (is_water(cover)) return water_level;
    return is_paved(cover) ? square_level : park_level;
}

class LandBuilder {
public:
    LandBuilder(Mesh& mesh, const City& city, const Rect& tile)
        : mesh_(mesh),
          city_(city),
          ground_(city.ground()),
          tile_(tile),
          drape_(ground_, tile),
          covers_(drape_.triangles().size()),
          is_dry_(covers_.size(), true) {}

    void build() {
        add_water();
        const Region trenches = trenches_near(city_, tile_);
        const Region square = Region(polygon_of(tile_)) - trenches;
        add_covers(square);
        std::map<std::size_t, Drape::Part> closed;
        if (!trenches.empty()) closed = drape_.parts_of(square.triangles());
        for (std::size_t i = 0; i < covers_.size(); ++i) {
            const Triangle& triangle = drape_.triangles()[i];
            const Drape::Part whole{{{triangle[0], triangle[1], triangle[2]}}};
            add_part(Material::land, i, trenches.empty() ? whole : closed[i], covers_[i]);
        }
    }

private:
    /// It reaches in under its banks.
    void add_water() {
        for (std::size_t i = 0; i < covers_.size(); ++i) {
            const Triangle& bed = drape_.triangles()[i];
            HeightRange levels;
            int wet = 0;
            for (const glm::vec3 corner : bed)
                if (const std::optional<float> level = city_.land.water_at(corner)) {
                    levels.add(*level);
                    ++wet;
                }
            if (wet == 0) continue;
            is_dry_[i] = wet < 3 || levels.low < levels.high;
            for (const glm::vec2 corner : bed)
                mesh_.of(Material::water)
                    .push_back({{corner, levels.low}, up, colour_of(city_.style, Cover::water)});
        }
    }

    /// A triangle takes the colour of a cover that holds all of it. Other covers are laid over it.
    void add_covers(const Region& square) {
        std::vector<std::uint32_t> areas;
        city_.area_index.for_each_in(tile_, [&](std::uint32_t index) {
            if (!is_water(city_.areas[index].cover)) areas.push_back(index);
        });
        std::ranges::sort(areas,
                          [&](std::uint32_t a, std::uint32_t b) { return lies_over(city_, a, b); });
        Region taken;
        for (const std::uint32_t index : areas) {
            const auto& [shape, cover] = city_.areas[index];
            const Region own = (Region(shape) & square) - taken;
            if (own.empty()) continue;
            taken = taken | own;
            for (const auto& [i, part] : drape_.parts_of(own.triangles()))
                if (part.is_whole)
                    covers_[i] = cover;
                else
                    add_part(Material::soil, i, part, cover);
        }
    }

    void add_part(Material material, std::size_t triangle, const Drape::Part& part,
                  std::optional<Cover> cover) {
        if (!is_dry_[triangle]) return;
        const auto& [a, b, c] = drape_.triangles()[triangle];
        const glm::vec3 facing = glm::normalize(glm::cross(b - a, c - a));
        const bool is_wall = is_retaining_wall(facing, (a + b + c) / 3.0f);
        for (const Ring& piece : part.pieces)
            for (std::size_t i = 2; i < piece.size(); ++i)
                for (const glm::vec2 corner : {piece[0], piece[i - 1], piece[i]}) {
                    Vertex vertex = vertex_at(corner, cover);
                    vertex.position.z += soil_level;
                    if (is_wall)
                        vertex.colour =
                            shaded(Colour::hex(0xb8ae9a), random_at(corner).between(0.94f, 1.04f));
                    mesh_.of(material).push_back(vertex);
                }
    }

    /// Earth would not stand so steeply where it has been cut or heaped.
    bool is_retaining_wall(glm::vec3 facing, glm::vec2 place) const {
        constexpr float steepest_bank = 0.66f;  // a cosine
        return facing.z < steepest_bank &&
               ground_.is_worked(Ground::cells_in({place, place}).first);
    }

    const Vertex& vertex_at(glm::vec2 place, std::optional<Cover> cover) {
        const auto [known, is_new] = vertices_.try_emplace({place.x, place.y, cover});
        if (!is_new) return known->second;
        const bool is_worked = ground_.is_worked(Ground::cells_in({place, place}).first);
        const glm::vec2 slope =
            ground_.slope_at(place, is_worked ? Ground::step : Ground::cell_size / 2);
        const glm::vec3 point = ground_.under(place);
        Colour colour = colour_of_land(city_.style, point, glm::length(slope), cover);
        const float shingle = city_.land.has_sea ? 1 - glm::smoothstep(2.0f, 3.5f, point.z) : 0;
        if (!cover)
            colour = mixed(colour, city_.style.land.soil, std::max(built_up_share(place), shingle));
        return known->second = {point, glm::normalize(glm::vec3(-slope, 1)), colour};
    }

    float built_up_share(glm::vec2 place) const {
        constexpr float yard = 22;  // metres
        float share = 0;
        city_.building_index.for_each_in(Rect::around(place, yard), [&](std::uint32_t index) {
            if (city_.buildings[index].is_counted)
                share +=
                    std::max(1 - city_.building_index.rect(index).distance_to(place) / yard, 0.0f) /
                    2;
        });
        return std::min(share, 1.0f);
    }

    Mesh& mesh_;
    const City& city_;
    const Ground& ground_;
    Rect tile_;
    Drape drape_;
    std::vector<std::optional<Cover>> covers_;  // by triangle, as is the next
    std::vector<bool> is_dry_;                  // in part
    std::map<std::tuple<float, float, std::optional<Cover>>, Vertex> vertices_;
};

}  // namespace

void add_land(Mesh& mesh, const City& city, const Rect& tile) {
    LandBuilder(mesh, city, tile).build();
    for (const Tree& tree : wild_trees_in(city, tile)) add_wild_tree(mesh, city, tree);
}

void add_area(Mesh& mesh, const City& city, std::uint32_t index) {
    const auto& [shape, cover] = city.areas[index];
    std::vector<Region> holes;
    holes.push_back(trenches_near(city, bounds_of(shape)));
    city.area_index.for_each_in(bounds_of(shape), [&, own = cover](std::uint32_t other) {
        const Cover theirs = city.areas[other].cover;
        if (theirs != own && !is_water(own) && level_of(theirs) <= level_of(own) &&
            lies_over(city, other, index))
            holes.emplace_back(city.areas[other].shape);
    });
    const Material dry = is_paved(cover) ? Material::paving : Material::soil;
    add_surface(mesh.of(is_water(cover) ? Material::water : dry),
                Region(shape) - Region::union_of(std::move(holes)), level_of(cover),
                colour_of(city.style, cover));
}

/// Tunnels that a map runs into each other have gaps in their walls, so there is a cave round them.
void add_flat_ground(Mesh& mesh, const City& city, const Box& bounds) {
    constexpr float cave_margin = 12;  // metres, as is the next
    constexpr float under_the_rim = 0.08f;
    std::vector<Vertex>& out = mesh.of(Material::land);
    const Region trenches = trenches_near(city, bounds.ground).simplified(under_the_rim);
    add_surface(out, Region(polygon_of(bounds.ground)) - trenches, soil_level,
                city.style.land.soil);

    std::map<RoadId, Ring> tunnels;
    for (const Slab& slab : city.slabs)
        if (is_sunken(slab))
            std::ranges::copy(slab.ground().grown(cave_margin).corners(),
                              std::back_inserter(tunnels[slab.road]));
    std::vector<Region> caves;
    for (auto& [road, corners] : tunnels) {
        make_convex_hull(corners);
        caves.emplace_back(Polygon{{corners}});
    }
    const Region cave = Region::union_of(std::move(caves)).simplified(cave_margin / 3);
    const std::size_t first = out.size();
    add_surface(out, cave - trenches, 2 * soil_level, soot, true);
    add_surface(out, cave, bounds.bottom, soot);
    for (const Polygon& outline : cave.polygons())
        for_each_edge(outline, [&](glm::vec2 from, glm::vec2 to) {
            add_side(out, to, from, bounds.bottom, 2 * soil_level, soot);
        });
    put_indoors(std::span(out).subspan(first));
}

}  // namespace malecon
