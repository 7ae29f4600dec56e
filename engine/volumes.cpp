#include "volumes.hpp"

#include "watch.hpp"

#include <algorithm>
#include <cassert>

namespace malecon {

Volumes::Volumes()
    : spreads_(epoch_count),
      buckets_(bucket_of(epoch_count)),
      crowded_at_(bucket_of({0, 0}, top_level)),
      wheel_(longest_period + 1) {}

template <class Visit>
void Volumes::for_each_bucket_near(const PatchRect& area, Visit visit) const {
    const CellRange cells = area.cells();
    if (area.level < top_level)
        return CellRange{glm::max(cells.first - widest_[area.level], 0), cells.last}.for_each(
            [&](Cell home) { visit(bucket_of(home, area.level)); });
    for (std::size_t epoch = 0; epoch < epoch_count; ++epoch) {
        PatchMask shared = 0;
        cells.for_each([&](Cell cell) {
            shared |= spreads_[epoch].masks[Spread::index_of(cell)] & area.mask_in(cell);
        });
        if (shared != 0) visit(bucket_of(epoch));
    }
}

void Volumes::make_room(std::size_t id_limit) {
    if (id_limit <= volumes_.size()) return;
    // With the stale ones. Room that is never used costs only addresses.
    constexpr std::size_t entries_per_car = 8;
    constexpr std::size_t expiries_per_car = 4;
    volumes_.resize(id_limit);
    buckets_.reserve(entries_per_car * volumes_.capacity());
    wheel_.reserve(expiries_per_car * volumes_.capacity());
}

void Volumes::file(CarId car, const Volume& volume, Tick now) {
    assert(volume.expiry > now && volume.expiry - now <= longest_period);
    volumes_[index_of(car)] = volume;
    wheel_.push(volume.expiry & longest_period, car);

    const auto& [first, last, level] = volume.patches;
    const CellRange cells = volume.patches.cells();
    if (level == top_level) {
        Spread& spread = spreads_[epoch_of(volume.expiry)];
        cells.for_each([&](Cell cell) {
            spread.masks[Spread::index_of(cell)] |= volume.patches.mask_in(cell);
        });
        return buckets_.push(bucket_of(epoch_of(volume.expiry)), {first, last, car, volume.expiry});
    }
    widest_[level] =
        std::max({widest_[level], cells.last.x - cells.first.x, cells.last.y - cells.first.y});
    const std::size_t bucket = bucket_of(cells.first, level);
    if (buckets_.size(bucket) >= crowded_at_[bucket]) {
        buckets_.erase_if(bucket, [&](const Entry& entry) { return entry.expiry < now; });
        crowded_at_[bucket] = static_cast<std::uint32_t>(2 * buckets_.size(bucket) + 8);
    }
    buckets_.push(bucket, {first, last, car, volume.expiry});
}

void Volumes::take_revealed(const PatchSet& visible, const PatchSet& before,
                            std::vector<CarId>& cars) {
    for (int level = 0; level < patch_levels; ++level)
        for (const Cell cell : visible.cells(level)) {
            const PatchMask fresh = visible.at(cell, level) & ~before.at(cell, level);
            if (fresh == 0) continue;
            const PatchRect area = bounds_of(cell, fresh, level);
            for_each_bucket_near(area, [&](std::size_t bucket) {
                buckets_.erase_if(bucket, [&](const Entry& entry) {
                    if (!entry.overlaps(area) || !visible.touches({entry.first, entry.last, level}))
                        return false;
                    const Volume& volume = of(entry.car);
                    if (volume.expiry != entry.expiry || !visible.touches(volume.patches))
                        return true;
                    discard(entry.car);
                    cars.push_back(entry.car);
                    return true;
                });
            });
        }
}

void Volumes::take_expired(Tick now, std::vector<CarId>& cars) {
    if (now % epoch_length == epoch_length - 1) {
        spreads_[epoch_of(now)] = {};
        buckets_.erase_if(bucket_of(epoch_of(now)), [](const Entry&) { return true; });
    }
    const std::size_t slot = now & longest_period;
    wheel_.for_each(slot, [&](CarId car) { __builtin_prefetch(&of(car)); });
    wheel_.erase_if(slot, [&](CarId car) {
        if (of(car).expiry != now) return true;
        discard(car);
        cars.push_back(car);
        return true;
    });
}

std::vector<CarId> Volumes::cars_in(PatchRect area) const {
    std::vector<CarId> cars;
    for (; area.level < patch_levels; area = area.coarser())
        for_each_bucket_near(area, [&](std::size_t bucket) {
            buckets_.for_each(bucket, [&](const Entry& entry) {
                if (entry.overlaps(area) && of(entry.car).expiry == entry.expiry)
                    cars.push_back(entry.car);
            });
        });
    std::ranges::sort(cars);
    cars.erase(std::unique(cars.begin(), cars.end()), cars.end());
    return cars;
}

}  // namespace malecon
