// Volumes in the regular grid (RG, §2.2). Each is filed once, under its first cell at the level
// that suits its size. None is ever searched for in order to remove it: an entry is dropped when it
// is met after its time.
#include <glm/ext/vector_int2_sized.hpp>

#include <algorithm>

#include "pooled_lists.hpp"
#include "sim/watch.hpp"
#include "volume_home.hpp"

namespace malecon {
namespace {

/// Cells far apart share a bucket, so that memory does not grow with the city.
constexpr int buckets_per_side = 64;
constexpr std::size_t bucket_of(Cell cell, int level) {
    constexpr int last = buckets_per_side - 1;
    return (level * buckets_per_side + (cell.y & last)) * buckets_per_side + (cell.x & last);
}

/// The top level has few cells and most of the volumes, so its buckets go by expiry instead.
constexpr int top_level = patch_levels - 1;
constexpr std::size_t first_epoch_bucket = bucket_of({0, 0}, top_level);

class GridHome final : public VolumeHome {
public:
    void make_room(std::size_t id_limit) override {
        constexpr std::size_t entries_per_car = 8;  // with the stale ones
        buckets_.reserve(entries_per_car * id_limit);
    }

    void file(CarId car, const Volume& volume, Tick now) override {
        const std::size_t bucket = volume.patches.level == top_level
                                       ? bucket_by_time(volume)
                                       : bucket_by_place(volume.patches, now);
        buckets_.push(bucket, {volume.patches.first, volume.patches.last, car, volume.expiry});
        now_ = now;
    }

    void find_revealed(const PatchSet& visible, const PatchSet& before,
                       std::vector<CarId>& cars) override {
        for (int level = 0; level < patch_levels; ++level)
            for (const Cell cell : visible.cells(level)) {
                const PatchMask fresh = visible.at(cell, level) & ~before.at(cell, level);
                if (fresh == 0) continue;
                const PatchRect area = bounds_of(cell, fresh, level);
                for_each_bucket_near(area, [&](std::size_t bucket) {
                    buckets_.erase_if(bucket, [&](const Entry& entry) {
                        if (entry.expiry < now_) return true;
                        if (!entry.overlaps(area) ||
                            !visible.touches({entry.first, entry.last, level}))
                            return false;
                        cars.push_back(entry.car);
                        return true;
                    });
                });
            }
    }

    void find_in(PatchRect area, std::vector<CarId>& cars) const override {
        for (; area.level < patch_levels; area = area.coarser())
            for_each_bucket_near(area, [&](std::size_t bucket) {
                buckets_.for_each(bucket, [&](const Entry& entry) {
                    if (entry.expiry >= now_ && entry.overlaps(area)) cars.push_back(entry.car);
                });
            });
    }

private:
    struct Entry {
        glm::i16vec2 first;  // of its patches
        glm::i16vec2 last;
        CarId car;
        Tick expiry;

        bool overlaps(const PatchRect& area) const {
            return first.x <= area.last.x && last.x >= area.first.x && first.y <= area.last.y &&
                   last.y >= area.first.y;
        }
    };
    struct Epoch {
        Tick number = 0;
        std::array<PatchMask, 16> touched{};  // by its volumes; cells 65 km apart share a mask

        static std::size_t index_of(Cell cell) { return (cell.y & 3) * 4 + (cell.x & 3); }
    };

    std::size_t bucket_by_place(const PatchRect& patches, Tick now) {
        const auto [first, last] = patches.cells();
        widest_[patches.level] =
            std::max({widest_[patches.level], last.x - first.x, last.y - first.y});
        const std::size_t bucket = bucket_of(first, patches.level);
        if (buckets_.size(bucket) >= crowded_at_[bucket]) {
            buckets_.erase_if(bucket, [&](const Entry& entry) { return entry.expiry < now; });
            crowded_at_[bucket] = static_cast<std::uint32_t>(2 * buckets_.size(bucket) + 8);
        }
        return bucket;
    }

    std::size_t bucket_by_time(const Volume& volume) {
        const Tick number = volume.expiry / epoch_length;
        const std::size_t bucket = first_epoch_bucket + number % epoch_count;
        Epoch& epoch = epochs_[number % epoch_count];
        if (epoch.number != number) {
            epoch = {number};
            buckets_.erase_if(bucket, [](const Entry&) { return true; });
        }
        volume.patches.cells().for_each([&](Cell cell) {
            epoch.touched[Epoch::index_of(cell)] |= volume.patches.mask_in(cell);
        });
        return bucket;
    }

    /// Calls `visit(bucket)` for each that may hold a volume that touches `area`.
    template <class Visit>
    void for_each_bucket_near(const PatchRect& area, Visit visit) const {
        const CellRange cells = area.cells();
        if (area.level < top_level)
            return CellRange{glm::max(cells.first - widest_[area.level], 0), cells.last}.for_each(
                [&](Cell home) { visit(bucket_of(home, area.level)); });
        for (std::size_t i = 0; i < epoch_count; ++i) {
            PatchMask shared = 0;
            cells.for_each([&](Cell cell) {
                shared |= epochs_[i].touched[Epoch::index_of(cell)] & area.mask_in(cell);
            });
            if (shared != 0 && epochs_[i].number >= now_ / epoch_length)
                visit(first_epoch_bucket + i);
        }
    }

    Tick now_ = 0;
    PooledLists<Entry> buckets_{first_epoch_bucket + epoch_count};
    std::array<std::uint32_t, first_epoch_bucket> crowded_at_{};  // when each is next cleared out
    std::array<int, top_level> widest_{};  // the most cells by which any has reached past its first
    std::array<Epoch, epoch_count> epochs_{};
};

}  // namespace

std::unique_ptr<VolumeHome> grid_home() { return std::make_unique<GridHome>(); }

}  // namespace malecon
