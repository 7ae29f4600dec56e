#include "crossings.hpp"

namespace malecon {

Crossings::Use& Crossings::use_of(RoadId path) {
    const auto [known, is_new] = uses_.try_emplace(path);
    if (!is_new) return known->second;
    const auto raised = [&](glm::vec3 point) {
        return point + glm::vec3(0, 0, around_.ground_at(point));
    };
    const Polyline& line = around_.paths.road(path).centre;
    known->second.lanes =
        around_.cars.guests().lanes_crossed(raised(line.front()), raised(line.back()), path_margin);
    return known->second;
}

/// People go over in bunches, and leave the cars some time between two of those.
bool Crossings::try_enter(RoadId path, Tick now) {
    constexpr Tick gathering = to_ticks(3);
    constexpr Tick cars_turn = to_ticks(20);
    constexpr float safe_gap = 7;  // seconds
    constexpr float brisk = 2;     // metres a second, at which they would be over before the green
    if (!around_.cars_give_way) return false;
    Use& use = use_of(path);
    if (use.people > 0 ? now - use.since > gathering
                       : use.since != 0 && now - use.since < cars_turn)
        return false;
    const std::optional<bool> is_red = around_.cars.guests().is_red_for_cars(
        use.lanes, to_ticks(length_of(around_.paths.road(path).centre) / brisk));
    const bool has_right_of_way =
        is_red || around_.kinds[index_of(path)] == PathKind::marked_crossing;
    return is_red != false && try_join(path, use, has_right_of_way ? 0 : safe_gap, now);
}

bool Crossings::try_stay(RoadId path, Tick now) {
    if (!around_.cars_give_way) return false;
    Use& use = use_of(path);
    return around_.cars.guests().is_red_for_cars(use.lanes, 0) != false &&
           try_join(path, use, 0, now);
}

bool Crossings::try_join(RoadId path, Use& use, float gap, Tick now) {
    if (use.people == 0) {
        if (!around_.cars.guests().may_claim(use.lanes, gap)) return false;
        around_.cars.guests().claim(static_cast<std::uint32_t>(path), use.lanes);
        use.since = now;
    }
    ++use.people;
    return true;
}

void Crossings::leave(RoadId path, Tick now) {
    Use& use = uses_.at(path);
    if (--use.people > 0) return;
    around_.cars.guests().claim(static_cast<std::uint32_t>(path), {});
    use.since = now;
}

}  // namespace malecon
