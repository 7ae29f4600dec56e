#include "thesis_fleet.hpp"

#include <malecon/traffic/memory.hpp>

#include <utility>

namespace malecon {
namespace {

constexpr float slowest_share = 0.84f;  // of the highest speed

}  // namespace

float ThesisFleet::top_speed() const {
    constexpr float rounding = 1.01f;  // of the lanes' lengths
    return highest_speed_ * rounding;
}

void ThesisFleet::reserve(std::size_t size, std::size_t awake) {
    reserve_large(records_, size);
    reserve_large(movers_, size);
    walkers_.reserve(awake);
}

void ThesisFleet::start_asleep(CarId id, const Placement& placement) {
    records_.resize(id_limit());
    Record& record = records_[index_of(id)];
    const float speed = Random(seed(), index_of(id)).between(slowest_share, 1) * highest_speed_;
    record = {{placement.place, {record.progress.route.junctions_passed, placement.itinerary}},
              now(),
              to_distance(speed * tick_seconds)};
}

Guests& ThesisFleet::guests() {
    if (!streets_) streets_.emplace(network(), seed(), now());
    return streets_->guests();
}

void ThesisFleet::move_awake() {
    if (streets_) streets_->advance_to(now());
    for (Mover& mover : movers_) {
        mover.offset += mover.step;
        if (mover.offset >= mover.piece_end) [[unlikely]]
            leave_piece(mover);
    }
}

void ThesisFleet::leave_slot(CarId id, Slot slot) {
    records_[index_of(id)].progress.place.offset = movers_[slot].offset;
    records_[index_of(id)].time = now();
    movers_[slot] = movers_.back();
    movers_.pop_back();
}

bool ThesisFleet::take_new_slot(CarId id, const MayAppear& /*may_appear*/) {
    const Record& record = records_[index_of(id)];
    Mover& mover = movers_.emplace_back();
    mover.offset = record.progress.place.offset;
    mover.step = record.step;
    mover.id = id;
    mover.radius = look_of(id).radius();
    enter_piece(mover, network().point_before(record.progress.place));
    return true;
}

void ThesisFleet::catch_up(std::span<const CarId> ids) {
    const auto fetch_lane = [&](LaneId lane) { network().lane(lane).prefetch(); };
    const auto lane_of = [&](CarId id) { return records_[index_of(id)].progress.place.lane; };
    const auto fetch_onward = [&](LaneId id) {
        const Lane& lane = network().lane(id);
        fetch_lane(lane.is_turn ? lane.first_exit : id);
    };
    for (const CarId id : ids) fetch_lane(lane_of(id));
    for (const CarId id : ids) fetch_onward(lane_of(id));

    walkers_.clear();
    for (const CarId id : ids) {
        Record& record = records_[index_of(id)];
        Progress& progress = record.progress;
        std::uint64_t offset =
            progress.place.offset +
            std::uint64_t{record.step} * (now() - std::exchange(record.time, now()));
        for (const Lane* lane = &network().lane(progress.place.lane); offset >= lane->length;
             lane = &network().lane(progress.place.lane)) {
            offset -= lane->length;
            if (!lane->is_turn && progress.route.itinerary.empty() &&
                progress.route.trail == no_trail) {
                walkers_.push_back({id, progress.route, lane->first_exit, offset});
                break;
            }
            cruise_of(id).enter_next_lane(progress);
        }
        progress.place.offset = static_cast<Distance>(offset);
    }

    hops_.walk(walkers_, seed());
    for (const Hops::Walker& walker : walkers_) fetch_lane(walker.turn);
    for (const Hops::Walker& walker : walkers_) fetch_onward(walker.turn);
    for (const Hops::Walker& walker : walkers_) {
        Progress& progress = records_[index_of(walker.car)].progress;
        progress = {{cruise_of(walker.car).lawful(walker.turn, no_trail), 0}, walker.route};
        cruise_of(walker.car).travel(progress, walker.distance);
    }
}

Reach ThesisFleet::reach(CarId id, Tick ticks) const {
    return cruise_of(id).reach(progress_of(id), records_[index_of(id)].step * ticks,
                               look_of(id).radius());
}

Car ThesisFleet::car(CarId id) const {
    const LanePlace place = place_of(id);
    const std::uint32_t point =
        is_asleep(id) ? network().point_before(place) : movers_[slot_of(id)].point;
    const LanePoint& from = network().point(point);
    const LanePoint& to = network().point(point + 1);
    return {
        .id = id,
        .pose = pose_between(from, to, place.offset),
        .speed = to_metres(records_[index_of(id)].step) * ticks_per_second,
        .look = look_of(id),
        .curvature = (to.pose.heading - from.pose.heading) / to_metres(to.distance - from.distance),
        .rolled = to_metres(place.offset),
        .slope = slope_between(from, to)};
}

void ThesisFleet::find_awake(const Reach& area, std::vector<Spot>& spots) const {
    for (const Mover& mover : movers_)
        if (const glm::vec2 at = mover.origin + mover.direction * static_cast<float>(mover.offset);
            area.holds(at))
            spots.push_back({mover.id, at, mover.radius});
}

Progress ThesisFleet::progress_of(CarId id) const {
    const Record& record = records_[index_of(id)];
    Progress progress = record.progress;
    if (is_asleep(id))
        cruise_of(id).travel(progress, std::uint64_t{record.step} * (now() - record.time));
    else
        progress.place.offset = movers_[slot_of(id)].offset;
    return progress;
}

void ThesisFleet::enter_piece(Mover& mover, std::uint32_t point) const {
    const LanePoint& start = network().point(point);
    const LanePoint& end = network().point(point + 1);
    mover.direction = glm::vec2(end.pose.position - start.pose.position) /
                      static_cast<float>(end.distance - start.distance);
    mover.origin =
        glm::vec2(start.pose.position) - mover.direction * static_cast<float>(start.distance);
    mover.piece_end = end.distance;
    mover.point = point;
}

void ThesisFleet::leave_piece(Mover& mover) {
    Progress& progress = records_[index_of(mover.id)].progress;
    std::uint32_t point = mover.point;
    if (mover.offset >= network().lane(progress.place.lane).length) {
        progress.place.offset = 0;
        cruise_of(mover.id).travel(progress, mover.offset);
        mover.offset = progress.place.offset;
        point = network().first_point_of(progress.place.lane);
    }
    while (network().point(point + 1).distance <= mover.offset) ++point;
    enter_piece(mover, point);
}

}  // namespace malecon
