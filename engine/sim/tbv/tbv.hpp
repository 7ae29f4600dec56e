// A.TBV (§2.4), after Sudarsky and Gotsman, "Dynamic Scene Occlusion Culling": a hidden car sleeps
// in a box that holds it for a while, and is looked at again only when the box shows or expires.
#pragma once

#include <malecon/engine/settings.hpp>
#include <malecon/traffic/fleet.hpp>

#include "sim/watch.hpp"
#include "volumes.hpp"

namespace malecon {

/// Keeps this true after each step: every sleeping car has a volume that is off the watched ground.
class Tbv {
public:
    /// When TBV is switched on or off, this many cars follow on each tick.
    static constexpr std::size_t switched_per_tick = 500;
    /// Wakes a car, or else takes it off the road.
    using Wake = std::function<void(CarId)>;

    Tbv(const Grid& grid, Fleet& fleet, const Watch& watch, const TbvSettings& settings, Wake wake);

    /// Periods grow with the distance from this view.
    void follow(const View& driver) { driver_ = driver; }

    void move_to(std::unique_ptr<VolumeHome> home) {
        volumes_.move_to(std::move(home), fleet_.now());
    }
    /// To be called when the fleet has grown.
    void make_room();
    /// Gives a volume to each of some cars that were just added or moved, or else wakes it.
    void settle(std::span<const CarId> cars);
    /// For a car that leaves the road, or its place on it.
    void forget(CarId car) { volumes_.discard(car); }
    /// Puts an awake car to sleep if it will stay hidden for long enough.
    bool try_sleep(CarId car);
    /// Wakes more of the sleepers, wherever they are: as many as make a small part of a frame.
    void wake_some();

    void wake_cars_in_visible_cells();
    void renew_expired_volumes();

    /// How often a sleeper has been looked at again.
    std::uint64_t revisits() const { return revisits_; }
    const Volumes& volumes() const { return volumes_; }

private:
    /// Multiplies the periods of the cars that are due by `factor`, and bounds or wakes them.
    void revisit(float factor);
    void bound_or_wake(std::span<const CarId> cars, float jitter);
    /// `jitter` is the share by which the period may be cut short.
    bool try_bound(const Spot& spot, float jitter);
    /// For a car that is well out of range, a square around it will do.
    bool try_bound_afar(const Spot& spot, float stretch);
    bool try_file(CarId car, const PatchRect& patches, Tick ticks);

    Grid grid_;
    Fleet& fleet_;
    const Watch& watch_;
    const TbvSettings& settings_;
    Wake wake_;
    View driver_;
    Volumes volumes_;
    std::vector<float> periods_;  // seconds, of each car's next volume
    std::vector<CarId> due_;
    std::vector<Spot> spots_;
    std::uint64_t revisits_ = 0;
    std::size_t cursor_ = 0;  // of `wake_some`
};

}  // namespace malecon
