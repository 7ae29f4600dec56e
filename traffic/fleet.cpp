#include <glm/geometric.hpp>
#include <malecon/traffic/fleet.hpp>
#include <malecon/traffic/memory.hpp>

#include <bit>
#include <cassert>

#include "idm/idm_fleet.hpp"
#include "thesis_fleet.hpp"

namespace malecon {
namespace {

constexpr Tick placing_memory = to_ticks(6);

}  // namespace

std::unique_ptr<Fleet> Fleet::make(Drivers drivers, const RoadNetwork& network, std::uint64_t seed,
                                   float pace) {
    constexpr float town_speed = 12.5f;  // metres a second
    if (drivers == Drivers::thesis) return cruising(network, seed, town_speed * pace);
    return std::make_unique<IdmFleet>(network, seed, pace);
}

std::unique_ptr<Fleet> Fleet::cruising(const RoadNetwork& network, std::uint64_t seed,
                                       float speed) {
    return std::make_unique<ThesisFleet>(network, seed, speed);
}

void Fleet::expect(std::size_t size) {
    constexpr std::size_t usually_placed = 1024;
    constexpr std::size_t usually_awake = 1 << 16;  // at most
    expected_size_ = size;
    if (size <= roll_.capacity()) return;
    // Room that is never used costs only addresses. It is for a fleet that grows by degrees.
    size = std::max(size, std::min(std::bit_ceil(size), 2 * roll_.capacity()));
    room_to_wake_ = std::min(std::bit_ceil(size), usually_awake);
    reserve_large(roll_, size);
    awake_.reserve(room_to_wake_);
    reserve(size, room_to_wake_);
    placed_lately_.reserve(usually_placed);
}

void Fleet::add(CarId id, const Placement& placement) {
    assert(!has(id) && network_.lane(placement.place.lane).carries_traffic());
    if (index_of(id) >= roll_.size()) roll_.resize(index_of(id) + 1);
    roll_[index_of(id)] = {asleep, placement.look};
    ++size_;
    start_asleep(id, placement);
}

void Fleet::remove(CarId id) {
    assert(has(id));
    if (!is_asleep(id)) sleep(id);
    roll_[index_of(id)].slot = absent;
    --size_;
}

bool Fleet::try_place(CarId id, const Placement& placement) {
    std::erase_if(placed_lately_, [&](const Placed& placed) {
        return now_ - placed.time > placing_memory || !has(placed.id);
    });
    if (!suits(placement.place.lane) || !has_room(placement)) return false;
    const glm::vec3 wanted = network_.pose_at(placement.place).position;
    for (const Placed& placed : placed_lately_)
        if (glm::distance(pose_of(placed.id).position, wanted) < spacing_ &&
            (placed.id == id || first_of_party(placed.id) != first_of_party(id)))
            return false;
    remove(id);
    add(id, placement);
    placed_lately_.push_back({id, now_});
    return true;
}

void Fleet::advance() {
    ++now_;
    move_awake();
}

void Fleet::sleep(CarId id) {
    const Slot slot = slot_of(id);
    assert(slot < awake_.size());
    leave_slot(id, slot);
    awake_[slot] = awake_.back();
    roll_[index_of(awake_.back())].slot = slot;
    awake_.pop_back();
    roll_[index_of(id)].slot = asleep;
}

bool Fleet::wake(CarId id, const MayAppear& may_appear) {
    assert(is_asleep(id));
    catch_up(std::span(&id, 1));
    if (!take_new_slot(id, may_appear)) return false;
    roll_[index_of(id)].slot = static_cast<Slot>(awake_.size());
    awake_.push_back(id);
    return true;
}

void Fleet::find_roughly(std::span<const CarId> ids, std::vector<Spot>& spots) const {
    constexpr float longest_lane = 150;  // metres
    // A turn is known by the start of the lane after it, which spares shaping it.
    const auto start_of = [&](const Lane& lane) {
        return (lane.is_turn ? network_.lane(lane.first_exit) : lane).first_point;
    };
    const auto lane_of = [&](CarId id) -> const Lane& { return network_.lane(last_lane_of(id)); };
    for (const CarId id : ids) lane_of(id).prefetch();
    for (const CarId id : ids) __builtin_prefetch(&network_.point(start_of(lane_of(id))));
    spots.clear();
    for (const CarId id : ids)
        if (const Lane& lane = lane_of(id); is_asleep(id) && lane.metres() < longest_lane)
            spots.push_back(
                {id, network_.point(start_of(lane)).pose.position, lane.metres() + largest_radius});
        else
            spots.push_back({id, pose_of(id).position, largest_radius});
}

std::uint64_t Fleet::state_hash() const {
    std::uint64_t hash = now_;
    for (std::uint32_t i = 0; i < roll_.size(); ++i) {
        if (!has(CarId{i})) continue;
        const LanePlace place = place_of(CarId{i});
        const Look look = roll_[i].look;
        hash = mix(hash, std::uint64_t{i} << 16 | look.model << 8 | look.paint);
        hash = mix(hash, std::uint64_t{index_of(place.lane)} << 32 | place.offset);
    }
    return hash;
}

}  // namespace malecon
