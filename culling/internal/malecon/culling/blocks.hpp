// The occluders of the fused PVS. Merging and shrinking a whole city's buildings takes seconds, so
// each block of them waits until something looks its way.
#pragma once

#include <malecon/culling/grid.hpp>
#include <malecon/culling/lazy.hpp>

#include <functional>

namespace malecon {

/// A short stretch of an occluder's side. The solid lies to its left.
struct OccluderWall {
    glm::vec2 from;
    glm::vec2 to;
    float height;
};

/// Walls laid out for vector registers. Any places to spare hold walls of no length.
struct WallBatch {
    static constexpr int size = 8;
    using Values = std::array<float, size>;

    Values from_x, from_y, to_x, to_y, height;
};

/// Any thread may ask it anything.
class Blocks {
public:
    /// Makes the occluders of prisms that touch. It must be a pure function.
    using Fuse = std::function<std::vector<Prism>(std::vector<const Prism*>)>;

    Blocks() = default;
    Blocks(const Grid& grid, std::vector<Prism> prisms, Fuse fuse);

    /// The buildings one by one.
    std::span<const Prism> prisms() const { return prisms_; }
    template <class Visit>
    void for_each_prism_in(const Rect& area, Visit visit) const {
        prism_index_.for_each_in(area, [&](std::uint32_t index) { visit(prisms_[index]); });
    }

    /// Fuses every block.
    std::vector<Prism> occluders() const;
    template <class Visit>
    void for_each_occluder_in(const Rect& area, Visit visit) const {
        block_index_.for_each_in(area, [&](std::uint32_t block) {
            for (const Prism& prism : fused(block).occluders)
                if (bounds_of(prism.footprint).overlaps(area)) visit(prism);
        });
    }
    /// The height of the tallest occluder that stands on `point`, or else the lowest number.
    float height_at(glm::vec2 point) const;
    /// Those whose middles are in a cell of the grid, tallest first.
    std::vector<WallBatch> walls_in(Cell cell) const;

private:
    struct Fused {
        std::vector<Prism> occluders;
        std::vector<OccluderWall> walls;
    };

    void find_blocks();
    const Fused& fused(std::uint32_t block) const;

    Grid grid_;
    std::vector<Prism> prisms_;
    RectIndex prism_index_;
    Fuse fuse_;
    std::vector<std::uint32_t> members_;  // the prisms, block by block
    std::vector<std::uint32_t> starts_;   // of each block among those, and then their number
    RectIndex block_index_;
    std::vector<Lazy<Fused>> fused_;
};

}  // namespace malecon
