#include "crossings.hpp"

#include <utility>

namespace malecon {

Crossings::Use& Crossings::use_of(LaneId crossing) {
    const RoadId path = around_.paths.lane(crossing).road;
    const auto [known, is_new] = uses_.try_emplace(path);
    if (!is_new) return known->second;
    const auto raised = [&](const LanePoint& point) {
        return point.pose.position + glm::vec3(0, 0, around_.ground_at(point.pose.position));
    };
    const std::span<const LanePoint> line =
        around_.paths.points(static_cast<LaneId>(2 * index_of(path)));
    known->second.lanes =
        around_.cars.guests().lanes_crossed(raised(line.front()), raised(line.back()), path_margin);
    return known->second;
}

std::span<const CrossedLane> Crossings::lanes_ahead(LanePlace place) {
    const Lane& own = around_.paths.lane(place.lane);
    const float gone = to_metres(place.offset);
    ahead_.clear();
    for (const CrossedLane& lane : use_of(place.lane).lanes)
        if (gone <= (own.is_backward ? own.metres() - lane.first : lane.last))
            ahead_.push_back(lane);
    return ahead_;
}

/// People go over in bunches, and leave the cars some time between two of those.
bool Crossings::try_enter(Walker& walker, LaneId crossing, Tick now) {
    constexpr Tick gathering = to_ticks(3);
    constexpr Tick cars_turn = to_ticks(30);
    constexpr Tick green_man = to_ticks(5);  // later in the red, they give way to cars that turn
    constexpr Tick hoping = to_ticks(15);    // for which they hope for a gap at a zebra
    constexpr float brisk = 2;  // metres a second, at which they would be over before the green
    if (!around_.cars_give_way) return false;
    const Use& use = use_of(crossing);
    if (use.people > 0 ? now - use.since > gathering
                       : use.since != 0 && now - use.since < cars_turn)
        return false;
    const std::optional<RedLight> red = around_.cars.guests().red_for_cars(use.lanes);
    if (red && red->left < to_ticks(around_.paths.lane(crossing).metres() / brisk)) return false;
    const bool is_impatient = walker.waiting_since != 0 && now - walker.waiting_since > hoping;
    const bool has_right_of_way =
        red ? red->age < green_man : kind_of(crossing) == PathKind::marked_crossing && is_impatient;
    return try_claim(walker, {crossing, 0}, has_right_of_way ? 0 : gap_for(walker, crossing), now);
}

bool Crossings::try_stay(Walker& walker, Tick now) {
    const LanePlace place = walker.progress.place;
    return around_.cars_give_way && !is_green_within(place.lane, 0) &&
           try_claim(walker, place, gap_for(walker, place.lane), now);
}

float Crossings::gap_for(const Walker& walker, LaneId crossing) const {
    constexpr float to_spare = 4;  // seconds
    const float speed =
        kind_of(crossing) == PathKind::short_cut ? Walker::running : walker.own_speed;
    return around_.paths.lane(crossing).metres() / speed + to_spare;
}

bool Crossings::is_green_within(LaneId crossing, Tick ticks) {
    const std::optional<RedLight> red = around_.cars.guests().red_for_cars(use_of(crossing).lanes);
    return red && red->left <= ticks;
}

bool Crossings::try_turn_back(Walker& walker, LanePlace back, Tick now) {
    if (has(back.lane)) return try_claim(walker, back, 0, now);
    leave(walker, now);
    return true;
}

bool Crossings::try_claim(Walker& walker, LanePlace from, float gap, Tick now) {
    if (!around_.cars.guests().may_claim(lanes_ahead(from), gap)) return false;
    leave(walker, now);
    around_.cars.guests().claim(walker.id, ahead_);
    walker.claim = {from.lane, ahead_.size()};
    if (Use& use = use_of(from.lane); use.people++ == 0) use.since = now;
    return true;
}

void Crossings::go_on(Walker& walker, Tick now) {
    constexpr Distance over = to_distance(0.15f);  // from its end, which is clear of the traffic
    constexpr Tick warning = to_ticks(4);
    const LanePlace place = walker.progress.place;
    if (!walker.claim || walker.claim->crossing != place.lane) return;
    if (lanes_ahead(place).empty() || around_.paths.lane(place.lane).length - place.offset < over)
        return leave(walker, now);
    if (std::exchange(walker.claim->lanes, ahead_.size()) != ahead_.size())
        around_.cars.guests().claim(walker.id, ahead_);
    walker.claim->is_in_haste =
        kind_of(place.lane) == PathKind::short_cut || is_green_within(place.lane, warning);
}

void Crossings::leave(Walker& walker, Tick now) {
    if (!walker.claim) return;
    if (Use& use = use_of(walker.claim->crossing); --use.people == 0) use.since = now;
    around_.cars.guests().claim(walker.id, {});
    walker.claim.reset();
}

}  // namespace malecon
