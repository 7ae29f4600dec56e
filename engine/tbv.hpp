// A.TBV (§2.4), after Sudarsky and Gotsman, "Dynamic Scene Occlusion Culling": a hidden car sleeps
// in a box that holds it for a while, and is looked at again only when the box shows or expires.
#pragma once

#include <malecon/engine/settings.hpp>

#include "volumes.hpp"
#include "watch.hpp"

namespace malecon {

/// Keeps this true after each step: every sleeping car has a volume that is off the watched ground.
class Tbv {
public:
    /// Wakes a car, or else takes it off the road.
    using Wake = std::function<void(CarId)>;

    Tbv(const Grid& grid, Fleet& fleet, const Watch& watch, const TbvSettings& settings, Wake wake);

    /// Periods grow with the distance from this view.
    void follow(const View& driver) { driver_ = driver; }

    /// Gives a volume to a car that was put to sleep, added or moved, or else wakes it.
    void settle(CarId car);
    /// For a car that leaves the road, or its place on it.
    void forget(CarId car) { volumes_.discard(car); }
    /// Puts an awake car to sleep if it will stay hidden for long enough.
    bool try_sleep(CarId car);
    /// Wakes up to `count` more of the sleepers, wherever they are.
    void wake_some(std::size_t count);

    void wake_cars_in_visible_cells();
    void renew_expired_volumes();

    const Volumes& volumes() const { return volumes_; }

private:
    float& period_of(CarId car);
    bool try_bound(CarId car);
    void bound_or_wake(CarId car, float period);

    Grid grid_;
    Fleet& fleet_;
    const Watch& watch_;
    const TbvSettings& settings_;
    Wake wake_;
    View driver_;
    Volumes volumes_;
    std::vector<float> periods_;  // seconds, of each car's next volume
    std::vector<CarId> due_;
    std::size_t cursor_ = 0;  // of `wake_some`
};

}  // namespace malecon
