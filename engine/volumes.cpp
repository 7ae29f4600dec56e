#include "volumes.hpp"

#include <algorithm>
#include <cassert>

namespace malecon {

Volumes::Volumes() : buckets_(bucket_of({0, 0}, patch_levels)), wheel_(longest_period + 1) {}

void Volumes::file(CarId car, const Volume& volume, Tick now) {
    assert(volume.expiry > now && volume.expiry - now <= longest_period);
    if (index_of(car) >= volumes_.size()) volumes_.resize(index_of(car) + 1);
    volumes_[index_of(car)] = volume;
    wheel_[volume.expiry % wheel_.size()].push_back(car);
    volume.patches.cells().for_each([&](Cell cell) {
        std::vector<Entry>& bucket = buckets_[bucket_of(cell, volume.patches.level)];
        if (bucket.size() == bucket.capacity()) {
            std::erase_if(bucket, [&](const Entry& entry) { return entry.expiry < now; });
            bucket.reserve(2 * bucket.size());  // so that clearing out stays rare
        }
        bucket.push_back({volume.patches.mask_in(cell), car, volume.expiry});
    });
}

void Volumes::discard(CarId car) {
    if (index_of(car) < volumes_.size()) volumes_[index_of(car)].expiry = 0;
}

void Volumes::take_revealed(const PatchSet& visible, const PatchSet& before,
                            std::vector<CarId>& cars) {
    for (int level = 0; level < patch_levels; ++level)
        for (const Cell cell : visible.cells(level)) {
            const PatchMask fresh = visible.at(cell, level) & ~before.at(cell, level);
            if (fresh == 0) continue;
            std::erase_if(buckets_[bucket_of(cell, level)], [&](const Entry& entry) {
                if ((entry.patches & fresh) == 0) return false;
                if (of(entry.car).expiry != entry.expiry) return true;
                if (!visible.touches(of(entry.car).patches)) return false;  // another cell's
                discard(entry.car);
                cars.push_back(entry.car);
                return true;
            });
        }
}

void Volumes::take_expired(Tick now, std::vector<CarId>& cars) {
    std::vector<CarId>& due = wheel_[now % wheel_.size()];
    for (const CarId car : due) {
        if (of(car).expiry != now) continue;
        discard(car);
        cars.push_back(car);
    }
    due.clear();
}

std::vector<CarId> Volumes::cars_in(PatchRect area) const {
    std::vector<CarId> cars;
    for (; area.level < patch_levels; area = area.coarser())
        area.cells().for_each([&](Cell cell) {
            const PatchMask wanted = area.mask_in(cell);
            for (const Entry& entry : buckets_[bucket_of(cell, area.level)])
                if ((entry.patches & wanted) != 0 && of(entry.car).expiry == entry.expiry)
                    cars.push_back(entry.car);
        });
    std::ranges::sort(cars);
    cars.erase(std::unique(cars.begin(), cars.end()), cars.end());
    return cars;
}

}  // namespace malecon
