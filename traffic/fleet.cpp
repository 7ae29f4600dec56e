#include <malecon/traffic/fleet.hpp>

#include <algorithm>
#include <cassert>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace malecon {
namespace {

constexpr float lowest_speed = 10.5f;  // metres a second
/// Metres. Past this, a square around the car is cheaper than following its route, and will do.
constexpr float longest_traced_reach = 160;
constexpr float room_for_a_car = 14;  // metres between the middles of two that were placed
constexpr Tick placing_memory = to_ticks(6);

}  // namespace

Fleet::Fleet(const RoadNetwork& network, std::uint64_t seed)
    : network_(network), seed_(mix(seed, 0)) {}

void Fleet::add(CarId id, const Placement& placement) {
    assert(!has(id) && network_.lane(placement.place.lane).carries_traffic());
    if (index_of(id) >= cars_.size()) cars_.resize(index_of(id) + 1);
    const float speed = Random(seed_, index_of(id)).between(lowest_speed, top_speed);
    car(id) = {
        .progress = {placement.place, car(id).progress.junctions_passed, placement.itinerary},
        .time = now_,
        .slot = asleep,
        .step = static_cast<std::uint16_t>(to_distance(speed * tick_seconds)),
        .look = placement.look};
    ++size_;
}

void Fleet::remove(CarId id) {
    assert(has(id));
    if (!is_asleep(id)) sleep(id);
    car(id).slot = absent;
    --size_;
}

bool Fleet::try_place(CarId id, const Placement& placement) {
    std::erase_if(placed_lately_, [&](const Placed& placed) {
        return now_ - placed.time > placing_memory || !has(placed.id);
    });
    const glm::vec3 wanted = network_.pose_at(placement.place).position;
    for (const Placed& placed : placed_lately_)
        if (glm::distance(pose_of(placed.id).position, wanted) < room_for_a_car) return false;
    remove(id);
    add(id, placement);
    placed_lately_.push_back({id, now_});
    return true;
}

void Fleet::advance() {
    ++now_;
    for (AwakeCar& awake : awake_) {
        awake.offset += awake.step;
        if (awake.offset >= awake.piece_end) [[unlikely]]
            leave_piece(awake);
    }
}

void Fleet::sleep(CarId id) {
    Car& sleeper = car(id);
    assert(sleeper.slot < awake_.size());
    sleeper.progress.place.offset = awake_[sleeper.slot].offset;
    sleeper.time = now_;
    awake_[sleeper.slot] = awake_.back();
    car(awake_.back().id).slot = sleeper.slot;
    awake_.pop_back();
    sleeper.slot = asleep;
}

void Fleet::wake(CarId id) {
    catch_up(id);
    Car& waker = car(id);
    waker.slot = static_cast<std::uint32_t>(awake_.size());
    AwakeCar& awake = awake_.emplace_back();
    awake.offset = waker.progress.place.offset;
    awake.step = waker.step;
    awake.id = id;
    awake.radius = waker.look.radius();
    enter_piece(awake, network_.point_before(waker.progress.place));
}

void Fleet::catch_up(CarId id) {
    assert(is_asleep(id));
    car(id).progress = progress_of(id);
    car(id).time = now_;
}

Reach Fleet::reach(CarId id, Tick ticks) const {
    Progress progress = progress_of(id);
    std::uint32_t point = network_.point_before(progress.place);
    const auto position_at = [&](Distance offset) -> glm::vec2 {
        return pose_between(network_.point(point), network_.point(point + 1), offset).position;
    };
    const glm::vec2 start = position_at(progress.place.offset);
    const float radius = car(id).look.radius();
    const float metres = to_metres(car(id).step) * static_cast<float>(ticks);
    if (metres > longest_traced_reach) {
        constexpr float rounding = 1.01f;  // of the lanes' lengths
        return {start - (metres * rounding + radius), start + (metres * rounding + radius)};
    }

    Reach box{start, start};
    const auto add = [&](glm::vec2 at) { box = {glm::min(box.min, at), glm::max(box.max, at)}; };
    Distance goal = progress.place.offset + car(id).step * ticks;
    while (network_.point(point + 1).distance <= goal) {
        add(network_.point(++point).pose.position);
        const Distance length = network_.lane(progress.place.lane).length;
        if (network_.point(point).distance < length) continue;
        goal -= length;
        enter_next_lane(id, progress);
        point = network_.lane(progress.place.lane).first_point;
    }
    add(position_at(goal));
    return {box.min - radius, box.max + radius};
}

std::uint64_t Fleet::state_hash() const {
    std::uint64_t hash = now_;
    for (std::uint32_t i = 0; i < cars_.size(); ++i) {
        if (!has(CarId{i})) continue;
        const LanePlace place = place_of(CarId{i});
        const Look look = cars_[i].look;
        hash = mix(hash, std::uint64_t{i} << 16 | look.model << 8 | look.paint);
        hash = mix(hash, std::uint64_t{index_of(place.lane)} << 32 | place.offset);
    }
    return hash;
}

void Fleet::enter_next_lane(CarId id, Progress& progress) const {
    const Lane& lane = network_.lane(progress.place.lane);
    if (lane.is_turn) {
        progress.place.lane = lane.first_exit;
        return;
    }
    const std::uint64_t occasion = std::uint64_t{index_of(id)} << 32 | progress.junctions_passed++;
    progress.place.lane = progress.itinerary.empty()
                              ? network_.choose_exit(lane, mix(seed_, occasion))
                              : lane.exit(progress.itinerary.take_next());
}

void Fleet::travel(CarId id, Progress& progress, std::uint64_t distance) const {
    std::uint64_t offset = progress.place.offset + distance;
    while (offset >= network_.lane(progress.place.lane).length) {
        offset -= network_.lane(progress.place.lane).length;
        enter_next_lane(id, progress);
    }
    progress.place.offset = static_cast<Distance>(offset);
}

Fleet::Progress Fleet::progress_of(CarId id) const {
    assert(has(id));
    const Car& state = car(id);
    Progress progress = state.progress;
    if (state.slot == asleep)
        travel(id, progress, std::uint64_t{state.step} * (now_ - state.time));
    else
        progress.place.offset = awake_[state.slot].offset;
    return progress;
}

void Fleet::enter_piece(AwakeCar& awake, std::uint32_t point) const {
    const LanePoint& start = network_.point(point);
    const LanePoint& end = network_.point(point + 1);
    awake.direction = glm::vec2(end.pose.position - start.pose.position) /
                      static_cast<float>(end.distance - start.distance);
    awake.origin =
        glm::vec2(start.pose.position) - awake.direction * static_cast<float>(start.distance);
    awake.piece_end = end.distance;
    awake.point = point;
}

void Fleet::leave_piece(AwakeCar& awake) {
    Progress& progress = car(awake.id).progress;
    std::uint32_t point = awake.point;
    if (awake.offset >= network_.lane(progress.place.lane).length) {
        progress.place.offset = 0;
        travel(awake.id, progress, awake.offset);
        awake.offset = progress.place.offset;
        point = network_.lane(progress.place.lane).first_point;
    }
    while (network_.point(point + 1).distance <= awake.offset) ++point;
    enter_piece(awake, point);
}

}  // namespace malecon
