// Cars joining the awake ones, in order and with room, and leaving them.
#include <glm/geometric.hpp>

#include "street.hpp"

namespace malecon {
namespace {

constexpr float farthest_setback = 180;  // metres; so one queue cannot wake the city
constexpr float least_waking_gap = jam_distance + 0.2f;

/// The speed from which a car can come down to `final_speed` within `metres`.
float speed_to_stop_in(float metres, float final_speed) {
    return std::sqrt(final_speed * final_speed + 2 * Motions::slowing * std::max(metres, 0.0f));
}

Driver driver_of(const Street& street, CarId id, Look look, const Temperament& temperament) {
    Driver driver;
    driver.id = id;
    driver.look = look;
    driver.length = look.vehicle().length;
    driver.eagerness = temperament.eagerness;
    driver.moved_at = street.now;
    driver.settled_at = street.now + 1;
    return driver;
}

/// Gives a driver a slot and a place in the file. It has yet to look about it.
Slot append(Street& street, const Driver& model, const Temperament& temperament, const Coast& coast,
            float station, float speed, Berth& berth) {
    const auto slot = static_cast<Slot>(street.drivers.size());
    const TicketId behind = street.neighbours_at(coast.lane, station).behind;
    Driver& driver = street.drivers.emplace_back(model);
    street.slot_of(driver) = slot;
    driver.path[0] = {coast.lane, 0, coast.route, street.files.join(coast.lane, slot, 0, behind)};
    driver.claimed = driver.planned = 1;
    driver.berth = &berth;
    berth.booked += driver.booking();

    Motions& motions = street.motions;
    motions.grow();
    motions(slot, Motions::along) = station;
    motions(slot, Motions::speed) = speed;
    motions(slot, Motions::acceleration) = 0;
    motions(slot, Motions::desired_speed) =
        std::max(speed, street.network.lane(coast.lane).speed_limit);
    motions(slot, Motions::headway) = temperament.headway;
    motions(slot, Motions::pull) = temperament.acceleration;
    motions(slot, Motions::braking) = temperament.braking;
    return slot;
}

class Joiner {
public:
    Joiner(Street& street, const Driver& driver, const Temperament& temperament,
           const Fleet::MayAppear& may_appear)
        : street_(street), driver_(driver), temperament_(temperament), may_appear_(may_appear) {}

    /// Goes back along the lanes until it finds a place.
    bool join(Coast coast) {
        for (float searched = 0; searched < farthest_setback;) {
            const std::span<Berth> berths = street_.conflicts.of(coast.lane).berths;
            for (auto berth = berths.rbegin(); berth != berths.rend(); ++berth)
                if (berth->from <= coast.offset &&
                    try_berth(coast, *berth, coast.offset - (farthest_setback - searched)))
                    return true;
            searched += coast.offset + 1;
            if (!step_back(coast)) break;
        }
        return false;
    }

private:
    bool step_back(Coast& coast) const {
        const RoadNetwork& network = street_.network;
        const std::span<const LaneId> entries = network.entries(coast.lane);
        if (entries.empty()) return false;  // as a bus lane may be
        const std::size_t first = mix(index_of(driver_.id), index_of(coast.lane)) % entries.size();
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const LaneId entry = entries[(first + i) % entries.size()];
            if (!street_.navigator(driver_).fits(entry)) continue;
            if (network.lane(coast.lane).is_turn) {
                const Itinerary rest =
                    coast.route.itinerary.full() ? Itinerary() : coast.route.itinerary;
                coast.route = {coast.route.junctions_passed - 1,
                               rest.preceded_by(index_of(coast.lane) -
                                                index_of(network.lane(entry).first_exit))};
            }
            coast.lane = entry;
            coast.offset = network.lane(entry).metres();
            return true;
        }
        return false;
    }

    bool try_berth(const Coast& coast, Berth& berth, float earliest) {
        constexpr float stride = 3;  // metres
        if (!has_room_for(driver_, berth, berth.booked)) return false;
        const float half = driver_.length / 2;
        float station = std::clamp(coast.offset, berth.from + half, berth.to - half);
        while (station >= std::max(berth.from + half, earliest)) {
            const auto [ahead, behind] = street_.neighbours_at(coast.lane, station);
            float speed = coast.speed;
            if (ahead != TicketId::none) {
                const Ticket& leader = street_.files[ahead];
                const float gap = street_.tail(leader) - station - half - least_waking_gap;
                if (gap < 0) {
                    station += gap - 0.01f;
                    continue;
                }
                speed = std::min({speed, speed_to_stop_in(gap / 2, street_.speed(leader.slot)),
                                  2 * gap / temperament_.headway});
            }
            const glm::vec2 centre =
                street_.network.pose_at(street_.network.place_at(coast.lane, station)).position;
            if (leaves_room(behind, berth, station - half, speed) &&
                !street_.is_held(
                    coast.lane, {station - half - largest_radius,
                                 station + half +
                                     std::max(largest_radius, speed * speed / Motions::slowing)}) &&
                may_appear_({driver_.id, centre, driver_.look.radius()})) {
                enter(coast, berth, station, speed, behind);
                return true;
            }
            station -= stride;
        }
        return false;
    }

