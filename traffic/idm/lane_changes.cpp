// MOBIL, from Kesting, Treiber and Helbing, "General Lane-Changing Model MOBIL for Car-Following
// Models": change if it gains more than it costs the others, and nobody must brake hard.
#include <glm/geometric.hpp>

#include "street.hpp"

namespace malecon {
namespace {

constexpr float politeness = 0.3f;
constexpr float threshold = 0.25f;  // metres a second squared, as are the next three
constexpr float kerb_bias = 0.12f;
constexpr float turn_bias = 2.5f;
constexpr float safe_braking = 2.8f;
constexpr float least_change_gap = 1.5f;  // metres
constexpr float turn_matters = 160;       // metres before a junction
constexpr Tick settling = to_ticks(4);
constexpr Tick whim_interval = 5 * look_interval;

float acceleration_of(const Street& street, Slot slot, const Leader& leader) {
    return idm_acceleration(street.temperament(slot), street.speed(slot),
                            street.motions(slot, Motions::desired_speed),
                            std::max(leader.gap, 0.1f), leader.speed);
}

/// What a car with its nose `nose` metres along a lane would follow, behind `ahead`.
Leader leader_for(const Street& street, TicketId ahead, float nose) {
    if (ahead == TicketId::none) return {};
    return {street.tail(street.files[ahead]) - nose, street.speed(street.files[ahead].slot)};
}

struct Option {
    LaneId lane{};
    float station = 0;  // of the car's middle
    TicketId behind = TicketId::none;
    Berth* berth = nullptr;
    LaneChange change;
    float gain = 0;
};

/// The move onto `target`, if the road has room for one.
std::optional<Option> lay_out(Street& street, Slot slot, LaneId target) {
    const RoadNetwork& network = street.network;
    const Driver& driver = street.drivers[slot];
    const LaneId own = driver.path[0].lane;
    const float middle = street.middle(slot);
    const Pose here = network.pose_at(network.place_at(own, middle));

    Option option;
    option.lane = target;
    option.station = middle * network.lane(target).metres() / network.lane(own).metres();
    option.station +=
        glm::dot(glm::vec2(here.position -
                           network.pose_at(network.place_at(target, option.station)).position),
                 here.forward());
    const Pose there = network.pose_at(network.place_at(target, option.station));
    const glm::vec2 forward = there.forward();
    const glm::vec2 apart = here.position - there.position;
    option.change.shift = {glm::dot(apart, forward), forward.x * apart.y - forward.y * apart.x};

    const float half = driver.length / 2;
    for (Berth& berth : street.conflicts.of(target).berths)
        if (berth.from <= option.station - half && berth.to > option.station) option.berth = &berth;
    if (option.berth == nullptr || middle - half < driver.berth->from ||
        !has_room_for(driver, *option.berth, option.berth->booked))
        return std::nullopt;
    // Or else whoever waits for room at the lane's start might never get any.
    if (option.berth->waiting.expiry > street.now && driver.guest == nullptr) return std::nullopt;

    const float speed = street.speed(slot);
    const float space = std::min(option.berth->to - option.station, driver.berth->to - middle) -
                        1.5f * driver.length;
    const float shortest = std::max(1.3f * driver.length + 2, 1.3f * speed);
    option.change.start = option.station + driver.length * axle_share;
    option.change.length = std::min(std::max(shortest, 3 * speed), space);
    // The two lanes are taken to run level, which they do not round a bend.
    const auto is_straight_to = [&](float station) {
        constexpr float straight = 0.9997f;  // a cosine, for a car's length
        const float cosine =
            glm::dot(forward, network.pose_at(network.place_at(target, station)).forward());
        return cosine > (std::abs(station - option.station) > driver.length ? 0.98f : straight);
    };
    if (option.change.length < shortest || !is_straight_to(option.station - half) ||
        !is_straight_to(option.station + half) ||
        !is_straight_to(option.change.start + option.change.length))
        return std::nullopt;
    return option;
}

/// False if it is not safe.
bool weigh(const Street& street, Slot slot, const Leader& leader, Option& option) {
    const float half = street.drivers[slot].length / 2;
    const auto [ahead, behind] = street.neighbours_at(option.lane, option.station);
    option.behind = behind;
    Leader new_leader = leader_for(street, ahead, option.station + half);
    if (const Leader held = leader_among_holds(street, slot, option.lane, option.station);
        held.gap < new_leader.gap)
        new_leader = held;
    // One who is told to cuts in wherever it fits.
    const Driver& driver = street.drivers[slot];
    const bool is_ordered =
        driver.guest != nullptr && driver.guest->orders.change_lane != Side::neither;
    const float hardest_braking = is_ordered ? Leader::nobody : safe_braking;
    for (const Hold& hold : street.holds.on(option.lane)) {
        const float closing = std::max(hold.speed - street.speed(slot), 0.0f);
        const float room = is_ordered ? 0 : hold.speed + closing * closing / (2 * safe_braking);
        if (hold.owner != driver.id &&
            hold.stretch.overlaps(
                {option.station - half - least_change_gap - room, option.station + half}))
            return false;
    }
    const float after = acceleration_of(street, slot, new_leader);
    if (new_leader.gap < least_change_gap || after < -hardest_braking) return false;
    // It must not be left standing across both lanes.
    const Ticket& own = street.files[driver.path[0].ticket];
    for (const Leader& some : {new_leader, leader_for(street, own.ahead, street.nose(own)),
                               leader_among_holds(street, slot, own.lane, street.middle(slot))})
        if (some.gap + some.speed * some.speed / Motions::slowing <
            option.change.length + 2 * half + jam_distance)
            return false;
    option.gain = after - acceleration_of(street, slot, leader);

    if (behind != TicketId::none) {
        const Ticket& follower = street.files[behind];
        const float nose = street.nose(follower);
        const Leader us{option.station - half - nose, street.speed(slot)};
        const float imposed = acceleration_of(street, follower.slot, us);
        if (us.gap < least_change_gap || imposed < -hardest_braking ||
            !street.waits_in(follower, option.berth))
            return false;
        option.gain += politeness * (imposed - acceleration_of(street, follower.slot,
                                                               leader_for(street, ahead, nose)));
    }
    if (own.behind != TicketId::none) {
        const Ticket& follower = street.files[own.behind];
        const float nose = street.nose(follower);
        option.gain +=
            politeness *
            (acceleration_of(street, follower.slot, leader_for(street, own.ahead, nose)) -
             acceleration_of(street, follower.slot, {street.tail(own) - nose, street.speed(slot)}));
    }
    return true;
}

int from_kerb_toward(const RoadNetwork& network, Side side) {
    return (side == Side::left) == (network.plan().side == DrivingSide::right) ? 1 : -1;
}

/// How much its orders, or the turn that it wants, speak for a move of `side` lanes from the kerb.
float bias_for(const Street& street, Slot slot, int side, LaneId target) {
    const Driver& driver = street.drivers[slot];
    const RoadNetwork& network = street.network;
    if (driver.guest != nullptr && driver.guest->orders.change_lane != Side::neither)
        return side == from_kerb_toward(network, driver.guest->orders.change_lane)
                   ? Leader::nobody
                   : -Leader::nobody;
    if (driver.lanes_to_go != 0) return driver.lanes_to_go * side > 0 ? turn_bias : -turn_bias;
    if (driver.guest != nullptr) {
        if (!driver.guest->orders.roams) return -Leader::nobody;
        if (driver.limit() - street.nose(slot) < turn_matters) return -turn_bias;
    }
    if (driver.limit() - street.nose(slot) < turn_matters) {
        Route route = driver.path[0].route;
        const bool is_led = !route.itinerary.empty();
        const Navigator::Choice choice = street.navigator(driver).choose(target, route);
        if (is_led || choice.turn != choice.wanted) return -turn_bias;
    }
    const auto suits_a_bus = [&](LaneId lane) {
        return network.lane(lane).is_for_buses || !network.bus_stops_on(lane).empty();
    };
    if (driver.look.vehicle().is_bus && suits_a_bus(target) != suits_a_bus(driver.path[0].lane))
        return suits_a_bus(target) ? turn_bias : -turn_bias;
    return -kerb_bias * static_cast<float>(side);
}

void begin(Street& street, Slot slot, const Option& option) {
    Driver& driver = street.drivers[slot];
    Step& step = driver.path[0];
    const float moved = option.station - street.middle(slot);
    driver.change = option.change;
    driver.change.ticket = step.ticket;
    driver.change.berth = std::exchange(driver.berth, option.berth);
    driver.berth->booked += driver.booking();
    driver.rolled -= moved;
    street.files[step.ticket].start = moved;
    street.motions(slot, Motions::along) = option.station;
    if (driver.guest != nullptr) driver.guest->orders.change_lane = Side::neither;
    step.lane = option.lane;
    step.route.itinerary = {};
    step.ticket = street.files.join(option.lane, slot, 0, option.behind);
    plan_passage(street, slot);
}

}  // namespace

void consider_lane_change(Street& street, Slot slot, const Leader& leader) {
    Driver& driver = street.drivers[slot];
    const LaneId own = driver.path[0].lane;
    const Lane& lane = street.network.lane(own);
    const bool is_ordered =
        driver.guest != nullptr && driver.guest->orders.change_lane != Side::neither;
    if (driver.lanes_to_go == 0 && !is_ordered && street.now < driver.settled_at) return;
    driver.settled_at = street.now + whim_interval;

    std::optional<Option> best;
    for (const int side : {-1, 1}) {
        const auto target = static_cast<LaneId>(index_of(own) + side);
        if (lane.from_kerb + side < 0 || lane.from_kerb + side >= lane.abreast ||
            !street.navigator(driver).fits(target)) {
            if (is_ordered &&
                side == from_kerb_toward(street.network, driver.guest->orders.change_lane))
                driver.guest->orders.change_lane = Side::neither;
            continue;
        }
        const float bias = bias_for(street, slot, side, target);
        if (bias < threshold && leader.gap == Leader::nobody && side > 0) continue;
        std::optional<Option> option = lay_out(street, slot, target);
        if (!option || !weigh(street, slot, leader, *option)) continue;
        option->gain += bias;
        if (option->gain > (best ? best->gain : threshold)) best = option;
    }
    if (best) begin(street, slot, *best);
}

void end_lane_change(Street& street, Slot slot) {
    Driver& driver = street.drivers[slot];
    street.files.leave(driver.change.ticket);
    driver.change.berth->release(driver.booking());
    driver.change = {};
    driver.settled_at = street.now + settling;
}

}  // namespace malecon
