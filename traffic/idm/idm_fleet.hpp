// Drivers who heed each other while they are awake (street.hpp), and coast while they sleep
// (coast.hpp).
#pragma once

#include "street.hpp"

namespace malecon {

class IdmFleet final : public Fleet {
public:
    IdmFleet(const RoadNetwork& network, std::uint64_t seed);

    std::size_t capacity() const override;
    float top_speed() const override;
    Look look_for(LaneId lane, Random& random) const override {
        return random_look(random, network().lane(lane).admits_large);
    }

    void catch_up(std::span<const CarId> ids) override;
    std::size_t groundwork() const override { return street_.conflicts.tiles_laid_out(); }
    Reach reach(CarId id, Tick ticks) const override;
    LanePlace place_of(CarId id) const override;
    Car car(CarId id) const override;
    void find_awake(const Reach& area, std::vector<Spot>& spots) const override;
    bool is_down(CarId id) const override { return guests_.is_wreck(id); }
    bool is_queueing(CarId id) const override;
    Tick longest_wait() const override {
        return std::max(street_.longest_wait, street_.longest_wait_before);
    }
    Guests& guests() override { return guests_; }
    const Guests* guests_if_any() const override { return &guests_; }

private:
    void reserve(std::size_t size) override;
    void start_asleep(CarId id, const Placement& placement) override;
    bool has_room(const Placement& placement) override { return is_quiet(street_, placement); }
    void move_awake() override { advance_street(street_, now()); }
    void leave_slot(CarId id, Slot slot) override;
    bool take_new_slot(CarId id, const MayAppear& may_appear) override;

    float crowding() const;
    Leg::Traveller traveller(CarId id) const;
    /// Of the leg that a sleeper is on; an awake car's would start now.
    Coast leg_start_of(CarId id, const Leg::Traveller& traveller) const;
    Coast coast_now(CarId id) const;

    Street street_;
    Guests guests_{street_};
    float top_speed_ = 0;
    std::vector<Coast> coasts_;
    std::vector<Leg::Traveller> laggards_;
};

}  // namespace malecon
