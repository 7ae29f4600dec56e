// Where the temporal bounding volumes are kept: by place in the grid (RG), and by time in the
// expiry queue (QP-TBV).
//
// A volume is filed once, under its first cell at the level of the grid that suits its size.
// Nothing is ever searched for in order to remove it: an entry whose car has another volume by now
// is stale, and is dropped when next met.
#pragma once

#include <glm/ext/vector_int2_sized.hpp>
#include <malecon/culling/patches.hpp>
#include <malecon/traffic/fleet.hpp>

#include "pooled_lists.hpp"

namespace malecon {

struct Volume {
    PatchRect patches;
    Tick expiry = 0;  // the last tick on which it holds the car; 0 if the car has no volume
};

class Volumes {
public:
    static constexpr Tick longest_period = (1 << 14) - 1;

    Volumes();

    /// For cars whose ids are below `id_limit`.
    void make_room(std::size_t id_limit);
    /// Replaces any volume that the car has.
    void file(CarId car, const Volume& volume, Tick now);
    void discard(CarId car) { volumes_[index_of(car)].expiry = 0; }
    const Volume& of(CarId car) const { return volumes_[index_of(car)]; }

    /// Discards the volumes that touch `visible`, given that none touched it as it was `before`,
    /// and appends their cars.
    void take_revealed(const PatchSet& visible, const PatchSet& before, std::vector<CarId>& cars);
    /// Discards the volumes that expire `now`, and appends their cars. Must be called on every
    /// tick.
    void take_expired(Tick now, std::vector<CarId>& cars);

    /// The cars whose volumes touch `area`, which is of the finest level.
    std::vector<CarId> cars_in(PatchRect area) const;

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

    /// Cells far apart share a bucket, so that memory does not grow with the city.
    static constexpr int buckets_per_side = 64;
    static std::size_t bucket_of(Cell cell, int level) {
        const Cell wrapped = cell & (buckets_per_side - 1);
        return (level * buckets_per_side + wrapped.y) * buckets_per_side + wrapped.x;
    }

    /// The top level has few cells and most of the volumes, so its buckets go by expiry instead.
    static constexpr int top_level = patch_levels - 1;
    static constexpr Tick epoch_length = 64;
    static constexpr std::size_t epoch_count = longest_period / epoch_length + 2;
    static std::size_t epoch_of(Tick expiry) { return expiry / epoch_length % epoch_count; }
    static std::size_t bucket_of(std::size_t epoch) { return bucket_of({0, 0}, top_level) + epoch; }

    /// The patches that the volumes of one epoch touch. Cells 65 km apart share a mask.
    struct Spread {
        std::array<PatchMask, 16> masks{};

        static std::size_t index_of(Cell cell) { return (cell.y & 3) * 4 + (cell.x & 3); }
    };

    /// Calls `visit(bucket)` for each that may hold a volume that touches `area`.
    template <class Visit>
    void for_each_bucket_near(const PatchRect& area, Visit visit) const;

    std::vector<Volume> volumes_;
    std::array<int, patch_levels>
        widest_{};                 // the most cells by which any has reached past its first
    std::vector<Spread> spreads_;  // by epoch
    PooledLists<Entry> buckets_;
    std::vector<std::uint32_t> crowded_at_;  // the size at which each bucket is next cleared out
    PooledLists<CarId> wheel_;               // by expiry, which comes round after `longest_period`
};

}  // namespace malecon
