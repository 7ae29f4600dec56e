#include "idm_fleet.hpp"

#include <glm/common.hpp>
#include <tbb/parallel_for.h>

#include <utility>

namespace malecon {
namespace {

constexpr float tightest_packing = 22;  // metres of lane for each car; more would stand for good
constexpr float most_eagerness = 1.1f;  // over that of the vehicle's average driver

}  // namespace

IdmFleet::IdmFleet(const RoadNetwork& network, std::uint64_t seed, float pace)
    : Fleet(network, seed),
      own_street_(std::make_unique<Street>(network, Fleet::seed())),
      street_(*own_street_),
      slots_(street_.slots) {
    street_.pace = pace;
    const float keenest =
        std::ranges::max(vehicle_models, {}, &VehicleModel::eagerness).eagerness * most_eagerness;
    for (const Lane& lane : network.lanes())
        top_speed_ = std::max(top_speed_, lane.speed_limit * keenest);
}

IdmFleet::IdmFleet(Street& street, std::uint64_t seed, std::uint32_t first_id,
                   std::vector<Slot>& slots, float top_speed)
    : Fleet(street.network, seed, usual_spacing, street.now),
      street_(street),
      first_id_(first_id),
      slots_(slots),
      top_speed_(top_speed * most_eagerness) {}

std::size_t IdmFleet::capacity() const {
    return static_cast<std::size_t>(std::ceil(network().traffic_metres() / tightest_packing));
}

float IdmFleet::top_speed() const {
    constexpr float sidesteps = 1.3f;  // sleepers change lanes in no time
    return top_speed_ * sidesteps;
}

float IdmFleet::crowding() const {
    return static_cast<float>(static_cast<double>(expected_size()) / network().cars_at_unit_flow());
}

Leg::Traveller IdmFleet::traveller(CarId id) const {
    const VehicleModel& vehicle = look_of(id).vehicle();
    Random random(seed(), index_of(id));
    return {{&network(), street_.seed, in_street(id), look_of(id), &street_.cycling_lanes},
            {.eagerness = vehicle.eagerness * random.between(2 - most_eagerness, most_eagerness) *
                          street_.pace,
             .headway = random.between(1.0f, 1.5f) / street_.pace,
             .acceleration = vehicle.acceleration * random.between(0.85f, 1.15f),
             .braking = random.between(2.0f, 2.6f)}};
}

void IdmFleet::reserve(std::size_t size, std::size_t awake) {
    constexpr std::size_t tickets_per_car = 4;
    const std::size_t all = street_.drivers.capacity() + awake - std::exchange(reserved_, awake);
    street_.drivers.reserve(all);
    street_.motions.reserve(all);
    street_.files.reserve(tickets_per_car * all);
    laggards_.reserve(awake);
    reserve_large(coasts_, size);
    reserve_large(slots_, size);
}

void IdmFleet::start_asleep(CarId id, const Placement& placement) {
    coasts_.resize(id_limit());
    slots_.resize(id_limit(), no_slot);
    Coast& coast = coasts_[index_of(id)];
    coast = {placement.place.lane,
             to_metres(placement.place.offset),
             top_speed_,
             now(),
             {coast.route.junctions_passed, placement.itinerary},
             crowding()};
}

void IdmFleet::leave_slot(CarId id, Slot /*slot*/) {
    coasts_[index_of(id)] = coast_now(id);
    guests_.drop_course(in_street(id));
    guests_.drop_body(in_street(id));
}

bool IdmFleet::take_new_slot(CarId id, const MayAppear& may_appear) {
    return join_street(street_, in_street(id), look_of(id), traveller(id).temperament,
                       coast_now(id), may_appear);
}

void IdmFleet::catch_up(std::span<const CarId> ids) {
    constexpr std::uint64_t worth_sharing = to_ticks(6000);  // slept through, by all together
    constexpr std::size_t fewest_in_step = 32;
    laggards_.clear();
    std::uint64_t lag = 0;
    for (const CarId id : ids) {
        network().lane(coasts_[index_of(id)].lane).prefetch();
        lag += now() - coasts_[index_of(id)].time;
    }
    for (const CarId id : ids) laggards_.push_back(traveller(id));
    if (lag < worth_sharing) return take_legs(laggards_);
    tbb::parallel_for(
        tbb::blocked_range<std::size_t>(0, laggards_.size(), fewest_in_step),
        [&](const auto& part) {
            take_legs(std::span(laggards_).subspan(part.begin(), part.size()));
        },
        tbb::static_partitioner());
}

/// They go in step, so that each one's next lanes are fetched meanwhile.
void IdmFleet::take_legs(std::span<Leg::Traveller> sleepers) {
    for (std::size_t going = sleepers.size(); going > 0;)
        for (std::size_t i = going; i-- > 0;) {
            Coast& coast = coasts_[index_of(in_fleet(sleepers[i].navigator.car))];
            const Leg leg(sleepers[i], coast);
            if (leg.next().time > now()) {
                sleepers[i] = sleepers[--going];
                continue;
            }
            coast = leg.next();
            const Lane& lane = network().lane(coast.lane);
            for (std::size_t choice = 0; choice < lane.exit_count; ++choice)
                network().lane(lane.exit(choice)).prefetch();
        }
}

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
    const Slot slot = slots_[index_of(id)];
    Coast coast = slot == no_slot ? street_.bodies.at(in_street(id)).left : street_.coast_of(slot);
    coast.time = now();
    coast.crowding = crowding();
    return coast;
}

Reach IdmFleet::reach(CarId id, Tick ticks) const {
    const RoadNetwork& roads = network();
    const Leg::Traveller sleeper = traveller(id);
    Leg leg(sleeper, leg_start_of(id, sleeper));
    Coast from = leg.at(now());
    const float radius = look_of(id).radius();
    const glm::vec2 start = roads.pose_at(roads.place_at(from.lane, from.offset)).position;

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
    const Slot slot = slots_[index_of(id)];
    Car car = slot == no_slot ? street_.bodies.at(in_street(id)).car : street_.car(slot);
    car.id = id;
    return car;
}

void IdmFleet::find_awake(const Reach& area, std::vector<Spot>& spots) const {
    // Each is known by where it was on its lane at its last look.
    constexpr float off_its_lane = 4.5f;  // metres
    const float strays = off_its_lane + top_speed_ * to_seconds(look_interval);
    const Reach wider{area.min - strays, area.max + strays};
    street_.motions.for_each_within(wider.min, wider.max, [&](Slot slot, glm::vec2 at) {
        if (const CarId id = in_fleet(street_.drivers[slot].id); index_of(id) < id_limit())
            spots.push_back({id, at, largest_radius + strays});
    });
    for (const auto& [id, body] : street_.bodies)
        if (has(in_fleet(id)) && wider.holds(body.car.pose.position))
            spots.push_back({in_fleet(id), body.car.pose.position, largest_radius});
}

bool IdmFleet::is_queueing(CarId id) const {
    constexpr float slow = 3;    // metres a second
    constexpr float close = 15;  // metres
    const Slot slot = slots_[index_of(id)];
    return slot != no_slot && street_.motions(slot, Motions::leader_speed) < slow &&
           street_.motions(slot, Motions::gap) < close;
}

}  // namespace malecon
