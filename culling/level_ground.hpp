// Which patches of level ground show from a point, given how near each ray is walled off.
//
// No order of near and far is needed for this, so all 64 patches of a tile are placed at once, and
// the farthest-reaching ray of each is looked up in a sparse table (Bender and Farach-Colton, "The
// LCA Problem Revisited").
#pragma once

#include <malecon/culling/horizon.hpp>
#include <malecon/culling/patches.hpp>

namespace malecon {

class LevelGround {
public:
    /// The first patch's middle in the fan's frame, and the steps to the next column and row.
    struct Layout {
        glm::vec2 first;
        glm::vec2 column;
        glm::vec2 row;
        float half;  // of a patch, grown by as much as a sight line can stray
    };

    /// Takes the nearness of the first wall along each ray.
    void look_along(const Horizon& walls) {
        std::ranges::copy(walls.levels(), lowest_.begin());
        for (int power = 1; power < powers; ++power) {
            const int half = 1 << (power - 1);
            const Horizon::Level* finer = &lowest_[(power - 1) * ray_count];
            std::transform(finer, finer + ray_count - 2 * half + 1, finer + half,
                           &lowest_[power * ray_count],
                           [](Horizon::Level a, Horizon::Level b) { return std::min(a, b); });
        }
    }

    /// Those of `wanted` that show within `range`.
    PatchMask showing(const Layout& tile, PatchMask wanted, float range) const {
        Patches starts, ends, nearness;  // NOLINT
        const int first = std::countr_zero(wanted) / patches_per_side * patches_per_side;
        const int count = (patch_count - first - std::countl_zero(wanted) + 7) & -patches_per_side;
        for (int i = first; i < first + count; ++i) {
            const auto column = static_cast<float>(i & 7);
            const auto row = static_cast<float>(i >> 3);
            const Bearing bearing =
                bearing_of({tile.first.x + tile.column.x * column + tile.row.x * row,
                            tile.first.y + tile.column.y * column + tile.row.y * row},
                           tile.half);
            const int spanned = bearing.rays.last - bearing.rays.first + 1;
            const int power = floor_of_log2(std::max(spanned, 1));
            const int own = nearness_of(bearing.distance, false);
            const int start = power * ray_count + bearing.rays.first;
            starts[i] = start;
            ends[i] = start + std::max(spanned - (1 << power), 0);
            nearness[i] = spanned < 1 || bearing.distance > range ? Horizon::lowest_level : own;
        }
        PatchMask shown = 0;
        for (; wanted != 0; wanted &= wanted - 1) {
            const int i = std::countr_zero(wanted);
            shown |= PatchMask{std::min(lowest_[starts[i]], lowest_[ends[i]]) < nearness[i]} << i;
        }
        return shown;
    }

private:
    static constexpr int patch_count = patches_per_side * patches_per_side;
    static constexpr int powers = std::bit_width(unsigned{ray_count});
    using Patches = std::array<int, patch_count>;

    /// From a float's exponent, which vector registers can find.
    static int floor_of_log2(int number) {
        return (std::bit_cast<int>(static_cast<float>(number)) >> 23) - 127;
    }

    /// For each power of 2 and each ray, of the run of that many rays which begins there.
    std::array<Horizon::Level, std::size_t{powers} * ray_count> lowest_{};
};

}  // namespace malecon
