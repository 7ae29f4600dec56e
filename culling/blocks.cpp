#include <malecon/culling/blocks.hpp>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace malecon {
namespace {

constexpr float touching_gap = 0.01f;  // metres; whether there is a gap is for the fusing to say
/// Metres. A wall hides only what lies beyond its far end, so long ones are cut up.
constexpr float longest_wall = 10;

bool has_corner_on(const Polygon& a, const Polygon& b, const Rect& around_b) {
    return std::ranges::any_of(a.rings.front(), [&](glm::vec2 corner) {
        if (!around_b.grown(touching_gap).contains(corner)) return false;
        bool on_edge = false;
        for_each_edge(b, [&](glm::vec2 from, glm::vec2 to) {
            on_edge = on_edge ||
                      glm::distance(nearest_on_segment(from, to, corner), corner) < touching_gap;
        });
        return on_edge || contains(b, corner);
    });
}

std::vector<OccluderWall> sides_of(std::span<const Prism> occluders) {
    std::vector<OccluderWall> walls;
    for (const Prism& prism : occluders)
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
    // Where a tall prism stands flush on a low one, only the tall wall matters.
    const auto place = [](const OccluderWall& wall) {
        return std::tuple(wall.from.x, wall.from.y, wall.to.x, wall.to.y);
    };
    std::ranges::sort(walls, {},
                      [&](const auto& wall) { return std::tuple(place(wall), -wall.height); });
    walls.erase(std::unique(walls.begin(), walls.end(),
                            [&](const auto& a, const auto& b) { return place(a) == place(b); }),
                walls.end());
    return walls;
}

}  // namespace

Blocks::Blocks(const Grid& grid, std::vector<Prism> prisms, Fuse fuse)
    : grid_(grid),
      prisms_(std::move(prisms)),
      prism_index_(RectIndex::of(grid, prisms_,
                                 [](const Prism& prism) { return bounds_of(prism.footprint); })),
      fuse_(std::move(fuse)) {
    find_blocks();
}

void Blocks::find_blocks() {
    std::vector<Rect> bounds;
    std::vector<bool> taken(prisms_.size());
    const auto take = [&](std::uint32_t prism) {
        taken[prism] = true;
        members_.push_back(prism);
        bounds.back().add(prism_index_.rect(prism));
    };
    const auto leans_on = [&](std::uint32_t a, std::uint32_t b) {
        return has_corner_on(prisms_[a].footprint, prisms_[b].footprint, prism_index_.rect(b));
    };
    for (std::uint32_t first = 0; first < prisms_.size(); ++first) {
        if (taken[first]) continue;
        starts_.push_back(static_cast<std::uint32_t>(members_.size()));
        bounds.emplace_back();
        take(first);
        for (std::size_t i = starts_.back(); i < members_.size(); ++i) {
            const std::uint32_t own = members_[i];
            prism_index_.for_each_in(
                prism_index_.rect(own).grown(touching_gap), [&](std::uint32_t other) {
                    if (!taken[other] && (leans_on(own, other) || leans_on(other, own)))
                        take(other);
                });
        }
    }
    starts_.push_back(static_cast<std::uint32_t>(members_.size()));
    fused_ = std::vector<Lazy<Fused>>(bounds.size());
    block_index_ = {grid_, std::move(bounds)};
}

const Blocks::Fused& Blocks::fused(std::uint32_t block) const {
    return fused_[block].get([&] {
        std::vector<const Prism*> members;
        for (std::uint32_t i = starts_[block]; i < starts_[block + 1]; ++i)
            members.push_back(&prisms_[members_[i]]);
        Fused result{fuse_(std::move(members)), {}};
        result.walls = sides_of(result.occluders);
        return result;
    });
}

std::vector<Prism> Blocks::occluders() const {
    tbb::parallel_for(std::uint32_t{0}, static_cast<std::uint32_t>(fused_.size()),
                      [&](std::uint32_t block) { fused(block); });
    std::vector<Prism> all;
    for (std::uint32_t block = 0; block < fused_.size(); ++block)
        std::ranges::copy(fused(block).occluders, std::back_inserter(all));
    return all;
}

float Blocks::height_at(glm::vec2 point) const {
    float height = std::numeric_limits<float>::lowest();
    bool is_indoors = false;
    for_each_prism_in(Rect::around(point, 0), [&](const Prism& prism) {
        is_indoors = is_indoors || contains(prism.footprint, point);
    });
    if (!is_indoors) return height;
    block_index_.for_each_in(Rect::around(point, 0), [&](std::uint32_t block) {
        for (const Prism& prism : fused(block).occluders)
            if (prism.height > height && contains(prism.footprint, point)) height = prism.height;
    });
    return height;
}

std::vector<WallBatch> Blocks::walls_in(Cell cell) const {
    std::vector<OccluderWall> walls;
    for (const std::uint32_t block : block_index_.in_cell(cell))
        for (const OccluderWall& wall : fused(block).walls)
            if (grid_.cell_at((wall.from + wall.to) / 2.0f) == cell) walls.push_back(wall);
    std::ranges::stable_sort(walls, std::greater(), &OccluderWall::height);
    std::vector<WallBatch> batches((walls.size() + WallBatch::size - 1) / WallBatch::size);
    for (std::size_t i = 0; i < walls.size(); ++i) {
        WallBatch& batch = batches[i / WallBatch::size];
        const std::size_t place = i % WallBatch::size;
        batch.from_x[place] = walls[i].from.x;
        batch.from_y[place] = walls[i].from.y;
        batch.to_x[place] = walls[i].to.x;
        batch.to_y[place] = walls[i].to.y;
        batch.height[place] = walls[i].height;
    }
    return batches;
}

}  // namespace malecon
