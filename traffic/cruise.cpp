#include "cruise.hpp"

#include <glm/common.hpp>

namespace malecon {

void Cruise::enter_next_lane(Progress& progress) const {
    const Lane& lane = network.lane(progress.place.lane);
    if (lane.is_turn) {
        progress.route.trail = network.trail_after(progress.route.trail, progress.place.lane);
        progress.place.lane = lane.first_exit;
        return;
    }
    Route& route = progress.route;
    const std::uint64_t bits = route.draw(seed, id);
    const LaneId wish = route.itinerary.empty() ? network.choose_exit(lane, bits)
                                                : lane.exit(route.itinerary.take_next());
    progress.place.lane = lawful(wish, route.trail);
    if (progress.place.lane != wish) route.itinerary = {};
}

LaneId Cruise::lawful(LaneId wish, Trail trail) const {
    if (network.may_take(trail, wish)) return wish;
    return network.exit_from(network.lane(network.entries(wish).front()), wish,
                             [&](LaneId turn) { return network.may_take(trail, turn); });
}

void Cruise::travel(Progress& progress, std::uint64_t distance) const {
    std::uint64_t offset = progress.place.offset + distance;
    while (offset >= network.lane(progress.place.lane).length) {
        offset -= network.lane(progress.place.lane).length;
        enter_next_lane(progress);
    }
    progress.place.offset = static_cast<Distance>(offset);
}

Reach Cruise::reach(Progress progress, Distance distance, float radius) const {
    std::uint32_t point = network.point_before(progress.place);
    const auto position_at = [&](Distance offset) -> glm::vec2 {
        return pose_between(network.point(point), network.point(point + 1), offset).position;
    };
    const glm::vec2 start = position_at(progress.place.offset);

    Reach box{start, start};
    const auto add = [&](glm::vec2 at) { box = {glm::min(box.min, at), glm::max(box.max, at)}; };
    Distance goal = progress.place.offset + distance;
    while (network.point(point + 1).distance <= goal) {
        add(network.point(++point).pose.position);
        const Distance length = network.lane(progress.place.lane).length;
        if (network.point(point).distance < length) continue;
        goal -= length;
        enter_next_lane(progress);
        point = network.first_point_of(progress.place.lane);
    }
    add(position_at(goal));
    return {box.min - radius, box.max + radius};
}

}  // namespace malecon
