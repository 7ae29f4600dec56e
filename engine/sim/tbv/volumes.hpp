// The temporal bounding volumes: by car, by place in their home, and by time in the expiry queue
// (QP-TBV).
#pragma once

#include "expiry_queue.hpp"
#include "volume_home.hpp"

namespace malecon {

class Volumes {
public:
    /// Takes all the volumes along.
    void move_to(std::unique_ptr<VolumeHome> home, Tick now);
    /// For cars whose ids are below `id_limit`.
    void make_room(std::size_t id_limit);
    /// Replaces any volume that the car has.
    void file(CarId car, const Volume& volume, Tick now);
    void discard(CarId car) { volumes_[index_of(car)].expiry = 0; }
    const Volume& of(CarId car) const { return volumes_[index_of(car)]; }

    /// Both discard some volumes, and replace `cars` by theirs. The first takes those that touch
    /// `visible`, given that none touched it as it was `before`. The second takes those that expire
    /// `now`, and must be called on every tick.
    void take_revealed(const PatchSet& visible, const PatchSet& before, std::vector<CarId>& cars);
    void take_expired(Tick now, std::vector<CarId>& cars);

    /// The cars whose volumes touch `area`, which is of the finest level, and perhaps some others
    /// asleep.
    std::vector<CarId> cars_in(PatchRect area) const;

private:
    std::vector<Volume> volumes_;
    std::unique_ptr<VolumeHome> home_ = grid_home();
    ExpiryQueue queue_;
};

}  // namespace malecon
