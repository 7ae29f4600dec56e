#pragma once

#include <malecon/traffic/fleet.hpp>

namespace malecon {

/// When each car last had, or was sent to have, the viewer's attention.
class Sightings {
public:
    void make_room(std::size_t id_limit) { last_.resize(id_limit, never); }
    void note(CarId car, Tick now) { last_[index_of(car)] = now; }
    void forget(CarId car) { last_[index_of(car)] = never; }
    Tick last(CarId car) const { return last_[index_of(car)]; }
    bool within(CarId car, Tick ticks, Tick now) const {
        return last_[index_of(car)] != never && now - last_[index_of(car)] <= ticks;
    }

private:
    static constexpr Tick never = 0;  // the first tick is 1
    std::vector<Tick> last_;
};

}  // namespace malecon
