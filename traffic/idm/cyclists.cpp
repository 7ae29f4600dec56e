// Cyclists are drivers like any other, but slow, and they keep to the edge of the road.
#include <glm/common.hpp>
#include <malecon/traffic/people.hpp>

#include "circuits.hpp"
#include "idm_fleet.hpp"

namespace malecon {
namespace {

class Cyclists final : public IdmFleet {
public:
    Cyclists(Street& street, std::uint64_t seed)
        : IdmFleet(street, mix(seed, 0xb1ce), first_cyclist_id, street.cyclist_slots,
                   person_models.back().eagerness) {
        street.cycling_lanes = cycling_lanes_of(network());
        for (const Lane& lane : network().lanes())
            if (!lane.is_turn && suits(network().id_of(lane))) metres_ += lane.metres();
    }

    std::size_t capacity() const override {
        constexpr double tightest = 200;  // metres of lane for each; more would be the traffic
        return static_cast<std::size_t>(metres_ / tightest);
    }
    Look look_for(LaneId /*lane*/, Random& random) const override {
        return {Look::first_prop - 1, static_cast<std::uint8_t>(random.bits())};
    }
    bool suits(LaneId lane) const override {
        return street().cycling_lanes[index_of(lane)] && network().is_outermost_in_use(lane);
    }

    Car car(CarId id) const override {
        Car cyclist = IdmFleet::car(id);
        cyclist.lamps = {};
        if (is_down(id))
            cyclist.fall = std::min(
                to_seconds(now() + 1 - street().bodies.at(in_street(id)).moved_at) / falling_time,
                1.0f);
        return cyclist;
    }

    std::size_t meet(const Car& player) override {
        near_.clear();
        find_awake({glm::vec2(player.pose.position), glm::vec2(player.pose.position)}, near_);
        std::size_t knocked_down = 0;
        for (const Spot& spot : near_) {
            Car cyclist = car(spot.id);
            if (is_down(spot.id) || !knocks_down(player, cyclist.pose, cyclist.look)) continue;
            cyclist.id = in_street(spot.id);
            cyclist.speed = 0;
            guests().wreck(cyclist);
            ++knocked_down;
        }
        return knocked_down;
    }

private:
    double metres_ = 0;
    std::vector<Spot> near_;
};

/// Whether the cars next to it in the file leave it room, and the one behind can brake for it.
bool has_gap_to_join(const Street& street, Slot slot) {
    constexpr float least_gap = 1;  // metres
    constexpr float braking = 3;    // metres a second squared
    const Driver& driver = street.drivers[slot];
    const Ticket& own = street.files[driver.path[0].ticket];
    const auto next_car = [&](TicketId Ticket::*way) {
        TicketId id = own.*way;
        while (id != TicketId::none && street.drivers[street.files[id].slot].is_aside)
            id = street.files[id].*way;
        return id == TicketId::none ? nullptr : &street.files[id];
    };
    const auto can_follow = [&](const Ticket& behind, const Ticket& ahead) {
        const float speed = street.speed(behind.slot);
        const float other = street.speed(ahead.slot);
        return street.tail(ahead) - street.nose(behind) >
               least_gap + std::max(speed * speed - other * other, 0.0f) / (2 * braking);
    };
    const Ticket* ahead = next_car(&Ticket::ahead);
    const Ticket* behind = next_car(&Ticket::behind);
    return (ahead == nullptr || can_follow(own, *ahead)) &&
           (behind == nullptr ||
            (can_follow(*behind, own) &&
             street.drivers[behind->slot].limit() - behind->start <= driver.limit() + 0.01f));
}

}  // namespace

/// The largest part of the streets, short of fast roads, within which one can get everywhere.
std::vector<bool> cycling_lanes_of(const RoadNetwork& network) {
    constexpr float highest_limit = 65 * kilometres_per_hour;
    std::vector<float> lengths;
    std::vector<Edge> edges;
    for (const Lane& lane : network.lanes()) {
        const auto id = static_cast<std::uint32_t>(lengths.size());
        lengths.push_back(lane.metres());
        if (!lane.carries_traffic() || lane.speed_limit > highest_limit ||
            network.road(lane.road).road_class == RoadClass::motorway)
            continue;
        for (std::size_t choice = 0; choice < lane.exit_count; ++choice)
            edges.push_back({id, static_cast<std::uint32_t>(lane.exit(choice))});
    }
    std::vector<bool> lanes;
    for (const std::uint32_t circuit : find_circuits(lengths, edges)) lanes.push_back(circuit == 0);
    return lanes;
}

std::unique_ptr<Fleet> make_cyclists(Fleet& cars, std::uint64_t seed) {
    return std::make_unique<Cyclists>(cars.guests().street(), seed);
}

/// In a junction, it keeps within the ground that a car would cover.
float cycling_offset(const RoadNetwork& network, LaneId id, float station) {
    constexpr float in_junctions = 0.55f;  // metres, as is the next
    constexpr float from_edge = 0.45f;
    const Lane& lane = network.lane(id);
    float offset = in_junctions;
    if (const Road& road = network.road(lane.road); !lane.is_turn && !road.is_single_track)
        offset = glm::mix(
            offset, road.lane_width / 2 + (lane.has_cycle_lane ? cycle_lane_width / 2 : -from_edge),
            glm::smoothstep(3.0f, cycle_taper, std::min(station, lane.metres() - station)));
    return offset * network.kerb_side();
}

float end_of_cycle_lane(const Street& street, const Driver& driver) {
    return std::min(street.network.lane(driver.path[0].lane).metres() - cycle_taper,
                    driver.limit() - 2 * driver.booking());
}

void use_cycle_lane(Street& street, Slot slot) {
    constexpr float joining_within = 16;  // metres of the end
    Driver& driver = street.drivers[slot];
    if (driver.claimed > 1 || !street.network.lane(driver.path[0].lane).has_cycle_lane) return;
    const bool is_near_end = street.nose(slot) > end_of_cycle_lane(street, driver) - joining_within;
    if (driver.is_aside) {
        refile(street, slot);
        driver.is_aside = !is_near_end || !has_gap_to_join(street, slot);
    } else {
        driver.is_aside =
            !is_near_end && street.tail(slot) > std::max(cycle_taper, driver.berth->from);
    }
}

void let_traffic_by(Street& street, Slot slot) {
    constexpr float close = 20;  // metres
    constexpr Tick a_while = to_ticks(5);
    constexpr int tries = 12;
    Driver& driver = street.drivers[slot];
    if (driver.claimed > 1 || driver.planned < 2) return;
    const Ticket& own = street.files[driver.path[0].ticket];
    const Ticket* behind = own.behind == TicketId::none ? nullptr : &street.files[own.behind];
    if (behind == nullptr || street.tail(own) - street.nose(*behind) > close) {
        driver.followed_since = 0;
        return;
    }
    if (driver.followed_since == 0) driver.followed_since = street.now;
    const Driver& follower = street.drivers[behind->slot];
    if (street.now - driver.followed_since < a_while || follower.look.is_cyclist() ||
        driver.detours >= tries ||
        std::ranges::count(std::span(follower.path).first(follower.planned), driver.path[1].lane,
                           &Step::lane) == 0)
        return;
    ++driver.detours;
    plan_passage(street, slot);
}

}  // namespace malecon
