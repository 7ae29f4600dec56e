#include "navigator.hpp"

namespace malecon {
namespace {

LaneId lane_by_flow(const RoadNetwork& network, LaneId kerbside, std::uint64_t bits) {
    const std::span<const Lane> lanes =
        network.lanes().subspan(index_of(kerbside), network.lane(kerbside).abreast);
    float draw = 0;
    for (const Lane& lane : lanes) draw += lane.flow;
    draw *= Random(bits).unit();
    std::size_t i = 0;
    while (i + 1 < lanes.size() && (draw -= lanes[i].flow) >= 0) ++i;
    return static_cast<LaneId>(index_of(kerbside) + i);
}

}  // namespace

Navigator::Choice Navigator::choose(LaneId lane, Route& route) const {
    const std::uint64_t bits = route.draw(seed, car);
    const Lane& own = network->lane(lane);
    if (!route.itinerary.empty()) {
        const std::size_t choice = route.itinerary.take_next();
        if (choice < own.exit_count && fits(own.exit(choice)) &&
            network->may_take(route.trail, own.exit(choice)))
            return {own.exit(choice), own.exit(choice)};
        route.itinerary = {};
    }

    const auto abreast = [&](int from_kerb) {
        return static_cast<LaneId>(index_of(lane) - own.from_kerb + from_kerb);
    };
    const bool keeps_its_lane = own.abreast == 1 || look.is_cyclist();
    LaneId drawn_from = keeps_its_lane ? lane : lane_by_flow(*network, abreast(0), bits >> 32);
    LaneId drawn = any_turn(fits(drawn_from) ? drawn_from : lane, bits, route.trail);
    if (keeps_its_lane) return {drawn, drawn};
    for (int i = 0; i < own.abreast && !network->may_take(route.trail, drawn); ++i)
        if (fits(abreast(i))) drawn = any_turn(drawn_from = abreast(i), bits, route.trail);
    if (const std::optional<LaneId> turn = turn_like(lane, drawn, bits)) return {*turn, *turn};

    const int toward = drawn_from > lane ? 1 : -1;
    for (int i = own.from_kerb + toward;; i += toward)
        if (const std::optional<LaneId> turn = turn_like(abreast(i), drawn, bits))
            return {any_turn(lane, bits, route.trail), *turn};
}

LaneId Navigator::any_turn(LaneId lane, std::uint64_t bits, Trail trail) const {
    const Lane& from = network->lane(lane);
    LaneId turn = network->choose_exit(from, bits);
    if (!look.is_cyclist() && fits(turn) && network->may_take(trail, turn)) return turn;
    for (std::size_t i = 0; !fits(turn) && i < from.exit_count; ++i)
        turn = from.exit(((bits >> 16) + i) % from.exit_count);
    const auto is_allowed = [&](LaneId exit) {
        return fits(exit) && network->may_take(trail, exit);
    };
    turn = network->exit_from(from, turn, is_allowed);
    // A cyclist makes for the edge of the road, but not always, or it might circle for ever.
    if (!look.is_cyclist() || (bits >> 48) % 8 == 0) return turn;
    return network->exit_from(from, turn, [&](LaneId exit) {
        return is_allowed(exit) && network->is_outermost_in_use(network->lane(exit).first_exit);
    });
}

std::optional<LaneId> Navigator::turn_like(LaneId lane, LaneId like, std::uint64_t bits) const {
    const auto carriageway_of = [&](LaneId turn) {
        const LaneId out = network->lane(turn).first_exit;
        return index_of(out) - network->lane(out).from_kerb;
    };
    // Each such turn is as likely as its share of the draws.
    const Lane& from = network->lane(lane);
    std::optional<LaneId> chosen;
    std::uint32_t total = 0;
    std::uint32_t taken = 0;
    for (std::size_t choice = 0; choice < from.exit_count; ++choice) {
        const LaneId turn = from.exit(choice);
        const std::uint32_t draws = network->lane(turn).last_draw + 1U - taken;
        taken = network->lane(turn).last_draw;
        if (!fits(turn) || carriageway_of(turn) != carriageway_of(like)) continue;
        total += draws;
        if (mix(bits, choice) % total < draws) chosen = turn;
    }
    return chosen;
}

}  // namespace malecon
