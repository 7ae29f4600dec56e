// Cars by the tick on which their volumes expire: two timing wheels, one of ticks and one of epochs
// (Varghese and Lauck, "Hashed and Hierarchical Timing Wheels"). The ends of all their lists stay
// in the cache.
#pragma once

#include "pooled_lists.hpp"
#include "volume_home.hpp"

namespace malecon {

/// Nobody tells it that a volume is gone, so what it gives may be out of date.
class ExpiryQueue {
public:
    void reserve(std::size_t count) {
        ticks_.reserve(count);
        epochs_.reserve(count);
    }

    void push(CarId car, Tick expiry, Tick now) {
        if (expiry / epoch_length <= now / epoch_length + 1)
            ticks_.push(expiry % tick_count, car);
        else
            epochs_.push(expiry / epoch_length % epoch_count, {car, expiry});
    }

    /// Appends those due `now`. It must be called on every tick on which any volume holds a car.
    void take(Tick now, std::vector<CarId>& cars) {
        if (now % epoch_length == 0)
            epochs_.erase_if((now / epoch_length + 1) % epoch_count, [&](const Entry& entry) {
                ticks_.push(entry.expiry % tick_count, entry.car);
                return true;
            });
        ticks_.erase_if(now % tick_count, [&](CarId car) {
            cars.push_back(car);
            return true;
        });
    }

private:
    static constexpr std::size_t tick_count = std::size_t{2} * epoch_length;

    struct Entry {
        CarId car;
        Tick expiry;
    };

    PooledLists<CarId> ticks_{tick_count};  // of this epoch and the next
    PooledLists<Entry> epochs_{epoch_count};
};

}  // namespace malecon
