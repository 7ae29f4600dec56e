// One look of one driver: what is behind it now, who is ahead, and how fast it may go.
#include "street.hpp"

namespace malecon {
namespace {

constexpr float standing_speed = 0.1f;  // metres a second

/// A car stays in a lane's file until it is clear of the lane's other turns too.
void leave_passed_lanes(Street& street, Slot slot) {
    Driver& driver = street.drivers[slot];
    while (driver.claimed > 1 && street.tail(slot) > driver.path[1].start &&
           street.tail(slot) >
               driver.path[1].start + street.conflicts.of(driver.path[1].lane).parting) {
        street.files.leave(driver.path[0].ticket);
        std::shift_left(driver.path.begin(), driver.path.begin() + driver.planned, 1);
        --driver.claimed;
        --driver.planned;

        const float passed = driver.path[0].start;
        street.motions(slot, Motions::along) -= passed;
        constexpr float odometer_limit = 1000;  // metres, so that it stays exact
        driver.rolled = std::fmod(driver.rolled + passed, odometer_limit);
        for (Step& step : std::span(driver.path).first(driver.planned)) step.start -= passed;
        for (const Step& step : driver.claim()) street.files[step.ticket].start = step.start;
    }
}

/// Of two leaders, keeps the one that could stop sooner.
void heed(Leader& leader, const Leader& other) {
    const auto stopping_point = [](const Leader& some) {
        return some.gap + some.speed * some.speed / (4 * Motions::slowing);
    };
    if (stopping_point(other) < stopping_point(leader)) leader = other;
}

/// One who has taken a claim that was not free looks out for cars that are in its way already. One
/// who breaks the rules does not stop for a car that someone else steers.
Leader find_crossing_car(const Street& street, Slot slot) {
    const Driver& driver = street.drivers[slot];
    Leader leader;
    for (const Step& step : driver.claim())
        for (const Conflict& conflict : street.conflicts.laid_out(step.lane).conflicts) {
            const float gap = step.start + conflict.here.from - street.nose(slot);
            for (TicketId id = street.files.last(conflict.other); id != TicketId::none && gap > 0;
                 id = street.files[id].ahead) {
                const Ticket& ticket = street.files[id];
                const float speed = street.speed(ticket.slot);
                if (ticket.slot != slot &&
                    !(driver.breaks_rules() && street.drivers[ticket.slot].is_carried()) &&
                    conflict.there.overlaps(
                        {street.tail(ticket),
                         street.nose(ticket) + speed * speed / (4 * Motions::slowing)}))
                    heed(leader, {gap + jam_distance / 2, 0});
            }
        }
    return leader;
}

Leader find_leader(const Street& street, Slot slot) {
    const Driver& driver = street.drivers[slot];
    Leader leader;
    // A car that is passing another hides nothing, and takes no notice of that one.
    const auto look_along = [&](TicketId id) {
        const Ticket& own = street.files[id];
        for (id = own.ahead; id != TicketId::none; id = street.files[id].ahead) {
            const Ticket& ahead = street.files[id];
            if (driver.is_passing() && street.nose(ahead) < driver.pass.past + 0.5f) continue;
            const Driver& other = street.drivers[ahead.slot];
            const bool is_overtaking_it = driver.look.is_cyclist() && other.is_passing() &&
                                          street.tail(ahead) < other.pass.past;
            if (other.is_aside != driver.is_aside || is_overtaking_it) continue;
            if (ahead.slot != slot)
                heed(leader, {street.tail(ahead) - street.nose(own), street.speed(ahead.slot)});
            if (!other.is_passing()) return;
        }
    };
    for (const Step& step : driver.claim()) look_along(step.ticket);
    if (driver.is_changing()) look_along(driver.change.ticket);
    if (driver.has_barged) heed(leader, find_crossing_car(street, slot));
    if (street.holds.empty()) return leader;

    for (const Step& step : driver.claim())
        heed(leader, leader_among_holds(street, slot, step.lane, street.middle(slot) - step.start));
    if (driver.is_changing()) {
        const Ticket& old = street.files[driver.change.ticket];
        const Leader there =
            leader_among_holds(street, slot, old.lane, street.middle(slot) - old.start);
        if (there.speed > 1) heed(leader, there);  // it left room for whatever stands
    }
    return leader;
}

/// Metres that it may go and still have room to pull out round whatever may stay there.
float room_to_pull_out(const Street& street, Slot slot) {
    constexpr float needed = 9;  // metres
    const Driver& driver = street.drivers[slot];
    const Step& step = driver.berth_step();
    float room = Leader::nobody;
    for (const Hold& hold : street.holds.on(step.lane))
        if (const float gap = step.start + hold.stretch.from - street.nose(slot);
            hold.has_room_ahead && hold.owner != driver.id && gap > 0)
            room = std::min(room, gap - needed +
                                      hold.speed * std::abs(hold.speed) / (2 * Motions::slowing) +
                                      hold.speed);
    return room;
}

/// The most that a lorry or a bus can do by its next look: gravity slows it to the speed at which
/// its engine just keeps it going.
float climbing_speed(float speed, float slope) {
    constexpr float power = 9;  // watts for each kilogram
    constexpr float gravity = 9.81f;
    return std::max(power / (gravity * slope),
                    speed - gravity * slope * to_seconds(look_interval) / 2);
}

/// Sets the speeds that the road allows, as of the driver's next look.
void read_the_road(Street& street, Slot slot) {
    const RoadNetwork& network = street.network;
    const Driver& driver = street.drivers[slot];
    const float speed = street.speed(slot);
    const float middle = street.middle(slot);
    const Step& here = street.step_at(driver, middle);
    const LanePlace place = network.place_at(here.lane, middle - here.start);
    const std::uint32_t point = network.point_before(place);

    const float lead = speed * to_seconds(look_interval);
    const auto allowed_by = [&](const LanePoint& at, float along) {
        return at.safe_speed * at.safe_speed +
               2 * Motions::slowing * std::max(along - middle - lead, 0.0f);
    };
    const LanePoint& next = network.point(point + 1);
    float squared = allowed_by(next, here.start + to_metres(next.distance));
    const float horizon = middle + lead + speed * speed / (2 * Motions::slowing) + 1;
    for (const Step* step = &here + 1;
         step != driver.path.data() + driver.planned && step->start < horizon; ++step)
        squared = std::min(squared, allowed_by(network.points(step->lane).front(), step->start));

    if (!street.holds.empty() && !driver.is_passing() && !driver.is_changing())
        squared = std::min(
            squared, 2 * Motions::slowing * std::max(room_to_pull_out(street, slot) - lead, 0.0f));

    Motions& motions = street.motions;
    float limit = pace_on(network.lane(here.lane), driver.look, driver.eagerness);
    float highest = limit;
    if (const float slope = slope_between(network.point(point), next);
        slope > 0 && driver.look.vehicle().is_large())
        highest = std::min(highest, climbing_speed(speed, slope));
    if (driver.guest != nullptr && driver.guest->orders.speed) {
        // It gets up to that speed without easing off, and comes down to it at its own pace.
        highest = std::max(*driver.guest->orders.speed, speed);
        limit = 3 * highest;
    }
    if (driver.is_passing()) highest = std::min(highest, driver.pass.speed);
    motions(slot, Motions::bend_speed) = std::min(std::sqrt(squared), highest);
    motions(slot, Motions::desired_speed) = std::max({limit, speed, standing_speed});
    const glm::vec3 position = pose_between(network.point(point), next, place.offset).position;
    motions(slot, Motions::x) = position.x;
    motions(slot, Motions::y) = position.y;
}

}  // namespace

Leader leader_among_holds(const Street& street, Slot slot, LaneId lane, float station) {
    constexpr float meeting = 2;  // seconds that are left to whatever comes the other way
    const Driver& driver = street.drivers[slot];
    Leader leader;
    for (const Hold& hold : street.holds.on(lane)) {
        const float gap = hold.stretch.from - station - driver.length / 2;
        const bool is_ahead = hold.kind == Hold::Kind::reserved
                                  ? gap > 0
                                  : hold.stretch.from + hold.stretch.to > 2 * station;
        if (hold.owner == driver.id || !is_ahead ||
            (driver.is_passing() && hold.stretch.to < driver.pass.past + 0.5f &&
             !is_a_walker(hold.owner)) ||
            (driver.breaks_rules() && (hold.kind != Hold::Kind::body || hold.alignment < same_way)))
            continue;
        heed(leader, {gap + meeting * std::min(hold.speed, 0.0f), std::max(hold.speed, 0.0f)});
    }
    return leader;
}

void decide(Street& street, Slot slot) {
    Driver& driver = street.drivers[slot];
    if (street.speed(slot) > standing_speed) driver.moved_at = street.now;
    if (driver.is_changing() && street.middle(slot) - driver.length * axle_share >
                                    driver.change.start + driver.change.length)
        end_lane_change(street, slot);
    leave_passed_lanes(street, slot);
    if (driver.next_berth == nullptr) plan_passage(street, slot);
    if (driver.has_barged && street.tail(slot) > driver.berth_step().start + driver.berth->from)
        driver.has_barged = false;
    if (driver.guest != nullptr) follow_orders(street, slot);
    if (driver.is_passing()) return go_on_passing(street, slot);
    if (driver.leaves_stop_at != 0 || stop_ahead(street, slot)) return call_at_stop(street, slot);

    const auto is_in_its_lane = [&] { return driver.claimed == 1 && !driver.is_changing(); };
    if (driver.look.is_cyclist()) {
        use_cycle_lane(street, slot);
        if (driver.is_aside) return;
        let_traffic_by(street, slot);
    } else if (is_in_its_lane() && street.network.lane(driver.path[0].lane).abreast > 1) {
        consider_lane_change(street, slot, find_leader(street, slot));
    }
    if (driver.guest != nullptr && driver.guest->orders.speed == 0) return;
    if (is_in_its_lane() && !street.holds.empty()) consider_passing(street, slot);
    if (is_in_its_lane() && !driver.is_passing() && !street.cycling_lanes.empty())
        consider_overtaking(street, slot);
    if (driver.next_berth != nullptr && !driver.is_passing()) approach_passage(street, slot);
}

void watch_the_road(Street& street, Slot slot) {
    const Leader leader = find_leader(street, slot);
    street.motions(slot, Motions::gap) = leader.gap;
    street.motions(slot, Motions::leader_speed) = leader.speed;
    const Driver& driver = street.drivers[slot];
    float room =
        (driver.is_aside ? end_of_cycle_lane(street, driver) : driver.limit()) - street.nose(slot);
    if (driver.guest != nullptr)
        room = std::min(room, room_to_red_light(street, slot)) -
               (driver.guest->is_carried ? real_brakes : 0);
    street.motions(slot, Motions::room) =
        driver.leaves_stop_at != 0 ? 0 : stop_ahead(street, slot).value_or(room);
    read_the_road(street, slot);
}

void look_about(Street& street, Slot slot) {
    decide(street, slot);
    watch_the_road(street, slot);
}

/// Each pass follows the pointers that the last one fetched.
void prefetch(const Street& street, Slot first, Slot last) {
    const auto fetch = [](const auto& thing) { __builtin_prefetch(&thing); };
    const std::span<const Driver> drivers = std::span(street.drivers).subspan(first, last - first);
    for (const Driver& driver : drivers) {
        fetch(driver);
        fetch(driver.path[0]);
        fetch(driver.path[3]);
    }
    for (const Driver& driver : drivers) {
        fetch(*driver.berth);
        for (const Step& step : driver.claim()) fetch(street.files[step.ticket]);
        for (const Step& step : std::span(driver.path).first(driver.planned)) {
            fetch(street.network.lane(step.lane));
            fetch(street.network.lane(step.lane).signal);
        }
    }
    for (const Driver& driver : drivers) {
        fetch(street.network.points(driver.path[0].lane).front());
        for (const Step& step : driver.claim())
            if (const TicketId ahead = street.files[step.ticket].ahead; ahead != TicketId::none)
                fetch(street.files[ahead]);
    }
    for (const Driver& driver : drivers)
        for (const Step& step : driver.claim())
            if (const TicketId ahead = street.files[step.ticket].ahead; ahead != TicketId::none) {
                fetch(street.drivers[street.files[ahead].slot]);
                street.motions.prefetch(street.files[ahead].slot);
            }
}

}  // namespace malecon