    bool leaves_room(TicketId behind, const Berth& berth, float tail, float speed) const {
        if (behind == TicketId::none) return true;
        const Ticket& follower = street_.files[behind];
        const float gap = tail - street_.nose(follower) - least_waking_gap;
        const bool stops_short =
            street_.drivers[follower.slot].limit() - follower.start <= berth.to + 0.01f;
        return gap >= 0 && (stops_short || street_.waits_in(follower, &berth)) &&
               street_.speed(follower.slot) <= speed_to_stop_in(gap / 2, speed);
    }

    void enter(const Coast& coast, Berth& berth, float station, float speed, TicketId behind) {
        const Slot slot = append(street_, driver_, temperament_, coast, station, speed, berth);
        Motions& motions = street_.motions;
        look_about(street_, slot);
        motions(slot, Motions::speed) =
            std::min({speed, speed_to_stop_in(motions(slot, Motions::room), 0),
                      motions(slot, Motions::bend_speed),
                      speed_to_stop_in(motions(slot, Motions::gap) - jam_distance,
                                       motions(slot, Motions::leader_speed))});
        if (behind != TicketId::none) look_about(street_, street_.files[behind].slot);
    }

    Street& street_;
    const Driver& driver_;
    const Temperament& temperament_;
    const Fleet::MayAppear& may_appear_;
};

}  // namespace

bool join_street(Street& street, CarId id, Look look, const Temperament& temperament, Coast coast,
                 const Fleet::MayAppear& may_appear) {
    const Driver driver = driver_of(street, id, look, temperament);
    return Joiner(street, driver, temperament, may_appear).join(coast);
}

bool barge_into_street(Street& street, CarId id, Look look, LanePlace place, float speed,
                       Guest& guest) {
    constexpr float overhang =
        0.5f;  // metres past a berth's end, within which it may still wait there
    const Temperament temperament{.eagerness = street.pace, .acceleration = 2.2f};
    Driver driver = driver_of(street, id, look, temperament);
    driver.guest = &guest;
    const float station = to_metres(place.offset);
    const std::span<Berth> berths = street.conflicts.of(place.lane).berths;
    const auto ahead = std::ranges::find_if(berths, [&](const Berth& berth) {
        return berth.to + overhang > station + driver.length / 2;
    });
    Berth passed{{0, street.network.lane(place.lane).metres()}};
    driver.has_barged = true;
    const Slot slot = append(street, driver, temperament, {place.lane, station}, station, speed,
                             ahead == berths.end() ? passed : *ahead);
    plan_passage(street, slot);
    if (ahead == berths.end() && street.drivers[slot].next_berth == nullptr) {
        leave_street(street, slot);
        return false;
    }
    if (ahead == berths.end()) take_passage(street, slot, true);
    look_about(street, slot);
    return true;
}

bool is_quiet(Street& street, const Placement& placement) {
    constexpr float elbow_room = 18;  // metres to the next car, each way
    constexpr int lanes_ahead = 2;
    constexpr float always_tolerable = 15;  // metres booked: two cars
    const float station = to_metres(placement.place.offset);
    const auto [ahead, behind] = street.neighbours_at(placement.place.lane, station);
    if ((ahead != TicketId::none && street.tail(street.files[ahead]) - station < elbow_room) ||
        (behind != TicketId::none && station - street.nose(street.files[behind]) < elbow_room))
        return false;

    Itinerary itinerary = placement.itinerary;
    LaneId id = placement.place.lane;
    for (int passed = 0;; ++passed) {
        // Laying out a far neighbourhood would take milliseconds.
        for (const Berth& berth : street.conflicts.is_laid_out(id)
                                      ? street.conflicts.laid_out(id).berths
                                      : std::span<Berth>())
            if (berth.booked > std::max(placement.fullest * berth.length(), always_tolerable))
                return false;
        if (itinerary.empty() || passed == lanes_ahead) return true;
        id = street.network.lane(street.network.lane(id).exit(itinerary.take_next())).first_exit;
    }
}

void leave_street(Street& street, Slot slot) {
    Driver& driver = street.drivers[slot];
    if (driver.is_changing()) end_lane_change(street, slot);
    for (const Step& step : driver.claim()) street.files.leave(step.ticket);
    driver.berth->release(driver.booking());

    street.holds.set(driver.id, {});
    street.slot_of(driver) = no_slot;
    if (driver.guest != nullptr) street.guests.erase(driver.id);

    street.motions.remove(slot);
    if (&driver != &street.drivers.back()) {
        driver = street.drivers.back();
        street.slot_of(driver) = slot;
        for (const Step& step : driver.claim()) street.files[step.ticket].slot = slot;
        if (driver.is_changing()) street.files[driver.change.ticket].slot = slot;
    }
    street.drivers.pop_back();
    if (slot < street.drivers.size()) look_about(street, slot);  // or it might miss its turn
}

}  // namespace malecon
