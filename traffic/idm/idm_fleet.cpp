#include "idm_fleet.hpp"

#include <glm/common.hpp>
#include <numbers>

namespace malecon {
namespace {

constexpr float tightest_packing = 22;  // metres of lane for each car; more would stand for good
constexpr float most_eagerness = 1.1f;  // over that of the vehicle's average driver
constexpr Tick longest_traced_reach = to_ticks(13);  // past this, a square around the car will do

}  // namespace

IdmFleet::IdmFleet(const RoadNetwork& network, std::uint64_t seed)
    : Fleet(network, seed), street_(network, Fleet::seed()) {
    const float keenest =
        std::ranges::max(vehicle_models, {}, &VehicleModel::eagerness).eagerness * most_eagerness;
    for (const Lane& lane : network.lanes())
        top_speed_ = std::max(top_speed_, lane.speed_limit * keenest);
}

std::size_t IdmFleet::capacity() const {
    return static_cast<std::size_t>(std::ceil(network().traffic_metres() / tightest_packing));
}

float IdmFleet::crowding() const {
    return static_cast<float>(static_cast<double>(expected_size()) / network().cars_at_unit_flow());
}

Leg::Traveller IdmFleet::traveller(CarId id) const {
    const VehicleModel& vehicle = look_of(id).vehicle();
    Random random(seed(), index_of(id));
    return {{network(), seed(), id, vehicle.is_large()},
            {.eagerness = vehicle.eagerness * random.between(2 - most_eagerness, most_eagerness),
             .headway = random.between(1.0f, 1.5f),
             .acceleration = vehicle.acceleration * random.between(0.85f, 1.15f),
             .braking = random.between(2.0f, 2.6f)}};
}

void IdmFleet::start_asleep(CarId id, const Placement& placement) {
    coasts_.resize(id_limit());
    Coast& coast = coasts_[index_of(id)];
    coast = {placement.place.lane,
             to_metres(placement.place.offset),
             top_speed_,
             now(),
             {coast.route.junctions_passed, placement.itinerary},
             crowding()};
}

void IdmFleet::move_awake(const std::optional<Car>& player) {
    street_.now = now();
    street_.player = player;
    const Tick turn = now() % look_interval;
    if (turn == 0) longest_wait_before_ = std::exchange(longest_wait_, 0);

    // Neighbours in memory look together, a few at a time.
    constexpr Slot batch = 4;
    const auto count = static_cast<Slot>(street_.drivers.size());
    for (Slot first = turn * batch; first < count; first += look_interval * batch)
        for (Slot slot = first; slot < std::min(first + batch, count); ++slot) {
            look_about(street_, slot);
            longest_wait_ = std::max(longest_wait_, now() - street_.drivers[slot].moved_at);
        }
    street_.motions.advance();
}

void IdmFleet::leave_slot(CarId id, Slot slot) {
    coasts_[index_of(id)] = coast_now(id);
    leave_street(street_, slot);
    if (slot < street_.drivers.size()) look_about(street_, slot);  // or it might miss its turn
}

bool IdmFleet::take_new_slot(CarId id, const MayAppear& may_appear) {
    return join_street(street_, id, look_of(id), traveller(id).temperament, coast_now(id),
                       may_appear);
}

void IdmFleet::catch_up(CarId id) { coasts_[index_of(id)] = leg_start_of(id, traveller(id)); }

Coast IdmFleet::leg_start_of(CarId id, const Leg::Traveller& traveller) const {
    if (!is_asleep(id)) return coast_now(id);
    Coast coast = coasts_[index_of(id)];
    for (Leg leg(traveller, coast); leg.next().time <= now(); leg = Leg(traveller, coast))
        coast = leg.next();
    return coast;
}

Coast IdmFleet::coast_now(CarId id) const {
    if (is_asleep(id)) {
        const Leg::Traveller sleeper = traveller(id);
        return Leg(sleeper, leg_start_of(id, sleeper)).at(now());
    }
    const Slot slot = slot_of(id);
    const Step& step = street_.step_at(street_.drivers[slot], street_.middle(slot));
    return {step.lane, street_.middle(slot) - step.start, street_.speed(slot), now(), step.route,
            crowding()};
}

Reach IdmFleet::reach(CarId id, Tick ticks) const {
    const RoadNetwork& roads = network();
    const Leg::Traveller sleeper = traveller(id);
    Leg leg(sleeper, leg_start_of(id, sleeper));
    Coast from = leg.at(now());
    const float radius = look_of(id).radius();
    const glm::vec2 start = roads.pose_at(roads.place_at(from.lane, from.offset)).position;
    if (ticks > longest_traced_reach) {
        constexpr float sidesteps = 1.3f;  // sleepers change lanes in no time
        const float metres = top_speed_ * to_seconds(ticks) * sidesteps + radius;
        return {start - metres, start + metres};
    }

    Reach box{start, start};
    const auto add = [&](glm::vec2 at) { box = {glm::min(box.min, at), glm::max(box.max, at)}; };
    for (const Tick end = now() + ticks;; from = leg.next(), leg = Leg(sleeper, from)) {
        const LanePlace first = roads.place_at(from.lane, from.offset);
        const LanePlace last =
            roads.place_at(from.lane, leg.at(std::min(end, leg.next().time)).offset);
        for (const LanePlace place : {first, last}) add(roads.pose_at(place).position);
        for (const LanePoint& point : roads.points(from.lane))
            if (point.distance > first.offset && point.distance < last.offset)
                add(point.pose.position);
        if (leg.next().time > end) return {box.min - radius, box.max + radius};
    }
}

LanePlace IdmFleet::place_of(CarId id) const {
    const Coast coast = coast_now(id);
    return network().place_at(coast.lane, coast.offset);
}

Car IdmFleet::car(CarId id) const {
    if (is_asleep(id)) {
        const Coast coast = coast_now(id);
        return {id, network().pose_at(network().place_at(coast.lane, coast.offset)), coast.speed,
                look_of(id)};
    }
    const Slot slot = slot_of(id);
    const Driver& driver = street_.drivers[slot];
    const float middle = street_.middle(slot);
    const Pose pose = street_.pose_at(driver, middle);
    const Step& step = street_.step_at(driver, middle + driver.length * axle_share);
    const Pose wheels = network().pose_at(
        network().place_at(step.lane, middle + driver.length * axle_share - step.start));
    const float curvature =
        std::remainder(wheels.heading - pose.heading, 2 * std::numbers::pi_v<float>) /
        (driver.length * axle_share);
    return {id,
            pose,
            street_.speed(slot),
            driver.look,
            lamps_of(slot),
            curvature,
            driver.rolled + middle,
            (wheels.position.z - pose.position.z) / (driver.length * axle_share)};
}

Lamps IdmFleet::lamps_of(Slot slot) const {
    constexpr float notice = 35;  // metres before a turn
    const Driver& driver = street_.drivers[slot];
    Side side = Side::neither;
    for (const Step& step : std::span(driver.path).first(driver.planned)) {
        const Lane& lane = network().lane(step.lane);
        if (side == Side::neither && step.start < street_.nose(slot) + notice &&
            step.start + lane.metres() > street_.middle(slot))
            side = lane.side;
    }
    if (driver.is_changing()) side = driver.change.shift.y > 0 ? Side::right : Side::left;
    const float acceleration = street_.motions(slot, Motions::acceleration);
    return {acceleration < -0.7f || (street_.speed(slot) < 0.5f && acceleration < 0.2f),
            side == Side::left, side == Side::right};
}

void IdmFleet::find_awake(const Reach& area, std::vector<Spot>& spots) const {
    // Each is known by where it was on its lane at its last look.
    constexpr float off_its_lane = 4.5f;  // metres
    const float strays = off_its_lane + top_speed_ * to_seconds(look_interval);
    const Reach wider{area.min - strays, area.max + strays};
    const Motions& motions = street_.motions;
    for (Slot slot = 0; slot < awake().size(); ++slot)
        if (const glm::vec2 at{motions(slot, Motions::x), motions(slot, Motions::y)};
            wider.holds(at))
            spots.push_back({awake()[slot], at, largest_radius + strays});
}

bool IdmFleet::is_queueing(CarId id) const {
    constexpr float slow = 3;    // metres a second
    constexpr float close = 15;  // metres
    return street_.motions(slot_of(id), Motions::leader_speed) < slow &&
           street_.motions(slot_of(id), Motions::gap) < close;
}

}  // namespace malecon
