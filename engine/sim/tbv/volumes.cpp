#include "volumes.hpp"

#include <malecon/traffic/memory.hpp>

#include <algorithm>
#include <cassert>

namespace malecon {

void Volumes::move_to(std::unique_ptr<VolumeHome> home, Tick now) {
    home_ = std::move(home);
    home_->make_room(volumes_.capacity());
    for (std::uint32_t i = 0; i < volumes_.size(); ++i)
        if (volumes_[i].expiry != 0) home_->file(CarId{i}, volumes_[i], now);
}

void Volumes::make_room(std::size_t id_limit) {
    constexpr std::size_t expiries_per_car = 4;  // with the stale ones
    if (id_limit <= volumes_.size()) return;
    reserve_large(volumes_, id_limit);
    volumes_.resize(id_limit);
    home_->make_room(volumes_.capacity());
    queue_.reserve(expiries_per_car * volumes_.capacity());
}

void Volumes::file(CarId car, const Volume& volume, Tick now) {
    assert(volume.expiry > now && volume.expiry - now <= longest_period);
    volumes_[index_of(car)] = volume;
    queue_.push(car, volume.expiry, now);
    home_->file(car, volume, now);
}

void Volumes::take_revealed(const PatchSet& visible, const PatchSet& before,
                            std::vector<CarId>& cars) {
    cars.clear();
    home_->find_revealed(visible, before, cars);
    std::erase_if(cars, [&](CarId car) {
        if (of(car).expiry == 0 || !visible.touches(of(car).patches)) return true;
        discard(car);
        return false;
    });
    std::ranges::sort(cars);  // so that all homes give the same traffic
}

void Volumes::take_expired(Tick now, std::vector<CarId>& cars) {
    cars.clear();
    queue_.take(now, cars);
    for (const CarId car : cars) __builtin_prefetch(&of(car));
    std::erase_if(cars, [&](CarId car) {
        if (of(car).expiry != now) return true;
        discard(car);
        return false;
    });
}

std::vector<CarId> Volumes::cars_in(PatchRect area) const {
    std::vector<CarId> cars;
    home_->find_in(area, cars);
    std::ranges::sort(cars);
    cars.erase(std::unique(cars.begin(), cars.end()), cars.end());
    std::erase_if(cars, [&](CarId car) { return of(car).expiry == 0; });
    return cars;
}

}  // namespace malecon
