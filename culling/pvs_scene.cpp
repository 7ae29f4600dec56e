#include <malecon/culling/pvs.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace malecon {
namespace {

/// Metres. A wall hides only what lies beyond its far end, so long ones are cut up.
constexpr float longest_wall = 10;

std::vector<PvsScene::Wall> walls_of(std::span<const Prism> occluders) {
    std::vector<PvsScene::Wall> walls;
    for (const Prism& prism : occluders) {
        if (prism.height <= pvs_highest_eye) continue;
        for_each_edge(prism.footprint, [&](glm::vec2 a, glm::vec2 b) {
            const int pieces = static_cast<int>(std::ceil(glm::distance(a, b) / longest_wall));
            glm::vec2 from = a;
            for (int i = 1; i <= pieces; ++i) {
                const float share = static_cast<float>(i) / static_cast<float>(pieces);
                const glm::vec2 to = i == pieces ? b : glm::mix(a, b, share);
                walls.push_back({from, to, prism.height});
                from = to;
            }
        });
    }
    // Where a tall prism stands flush on a low one, only the tall wall matters.
    const auto place = [](const PvsScene::Wall& wall) {
        return std::tuple(wall.from.x, wall.from.y, wall.to.x, wall.to.y);
    };
    std::ranges::sort(walls, {},
                      [&](const auto& wall) { return std::tuple(place(wall), -wall.height); });
    walls.erase(std::unique(walls.begin(), walls.end(),
                            [&](const auto& a, const auto& b) { return place(a) == place(b); }),
                walls.end());
    return walls;
}

template <class Item, class BoundsOf>
RectIndex index_by(const Grid& grid, const std::vector<Item>& items, BoundsOf bounds) {
    std::vector<Rect> rects(items.size());
    std::ranges::transform(items, rects.begin(), bounds);
    return {grid, std::move(rects)};
}

}  // namespace

PvsScene::PvsScene(const Grid& grid, std::vector<Prism> prisms, std::vector<Prism> occluders,
                   std::vector<PvsTarget> targets, float vehicle_height, Relief relief)
    : grid_(grid),
      eye_grid_{grid.origin, pvs_cell_size, Cell(grid.bounds().size() / pvs_cell_size)},
      vehicle_height_(vehicle_height),
      prisms_(std::move(prisms)),
      occluders_(std::move(occluders)),
      targets_(std::move(targets)),
      walls_(walls_of(occluders_)),
      relief_(std::move(relief)) {
    for (const PvsTarget& target : targets_)
        object_count_ = std::max(object_count_, static_cast<std::size_t>(target.object) + 1);
    const auto footprint_of = [](const Prism& prism) { return bounds_of(prism.footprint); };
    prism_index_ = index_by(grid, prisms_, footprint_of);
    occluder_index_ = index_by(grid, occluders_, footprint_of);
    target_index_ =
        index_by(grid, targets_, [](const PvsTarget& target) { return bounds_of(target.corners); });
    raised_index_ = index_by(grid, relief_.raised, [](const Box& deck) { return deck.ground; });
    sunken_index_ =
        index_by(grid, relief_.sunken, [](const Relief::Sunken& piece) { return piece.ground; });
    for (const Relief::Sunken& piece : relief_.sunken)
        object_count_ = std::max(object_count_, static_cast<std::size_t>(piece.object) + 1);
    for (const Relief::Outlying& land : relief_.outlying)
        object_count_ = std::max(object_count_, static_cast<std::size_t>(land.object) + 1);
    wall_index_ = index_by(grid, walls_, [](const Wall& wall) {
        return Rect::around((wall.from + wall.to) / 2.0f, 0);
    });
}

std::optional<Cell> PvsScene::cell_of(glm::vec3 eye) const {
    const Cell cell = eye_grid_.cell_at(eye);
    if (!eye_grid_.contains(cell) || ground().rise_of(eye) < 0 || eye.z > highest_eye(cell))
        return std::nullopt;
    return cell;
}

float PvsScene::road_top_in(const Rect& area) const {
    HeightRange roads;
    raised_index_.for_each_in(area,
                              [&](std::uint32_t index) { roads.add(relief_.raised[index].top); });
    return roads.empty() ? ground().range_in(area).high : roads.high;
}

float PvsScene::traffic_top(Cell cell) const {
    const Rect tile = grid_.rect_of(cell);
    return std::max(road_top_in(tile), ground().range_in(tile).high + ground().unevenness()) +
           vehicle_height_;
}

TileRelief PvsScene::relief_of(Cell cell) const {
    constexpr float drawn_lower = 0.15f;  // metres, at most, than the ground is
    const Rect tile = grid_.rect_of(cell);
    const Grid patches{tile.min, grid_.cell_size / patches_per_side, Cell(patches_per_side)};
    const int steps = static_cast<int>(patches.cell_size / Ground::step);
    const HeightField points = ground().lattice_in(tile.grown(TileRelief::margin));
    TileRelief relief{};
    patches.cells_in(tile).for_each([&](Cell patch) {
        HeightRange own;
        HeightRange around;
        CellRange{patch * steps + 1, (patch + 1) * steps + 1}.for_each(
            [&](Cell at) { own.add(points[at]); });
        CellRange{patch * steps, (patch + 1) * steps + 2}.for_each(
            [&](Cell at) { around.add(points[at]); });
        relief.floors[patches.index_of(patch)] = around.low - drawn_lower;
        relief.traffic_tops[patches.index_of(patch)] =
            own.high + ground().unevenness() + vehicle_height_;
    });
    raised_index_.for_each_in(tile, [&](std::uint32_t index) {
        const Box& road = relief_.raised[index];
        patches.cells_in(road.ground).for_each([&](Cell patch) {
            float& top = relief.traffic_tops[patches.index_of(patch)];
            top = std::max(top, road.top + vehicle_height_);
        });
    });
    for_each_sunken_in(tile.grown(TileRelief::margin), [&](const Relief::Sunken& piece) {
        patches.cells_in(piece.ground.grown(TileRelief::margin)).for_each([&](Cell patch) {
            float& floor = relief.floors[patches.index_of(patch)];
            floor = std::min(floor, piece.floor - drawn_lower);
        });
    });
    return relief;
}

void add_outlying(const PvsScene& scene, Cell eye_cell, float range, PvsCell& cell) {
    const Rect eyes = scene.eye_grid().rect_of(eye_cell);
    for (const auto& [ground, object] : scene.relief().outlying)
        if (ground.distance_to(eyes) <= range)
            cell.objects.insert(std::ranges::lower_bound(cell.objects, object), object);
}

float PvsScene::occluder_height_at(glm::vec2 point) const {
    float height = std::numeric_limits<float>::lowest();
    for_each_occluder_in(Rect::around(point, 0), [&](const Prism& prism) {
        if (prism.height > height && contains(prism.footprint, point)) height = prism.height;
    });
    return height;
}

}  // namespace malecon
