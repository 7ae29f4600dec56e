// Drivers who heed each other while they are awake (street.hpp), and coast while they sleep
// (coast.hpp).
#pragma once

#include "street.hpp"

namespace malecon {

class IdmFleet : public Fleet {
public:
    IdmFleet(const RoadNetwork& network, std::uint64_t seed, float pace);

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
    bool is_down(CarId id) const override { return guests_.is_wreck(in_street(id)); }
    bool is_queueing(CarId id) const override;
    Tick longest_wait() const override {
        return std::max(street_.longest_wait, street_.longest_wait_before);
    }
    Guests& guests() override { return guests_; }
    const Guests* guests_if_any() const override { return &guests_; }

protected:
    /// On another fleet's street, in which its ids begin at `first_id` and are found in `slots`.
    /// Its members go no faster than `top_speed`.
    IdmFleet(Street& street, std::uint64_t seed, std::uint32_t first_id, std::vector<Slot>& slots,
             float top_speed);

    const Street& street() const { return street_; }
    CarId in_street(CarId id) const { return static_cast<CarId>(first_id_ + index_of(id)); }

private:
    CarId in_fleet(CarId id) const { return CarId{static_cast<std::uint32_t>(id) - first_id_}; }

    void reserve(std::size_t size, std::size_t awake) override;
    LaneId last_lane_of(CarId id) const override { return coasts_[index_of(id)].lane; }
    void start_asleep(CarId id, const Placement& placement) override;
    bool has_room(const Placement& placement) override { return is_quiet(street_, placement); }
    void move_awake() override {
        if (own_street_) advance_street(street_, now());
    }
    void leave_slot(CarId id, Slot slot) override;
    bool take_new_slot(CarId id, const MayAppear& may_appear) override;

    void take_legs(std::span<Leg::Traveller> sleepers);
    float crowding() const;
    Leg::Traveller traveller(CarId id) const;
    /// Of the leg that a sleeper is on; an awake car's would start now.
    Coast leg_start_of(CarId id, const Leg::Traveller& traveller) const;
    Coast coast_now(CarId id) const;

    std::unique_ptr<Street> own_street_;
    Street& street_;
    std::uint32_t first_id_ = 0;
    std::vector<Slot>& slots_;
    std::size_t reserved_ = 0;  // of the street's room
    Guests guests_{street_};
    float top_speed_ = 0;
    std::vector<Coast> coasts_;
    std::vector<Leg::Traveller> laggards_;
};

}  // namespace malecon
