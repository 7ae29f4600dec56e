#include "open_ground.hpp"

#include <tbb/parallel_for.h>

#include "city/objects/extents.hpp"
#include "city/objects/trees.hpp"
#include "city/roads/streets.hpp"
#include "city/swath.hpp"

namespace malecon {
namespace {

constexpr float steepest_steps = 0.9f;

struct Stride {
    glm::vec2 from;
    glm::vec2 to;
    float level;
    float most_slope;
    bool is_on_a_square;
};

/// A lattice of lines, of which each cell has one diagonal.
void add_lattice(const Polygon& square, const Rect& within, std::vector<Stride>& strides) {
    constexpr float spacing = 11;  // metres
    const Rect bounds = bounds_of(square);
    const auto place = [&](Cell cell) { return glm::vec2(cell) * spacing; };
    CellRange{glm::floor(glm::max(bounds.min, within.min) / spacing),
              glm::ceil(glm::min(bounds.max, within.max) / spacing)}
        .for_each([&](Cell cell) {
            const int slant = (cell.x + cell.y) % 2 == 0 ? 1 : 0;
            for (const auto& [from, to] : {std::pair{cell, cell + Cell(1, 0)},
                                           {cell, cell + Cell(0, 1)},
                                           {cell + Cell(0, slant), cell + Cell(1, 1 - slant)}})
                if (contains(square, place(from)) &&
                    !Swath{place(from), place(to), 0.5f}.meets(square))
                    strides.push_back(
                        {place(from), place(to), square_level, Clearance::steepest_path, true});
        });
}

bool is_off_the_streets(const City& city, glm::vec2 from, glm::vec2 to) {
    return is_clear_of_lanes(city, {from, to, 0}, 7, [&](const Lane& lane) {
        const Road& road = city.network.road(lane.road);
        return lane.is_turn || !has_pavement(road)
                   ? std::nullopt
                   : std::optional(road.lane_width / 2 + pavement_width(road));
    });
}

/// Halves it until the parts have room or are too short to matter.
void add_what_has_room(const Clearance& clearance, Stride stride, std::vector<SketchedWay>& ways) {
    constexpr float finest = 2;  // metres
    const City& city = clearance.city();
    const glm::vec2 middle = (stride.from + stride.to) / 2.0f;
    if (is_off_the_streets(city, stride.from, stride.to) &&
        clearance.is_walkable(stride.from, stride.to, stride.most_slope)) {
        if (const std::optional<Cover> cover = cover_at(city, middle); cover && is_water(*cover))
            return;
        return ways.push_back({{{stride.from, stride.level}, {stride.to, stride.level}},
                               PathKind::pavement,
                               stride.is_on_a_square ? 0.7f : 0.6f});
    }
    if (stride.is_on_a_square || glm::distance(stride.from, stride.to) < finest) return;
    Stride second = stride;
    stride.to = second.from = middle;
    add_what_has_room(clearance, stride, ways);
    add_what_has_room(clearance, second, ways);
}

}  // namespace

std::vector<SketchedWay> ways_over_open_ground(const Clearance& clearance) {
    const City& city = clearance.city();
    std::vector<Stride> strides;
    for (const FootwayPiece& piece : city.footways)
        strides.push_back({piece.from, piece.to, footway_level,
                           piece.has_steps ? steepest_steps : Clearance::steepest_path, false});
    for (const Area& area : city.areas)
        if (area.cover == Cover::square)
            add_lattice(area.shape, city.grid.bounds().grown(-grid_cell_size), strides);

    std::vector<std::vector<SketchedWay>> parts(strides.size());
    tbb::parallel_for(std::size_t{0}, strides.size(),
                      [&](std::size_t i) { add_what_has_room(clearance, strides[i], parts[i]); });
    std::vector<SketchedWay> ways;
    for (std::vector<SketchedWay>& part : parts) std::ranges::move(part, std::back_inserter(ways));
    return ways;
}

}  // namespace malecon
