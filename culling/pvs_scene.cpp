#include <malecon/culling/pvs.hpp>

#include <algorithm>
#include <utility>

namespace malecon {
namespace {

constexpr int district_side = 4;  // tiles

PvsTile::Target shape_of(const PvsTarget& target) {
    const glm::vec2 along = target.corners[1] - target.corners[0];
    const glm::vec2 across = target.corners[3] - target.corners[0];
    return {target.corners[0] + (along + across) / 2.0f, glm::normalize(along),
            glm::vec2(glm::length(along), glm::length(across)) / 2.0f, target.top, target.object};
}

/// Those of the cell at `square` that lie within `occluder_margin` of being inside `occluder`.
PatchMask patches_within(const Polygon& occluder, const Rect& square) {
    const float side = square.size().x / patches_per_side;
    const float half = 0.5f - 0.7f * occluder_margin / side;  // of its core, which must be inside
    PatchMask inside = 0;
    PatchMask crossed = 0;
    for_each_edge(occluder, [&](glm::vec2 from, glm::vec2 to) {
        // In a frame in which the middles of the patches are whole numbers.
        const glm::vec2 a = (from - square.min) / side - 0.5f;
        const glm::vec2 b = (to - square.min) / side - 0.5f;
        if (std::max(a.y, b.y) < -half || std::min(a.y, b.y) > patches_per_side) return;
        const Cell first = glm::max(glm::ceil(glm::min(a, b) - half), 0.0f);
        const Cell last = glm::min(glm::floor(glm::max(a, b) + half), patches_per_side - 1.0f);
        const float reach = half * (std::abs(b.x - a.x) + std::abs(b.y - a.y));
        CellRange{{0, first.y}, last}.for_each([&](Cell patch) {
            const float aside = cross(b - a, glm::vec2(patch) - a);
            const auto row = static_cast<float>(patch.y);
            if ((a.y > row) != (b.y > row) && (aside > 0) == (b.y > a.y))
                inside ^= mask_of(patch, patch);
            if (patch.x >= first.x && std::abs(aside) <= reach) crossed |= mask_of(patch, patch);
        });
    });
    return inside & ~crossed;
}

}  // namespace

PvsScene::PvsScene(const Grid& grid, Blocks blocks, std::vector<PvsTarget> targets,
                   float vehicle_height, Relief relief)
    : grid_(grid),
      eye_grid_{grid.origin, pvs_cell_size, Cell(grid.bounds().size() / pvs_cell_size)},
      district_grid_{grid.origin, grid.cell_size * district_side,
                     (grid.size + district_side - 1) / district_side},
      vehicle_height_(vehicle_height),
      blocks_(std::move(blocks)),
      targets_(std::move(targets)),
      relief_(std::move(relief)),
      districts_(district_grid_.cell_count()),
      target_index_(RectIndex::of(
          grid, targets_, [](const PvsTarget& target) { return bounds_of(target.corners); })),
      raised_index_(RectIndex::of(grid, relief_.raised, &Box::ground)),
      sunken_index_(RectIndex::of(grid, relief_.sunken, &Relief::Sunken::ground)) {
    const auto count = [&](const auto& items) {
        for (const auto& item : items)
            object_count_ = std::max(object_count_, static_cast<std::size_t>(item.object) + 1);
    };
    count(targets_);
    count(relief_.sunken);
    count(relief_.outlying);
}

CellRange PvsScene::cells_of(Cell district) const {
    return {district * district_side, glm::min((district + 1) * district_side, grid_.size) - 1};
}

std::span<const PvsTile> PvsScene::tiles_of(Cell district) const {
    return districts_[district_grid_.index_of(district)].get([&] {
        const CellRange cells = cells_of(district);
        const Cell size = cells.last - cells.first + 1;
        std::vector<PvsTile> tiles(static_cast<std::size_t>(size.x) * size.y);
        auto tile = tiles.begin();
        cells.for_each([&](Cell cell) {
            tile->cell = cell;
            tile->top = tile->traffic_top = traffic_top(cell);
            tile->targets.reserve(targets_in(cell).size());
            for (const std::uint32_t index : targets_in(cell)) {
                tile->targets.push_back(shape_of(targets_[index]));
                tile->top = std::max(tile->top, targets_[index].top);
            }
            std::ranges::stable_sort(tile->targets, std::greater(), &PvsTile::Target::top);
            ++tile;
        });
        return tiles;
    });
}

const PvsTile& PvsScene::tile(Cell cell) const {
    const auto [first, last] = cells_of(cell / district_side);
    return tiles_of(cell /
                    district_side)[(cell.y - first.y) * (last.x - first.x + 1) + cell.x - first.x];
}

const PvsTile::Cover& PvsScene::cover_of(const PvsTile& tile) const {
    return tile.cover.get([&] {
        const Rect square = grid_.rect_of(tile.cell);
        PvsTile::Cover cover{blocks_.walls_in(tile.cell)};
        blocks_.for_each_occluder_in(square, [&](const Prism& prism) {
            if (prism.height > tile.traffic_top)
                cover.solid |= patches_within(prism.footprint, square);
        });
        return cover;
    });
}

const TileRelief& PvsScene::relief_of(const PvsTile& tile) const {
    return *tile.relief.get(
        [&] { return std::make_unique<TileRelief>(measure_relief(tile.cell)); });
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

TileRelief PvsScene::measure_relief(Cell cell) const {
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

}  // namespace malecon
