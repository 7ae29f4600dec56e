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

Leader find_leader(const Street& street, Slot slot) {
    Leader leader;
    const auto look_along = [&](TicketId id) {
        const Ticket& own = street.files[id];
        if (own.ahead == TicketId::none) return;
        const Ticket& ahead = street.files[own.ahead];
        if (ahead.slot != slot)
            heed(leader, {street.tail(ahead) - street.nose(own), street.speed(ahead.slot)});
    };
    const Driver& driver = street.drivers[slot];
    for (const Step& step : driver.claim()) look_along(step.ticket);
    if (driver.is_changing()) look_along(driver.change.ticket);
    if (!street.outsiders.empty()) heed(leader, find_outsider(street, slot));
    return leader;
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

    Motions& motions = street.motions;
    const float limit = network.lane(here.lane).speed_limit * driver.eagerness;
    motions(slot, Motions::bend_speed) = std::min(std::sqrt(squared), limit);
    motions(slot, Motions::desired_speed) = std::max(limit, speed);
    const glm::vec3 position = pose_between(network.point(point), next, place.offset).position;
    motions(slot, Motions::x) = position.x;
    motions(slot, Motions::y) = position.y;
}

}  // namespace

void decide(Street& street, Slot slot) {
    Driver& driver = street.drivers[slot];
    if (street.speed(slot) > standing_speed) driver.moved_at = street.now;
    if (driver.is_changing() && street.middle(slot) - driver.length * axle_share >
                                    driver.change.start + driver.change.length)
        end_lane_change(street, slot);
    leave_passed_lanes(street, slot);
    if (driver.next_berth == nullptr) plan_passage(street, slot);
    if (driver.claimed == 1 && !driver.is_changing() &&
        street.network.lane(driver.path[0].lane).abreast > 1)
        consider_lane_change(street, slot, find_leader(street, slot));
    if (driver.next_berth != nullptr) approach_passage(street, slot);
}

void watch_the_road(Street& street, Slot slot) {
    const Leader leader = find_leader(street, slot);
    street.motions(slot, Motions::gap) = leader.gap;
    street.motions(slot, Motions::leader_speed) = leader.speed;
    street.motions(slot, Motions::room) = street.drivers[slot].limit() - street.nose(slot);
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
