// Where the temporal bounding volumes are kept: by place in the grid (RG), and by time in the
// expiry queue (QP-TBV).
//
// A volume is filed at the level of the grid that suits its size, in nine cells at most. Nothing is
// ever searched for in order to remove it: an entry whose car has another volume by now is stale,
// and is dropped when next met.
#pragma once

#include <malecon/culling/patches.hpp>
#include <malecon/traffic/fleet.hpp>

namespace malecon {

struct Volume {
    PatchRect patches;
    Tick expiry = 0;  // the last tick on which it holds the car; 0 if the car has no volume
};

class Volumes {
public:
    static constexpr Tick longest_period = (1 << 14) - 1;

    Volumes();

    /// Replaces any volume that the car has.
    void file(CarId car, const Volume& volume, Tick now);
    void discard(CarId car);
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
        PatchMask patches;
        CarId car;
        Tick expiry;
    };

    /// Cells far apart share a bucket, so that memory does not grow with the city.
    static constexpr int buckets_per_side = 64;
    static std::size_t bucket_of(Cell cell, int level) {
        const Cell wrapped = cell & (buckets_per_side - 1);
        return (level * buckets_per_side + wrapped.y) * buckets_per_side + wrapped.x;
    }

    std::vector<Volume> volumes_;
    std::vector<std::vector<Entry>> buckets_;
    std::vector<std::vector<CarId>> wheel_;  // by expiry, which comes round after `longest_period`
};

}  // namespace malecon
