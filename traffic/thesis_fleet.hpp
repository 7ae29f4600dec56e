// The thesis's drivers: each keeps one speed and takes no notice of the others. So a car's place
// is a function of time, whenever it sleeps and wakes.
#pragma once

#include <malecon/traffic/fleet.hpp>

#include "cruise.hpp"
#include "hops.hpp"

namespace malecon {

class ThesisFleet final : public Fleet {
public:
    ThesisFleet(const RoadNetwork& network, std::uint64_t seed, float highest_speed)
        : Fleet(network, seed), highest_speed_(highest_speed), hops_(network) {}

    std::size_t capacity() const override { return ~std::size_t{0}; }
    float top_speed() const override;
    Look look_for(LaneId /*lane*/, Random& random) const override {
        return random_look(random, false);
    }

    void catch_up(std::span<const CarId> ids) override;
    std::size_t groundwork() const override { return 0; }
    Reach reach(CarId id, Tick ticks) const override;
    LanePlace place_of(CarId id) const override { return progress_of(id).place; }
    Car car(CarId id) const override;
    void find_awake(const Reach& area, std::vector<Spot>& spots) const override;
    bool is_down(CarId /*id*/) const override { return false; }
    bool is_queueing(CarId /*id*/) const override { return false; }
    Tick longest_wait() const override { return 0; }
    Guests& guests() override;
    const Guests* guests_if_any() const override {
        return streets_ ? &streets_->guests() : nullptr;
    }

private:
    struct Record {
        Progress progress;  // while it is awake, its offset is in its Mover
        Tick time = 0;      // of `progress`, while it sleeps
        Distance step = 0;  // in one tick
    };
    /// An awake car. It holds the straight piece of lane that the car is on, so that moving the car
    /// and finding it touch no other memory.
    struct Mover {
        glm::vec2 origin;     // where the piece, drawn back, would have the lane begin
        glm::vec2 direction;  // metres for each unit of `offset`
        Distance offset;
        Distance step;
        Distance piece_end;
        std::uint32_t point;  // at which the piece starts
        CarId id;
        float radius;
    };

    void reserve(std::size_t size, std::size_t awake) override;
    LaneId last_lane_of(CarId id) const override {
        return records_[index_of(id)].progress.place.lane;
    }
    void start_asleep(CarId id, const Placement& placement) override;
    bool has_room(const Placement& /*placement*/) override { return true; }
    void move_awake() override;
    void leave_slot(CarId id, Slot slot) override;
    bool take_new_slot(CarId id, const MayAppear& may_appear) override;

    Cruise cruise_of(CarId id) const { return {network(), seed(), id}; }
    Progress progress_of(CarId id) const;
    void enter_piece(Mover& mover, std::uint32_t point) const;
    void leave_piece(Mover& mover);

    float highest_speed_;
    Hops hops_;
    std::vector<Hops::Walker> walkers_;
    std::vector<Record> records_;
    std::vector<Mover> movers_;
    std::optional<EmptyStreets> streets_;
};

}  // namespace malecon
