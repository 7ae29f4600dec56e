// What its orders add to a driver's look: where it goes, how fast, and whether it keeps the rules.
#include <malecon/traffic/ways.hpp>

#include "bodies.hpp"

namespace malecon {
namespace {

std::size_t carriageway_of(const RoadNetwork& network, LaneId lane) {
    return index_of(lane) - network.lane(lane).from_kerb;
}

/// The first goal that the path so far does not reach.
std::optional<RoadId> next_goal(const Street& street, const Driver& driver) {
    const std::vector<RoadId>& goals = driver.guest->orders.goals;
    auto goal = goals.begin();
    for (const Step& step : std::span(driver.path).first(driver.planned))
        while (goal != goals.end() && !street.network.lane(step.lane).is_turn &&
               street.network.lane(step.lane).road == *goal)
            ++goal;
    return goal == goals.end() ? std::nullopt : std::optional(*goal);
}

/// The turn that the guest's way takes from the carriageway of `lane`.
std::optional<LaneId> turn_on_the_way(const RoadNetwork& network, const Guest& guest, LaneId lane) {
    for (std::size_t i = 0; i + 1 < guest.way.size(); i += 2)
        if (carriageway_of(network, guest.way[i]) == carriageway_of(network, lane))
            return guest.way[i + 1];
    return std::nullopt;
}

/// Seconds that the cars on a lane would cost one who came behind them.
float delay_on(const Street& street, LaneId lane, const Driver& driver) {
    constexpr float slow = 3;  // metres a second
    constexpr float each = 6;  // seconds, for one that is slow
    float seconds = 0;
    if (street.network.lane(lane).is_turn) return seconds;
    for (TicketId id = street.files.last(lane); id != TicketId::none; id = street.files[id].ahead)
        if (const Slot slot = street.files[id].slot; slot != driver.guest->slot)
            seconds += street.speed(slot) < slow ? each : each / 3;
    return seconds;
}

bool leads_into_a_jam(const Street& street, const Driver& driver, LaneId from) {
    constexpr float tolerable = 40;  // seconds
    const std::vector<LaneId>& way = driver.guest->way;
    float seconds = 0;
    for (const LaneId lane : way | std::views::reverse) {
        if (!street.network.lane(lane).is_turn &&
            carriageway_of(street.network, lane) == carriageway_of(street.network, from))
            break;
        seconds += delay_on(street, lane, driver);
    }
    return seconds > tolerable;
}

void find_new_way(Street& street, const Driver& driver, const Step& from,
                  std::optional<RoadId> goal) {
    constexpr float shortest_trip = 200;  // seconds
    const RoadNetwork& network = street.network;
    Guest& guest = *driver.guest;
    WayRequest request{
        from.lane, {}, from.route.trail, guest.shunned, driver.look.vehicle().is_large()};
    guest.goal = goal;
    if (goal) {
        request.is_goal = [&](LaneId lane, float, float) {
            return network.lane(lane).road == *goal;
        };
        guest.way = find_way(network, request);
        return;
    }
    if (street.easy_lanes.empty()) street.easy_lanes = easy_lanes_of(network);
    guest.way.clear();
    request.awkwardness = 10 * shortest_trip;
    request.delay = [&](LaneId lane) {
        const auto lost = guest.seconds_lost.find(carriageway_of(network, lane));
        return lane == from.lane ? 0
                                 : std::max(delay_on(street, lane, driver),
                                            lost == guest.seconds_lost.end() ? 0 : lost->second);
    };
    Random random(street.seed, street.now);
    // To one of the easy lanes that it reaches soonest; the farther, and the freer the way, the
    // likelier.
    const float longest = shortest_trip * random.between(1, 2);
    std::optional<float> first_reached;
    std::optional<LaneId> chosen;
    float total = 0;
    request.is_goal = [&](LaneId lane, float seconds, float metres) {
        if (!street.easy_lanes[index_of(lane)] ||
            carriageway_of(network, lane) == carriageway_of(network, from.lane))
            return false;
        first_reached = first_reached.value_or(seconds);
        if (seconds > *first_reached + longest) return true;
        const float pace = metres / (seconds + 20);
        const float weight = (1 + seconds - *first_reached) * std::pow(pace + 0.1f, 12.0f);
        total += weight;
        if (random.chance(weight / total)) chosen = lane;
        return false;
    };
    find_way(network, request);
    request.is_goal = [&](LaneId lane, float, float) { return lane == chosen; };
    if (chosen) guest.way = find_way(network, request);
}

/// One who roams remembers where it was held up, since most of the traffic there is asleep.
void note_time_lost(const Street& street, Slot slot, LaneId lane) {
    constexpr float slow = 3;  // metres a second
    Guest& guest = *street.drivers[slot].guest;
    const std::size_t way = carriageway_of(street.network, lane);
    float& lost = guest.seconds_lost[way];
    if (std::exchange(guest.last_way, way) != way) lost /= 2;
    if (street.speed(slot) < slow) lost += to_seconds(look_interval);
}

}  // namespace

Navigator::Choice choose_by_orders(Street& street, const Driver& driver, const Step& from,
                                   Route& route) {
    const RoadNetwork& network = street.network;
    Guest& guest = *driver.guest;
    const std::optional<RoadId> goal = next_goal(street, driver);
    const std::uint64_t bits = route.draw(street.seed, driver.id);
    std::optional<LaneId> wanted;
    if (goal || guest.orders.roams) {
        if (goal != guest.goal || !turn_on_the_way(network, guest, from.lane) ||
            (!goal && driver.planned == driver.claimed &&
             leads_into_a_jam(street, driver, from.lane)))
            find_new_way(street, driver, from, goal);
        wanted = turn_on_the_way(network, guest, from.lane);
    }
    const Lane& lane = network.lane(from.lane);
    const auto leads_there = [&](LaneId turn) {
        return wanted && carriageway_of(network, network.lane(turn).first_exit) ==
                             carriageway_of(network, network.lane(*wanted).first_exit);
    };
    if (wanted && network.entries(*wanted).front() == from.lane) return {*wanted, *wanted};
    LaneId turn = street.navigator(driver).any_turn(from.lane, bits, route.trail);
    if (!street.easy_lanes.empty() && guest.orders.roams)
        turn = network.exit_from(lane, turn,
                                 [&](LaneId exit) { return street.easy_lanes[index_of(exit)]; });
    turn = network.exit_from(lane, turn, leads_there);
    return {turn, wanted && !leads_there(turn) ? *wanted : turn};
}

void hold_as_parked(Street& street, Slot slot) {
    const Driver& driver = street.drivers[slot];
    const Pose pose = street.pose_at(driver, street.middle(slot));
    HoldMaker maker(street, pose.position, largest_radius);
    maker.cover(pose, driver.look, Hold::Kind::body, street.speed(slot));
    maker.give_to(driver.id, street.speed(slot) < 0.1f);
}

void follow_orders(Street& street, Slot slot) {
    Driver& driver = street.drivers[slot];
    Guest& guest = *driver.guest;
    std::vector<RoadId>& goals = guest.orders.goals;
    const LaneId here = street.step_at(driver, street.middle(slot)).lane;
    const Lane& lane = street.network.lane(here);
    if (guest.orders.roams && !lane.is_turn) note_time_lost(street, slot, here);
    while (!goals.empty() && !lane.is_turn && lane.road == goals.front())
        goals.erase(goals.begin());

    if (guest.is_carried || driver.is_passing()) return;
    if (guest.orders.speed == 0) {
        if (driver.claimed > 1) give_up_claim(street, slot);
        hold_as_parked(street, slot);
    } else if (driver.has_barged) {
        const Car car = street.car(slot);
        HoldMaker maker(street, car.pose.position, sweep_of(car) + largest_radius);
        maker.cover_with_its_sweep(car);
        maker.give_to(driver.id, false);
    } else {
        street.holds.set(driver.id, {});
    }
}

/// A claim is made on green, and whatever is ahead may then hold the car up. Traffic goes on
/// regardless, to clear the junction, but a driver who is being marked does not.
float room_to_red_light(const Street& street, Slot slot) {
    constexpr float firm_braking = 4;  // metres a second squared
    const Driver& driver = street.drivers[slot];
    const float speed = street.speed(slot);
    for (std::size_t i = 1; i < driver.claimed && !driver.guest->orders.breaks_rules; ++i) {
        const Signal signal = street.signal_of(street.network.lane(driver.path[i].lane));
        if (!signal.exists()) continue;
        const float gap = driver.path[i - 1].start +
                          street.network.stop_line(driver.path[i - 1].lane) - street.nose(slot);
        const Tick arrival =
            street.now +
            to_ticks(std::min(std::max(gap, 0.0f) / std::max(speed, 1.0f) + 0.7f, 6.0f));
        if (gap > speed * speed / (2 * firm_braking) &&
            signal.light_at(street.now) != Light::green &&
            (signal.light_at(arrival) == Light::red || signal.light_at(street.now) == Light::red))
            return gap - 0.3f;
    }
    return Leader::nobody;
}

}  // namespace malecon
