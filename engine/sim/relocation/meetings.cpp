// The ways in which a car can meet the camera at a junction, and what each is worth.
//
// The weights come from the seconds for which relocated cars then stayed in sight, and from their
// speeds, in six real cities.
#include <algorithm>
#include <cmath>

#include "relocation_points.hpp"

namespace malecon {
namespace {

constexpr std::size_t roads_led_along = 4;
using Roads = std::array<RoadId, roads_led_along>;

/// From the end of a road lane, along as many of `roads` as it can take.
Itinerary itinerary_along(const RoadNetwork& network, LaneId id, std::span<const RoadId> roads) {
    const Lane& lane = network.lane(id);
    for (std::size_t choice = 0; choice < lane.exit_count && !roads.empty(); ++choice)
        if (const Lane& turn = network.lane(lane.exit(choice)); turn.road == roads.front())
            return itinerary_along(network, turn.first_exit, roads.subspan(1)).preceded_by(choice);
    return {};
}

/// From the end of a road lane, onto any road but two.
Itinerary itinerary_across(const RoadNetwork& network, LaneId id, std::array<RoadId, 2> shunned,
                           Random& random) {
    const Lane& lane = network.lane(id);
    const auto crosses = [&](LaneId turn) {
        return std::ranges::count(shunned, network.lane(turn).road) == 0;
    };
    const LaneId turn = network.exit_from(lane, network.choose_exit(lane, random.bits()), crosses);
    return crosses(turn) ? Itinerary().preceded_by(index_of(turn) - index_of(lane.first_exit))
                         : Itinerary();
}

Roads likeliest_after(const RoadNetwork& network, const Lane* lane) {
    Roads roads{};
    for (RoadId& road : roads) {
        lane = &network.lane(network.lane(network.likeliest_exit(*lane)).first_exit);
        road = lane->road;
    }
    return roads;
}

/// Cars that will have to stop make queues.
float ease_of(const RoadNetwork& network, LaneId arrival, Itinerary itinerary, Tick time) {
    const Lane& lane = network.lane(arrival);
    const Lane& turn = network.lane(lane.exit(itinerary.take_next()));
    return (turn.signal.light_at(time) == Light::green ? 1 : 0.4f) *
           (turn.rank >= Rank::major_across ? 1 : 0.55f) * std::sqrt(lane.flow);
}

}  // namespace

void RelocationPoints::feed_road(std::size_t index, Random& random) {
    constexpr float slowest = 5;     // metres a second, at which a camera is taken to come
    constexpr float time_lost = 15;  // seconds that any car is kept from other errands
    const Way way = ways_[index];
    const Lane& lane = roads_.lane(way.lane);
    const float ahead = way.ahead + lane.metres();
    const bool shows = sight_.may_see(Rect::around(roads_.junction(lane.junction).position, 3));
    const float promise = std::sqrt(way.chance) * (shows ? 2.2f : 1) /
                          (time_lost + ahead / std::max(camera_.speed, slowest));

    const Roads onward = likeliest_after(roads_, &lane);
    Roads back{};
    std::size_t back_count = 0;
    for (bool is_last = false; !is_last && back_count < back.size(); index = ways_[index].before) {
        if (const Lane& passed = roads_.lane(ways_[index].lane); !passed.is_turn)
            back[back_count++] = passed.road;
        is_last = index == 0;
    }

    for_each_arrival(lane.junction, random, [&](LaneId arrival) {
        const auto offer = [&](Itinerary itinerary, float weight, bool leads) {
            std::optional<RelocationPoint> point =
                search_from(arrival, itinerary, longest_lead_to(ahead));
            if (!point) return;
            const Tick arrives = camera_.now + to_ticks(2 + point->metres / pace_.speed);
            point->worth = promise * weight * ease_of(roads_, arrival, itinerary, arrives) *
                           random.between(0.7f, 1);
            point->leads = leads;
            points_.push_back(*point);
        };
        const RoadId road = roads_.lane(arrival).road;
        const bool is_on_the_way = road == lane.road;
        if (!is_on_the_way && roads_.lane(arrival).is_service) return;
        if (const Itinerary toward =
                itinerary_along(roads_, arrival, std::span(back).first(back_count));
            !is_on_the_way && !toward.empty())
            offer(toward, road == onward.front() ? 1.8f : 1, false);
        if (pace_.is_slow && camera_.stops) return;
        if (const Itinerary away = itinerary_along(roads_, arrival, onward); !away.empty())
            offer(away, 1.7f, true);
        if (const Itinerary across =
                itinerary_across(roads_, arrival, {lane.road, onward.front()}, random);
            !is_on_the_way && !across.empty())
            offer(across, 0.7f, false);
    });
}

}  // namespace malecon
