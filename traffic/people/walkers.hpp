// The fleet of people on foot. Asleep, each walks on at its own speed and waits for nothing.
#pragma once

#include <malecon/traffic/memory.hpp>

#include "crossings.hpp"
#include "steering.hpp"

namespace malecon {

class Walkers final : public Fleet {
public:
    Walkers(Surroundings around, std::uint64_t seed, Tick now);

    std::size_t meet(const Car& player) override;
    std::size_t capacity() const override;
    float top_speed() const override;
    Look look_for(LaneId /*lane*/, Random& random) const override { return random_person(random); }
    CarId first_of_party(CarId id) const override;
    Guests& guests() override { return around_.cars.guests(); }
    const Guests* guests_if_any() const override { return around_.cars.guests_if_any(); }

    void catch_up(std::span<const CarId> ids) override;
    std::size_t groundwork() const override { return 0; }
    Reach reach(CarId id, Tick ticks) const override;
    LanePlace place_of(CarId id) const override { return progress_of(id).place; }
    Car car(CarId id) const override;
    void find_awake(const Reach& area, std::vector<Spot>& spots) const override;
    bool is_down(CarId id) const override {
        return !is_asleep(id) && walkers_[slot_of(id)].fall > 0;
    }
    bool is_queueing(CarId /*id*/) const override { return false; }
    Tick longest_wait() const override { return longest_wait_; }

private:
    struct Sleeper {
        Progress progress;
        Tick time = 0;      // of that
        Distance step = 0;  // in one tick
    };

    void reserve(std::size_t size, std::size_t awake) override {
        reserve_large(sleepers_, size);
        walkers_.reserve(awake);
        laggards_.reserve(awake);
    }
    LaneId last_lane_of(CarId id) const override {
        return sleepers_[index_of(id)].progress.place.lane;
    }
    void start_asleep(CarId id, const Placement& placement) override;
    bool has_room(const Placement& /*placement*/) override { return true; }
    void move_awake() override;
    void leave_slot(CarId id, Slot slot) override;
    bool take_new_slot(CarId id, const MayAppear& may_appear) override;

    Cruise cruise_of(CarId id) const { return {network(), seed(), first_of_party(id)}; }
    Progress progress_of(CarId id) const;
    /// Finds the path after the one that it has just entered.
    void plan(Walker& walker) const;
    /// Finds the piece of path that its progress is on, and puts the anchor there.
    void enter_piece(Walker& walker) const;
    /// Asks for the crossing ahead, or else in the end goes another way.
    void approach_crossing(Walker& walker);
    void turn_round(Walker& walker);
    void move_anchor(Walker& walker);
    void move_body(Walker& walker) const;

    Surroundings around_;
    Crossings crossings_{around_};
    std::vector<Sleeper> sleepers_;  // by id
    std::vector<Walker> walkers_;    // by slot
    std::vector<CarId> laggards_;
    Neighbourhood neighbourhood_;
    Tick longest_wait_ = 0;
};

}  // namespace malecon
