#include "walkers.hpp"

#include <glm/geometric.hpp>

#include <numbers>
#include <utility>

namespace malecon {
namespace {

constexpr float pace_spread = 0.15f;       // a share of the model's speed, either way
constexpr float short_of_the_kerb = 0.5f;  // metres before a crossing at which one waits
constexpr float asking_within = 3;         // metres of a crossing
constexpr Tick glance_interval = 6;

}  // namespace

std::unique_ptr<People> People::make(Surroundings around, std::uint64_t seed, Tick now) {
    return std::make_unique<Walkers>(std::move(around), seed, now);
}

Walkers::Walkers(Surroundings around, std::uint64_t seed, Tick now)
    : People(around.paths, mix(seed, 0x9e09), 2, now), around_(std::move(around)) {}

std::size_t Walkers::capacity() const {
    constexpr double tightest = 6;  // metres of path for each one who goes its way
    return static_cast<std::size_t>(network().traffic_metres() / tightest);
}

float Walkers::top_speed() const {
    return std::ranges::max(person_models, {}, &VehicleModel::eagerness).eagerness *
           (1 + pace_spread);
}

void Walkers::start_asleep(CarId id, const Placement& placement) {
    sleepers_.resize(id_limit());
    Sleeper& sleeper = sleepers_[index_of(id)];
    const float speed = placement.look.vehicle().eagerness *
                        Random(seed(), index_of(id)).between(1 - pace_spread, 1 + pace_spread);
    sleeper = {{placement.place, {sleeper.progress.route.junctions_passed, placement.itinerary}},
               now(),
               to_distance(speed * tick_seconds)};
}

Progress Walkers::progress_of(CarId id) const {
    if (!is_asleep(id)) return walkers_[slot_of(id)].progress;
    const Sleeper& sleeper = sleepers_[index_of(id)];
    Progress progress = sleeper.progress;
    cruise_of(id).travel(progress, std::uint64_t{sleeper.step} * (now() - sleeper.time));
    return progress;
}

void Walkers::catch_up(std::span<const CarId> ids) {
    for (const CarId id : ids) {
        sleepers_[index_of(id)].progress = progress_of(id);
        sleepers_[index_of(id)].time = now();
    }
}

Reach Walkers::reach(CarId id, Tick ticks) const {
    return cruise_of(id).reach(progress_of(id), sleepers_[index_of(id)].step * ticks,
                               look_of(id).radius() + straying);
}

Car Walkers::car(CarId id) const {
    Car person{.id = id, .look = look_of(id)};
    if (is_asleep(id)) {
        person.pose = network().pose_at(progress_of(id).place);
    } else {
        const Walker& walker = walkers_[slot_of(id)];
        person.pose = {{walker.place, walker.anchor.z}, walker.heading};
        person.speed = walker.speed;
        person.rolled = walker.walked;
        person.fall = walker.fall;
    }
    person.pose.position.z += around_.ground_at(person.pose.position);
    return person;
}

void Walkers::find_awake(const Reach& area, std::vector<Spot>& spots) const {
    for (const Walker& walker : walkers_)
        if (area.holds(walker.place))
            spots.push_back({walker.id, walker.place, look_of(walker.id).radius()});
}

void Walkers::leave_slot(CarId id, Slot slot) {
    if (walkers_[slot].claimed) crossings_.leave(*walkers_[slot].claimed, now());
    sleepers_[index_of(id)].progress = walkers_[slot].progress;
    sleepers_[index_of(id)].time = now();
    walkers_[slot] = walkers_.back();
    walkers_.pop_back();
}

/// One who would wake on a crossing in front of a car, or on top of somebody, is put elsewhere.
bool Walkers::take_new_slot(CarId id, const MayAppear& /*may_appear*/) {
    constexpr std::size_t lately = 256;  // the others have had time to find room
    const Sleeper& sleeper = sleepers_[index_of(id)];
    const float speed = to_metres(sleeper.step) * ticks_per_second;
    Walker walker{.id = id,
                  .progress = sleeper.progress,
                  .speed = speed,
                  .own_speed = speed,
                  .wanted_speed = speed,
                  .walked = static_cast<float>(index_of(id) % 64) / 16};
    if (network().lane(walker.progress.place.lane).is_turn)
        cruise_of(id).travel(walker.progress, 1);
    plan(walker);
    place_anchor(walker);
    walker.place = glm::vec2(walker.anchor) + walker.left() * walker.side;
    walker.heading = std::atan2(walker.forward.y, walker.forward.x);

    const auto touches = [&](glm::vec2 place, float radius) {
        return glm::distance(place, walker.place) < radius + Walker::radius;
    };
    if (std::ranges::any_of(
            std::span(walkers_).last(std::min(walkers_.size(), lately)),
            [&](const Walker& other) { return touches(other.place, Walker::radius); }) ||
        std::ranges::any_of(around_.posts_near(walker.place),
                            [&](const Post& post) { return touches(post.middle, post.radius); }))
        return false;
    if (const RoadId path = network().lane(walker.progress.place.lane).road; crossings_.has(path)) {
        if (!crossings_.try_stay(path, now())) return false;
        walker.claimed = path;
    }
    walkers_.push_back(walker);
    return true;
}

void Walkers::plan(Walker& walker) const {
    walker.next = {{walker.progress.place.lane, 0}, walker.progress.route};
    for (int lane = 0; lane < 2; ++lane) cruise_of(walker.id).enter_next_lane(walker.next);
    walker.may_go_on = !crossings_.has(network().lane(walker.next.place.lane).road);
}

void Walkers::place_anchor(Walker& walker) const {
    const std::uint32_t point = network().point_before(walker.progress.place);
    const LanePoint& from = network().point(point);
    const LanePoint& to = network().point(point + 1);
    walker.anchor = pose_between(from, to, walker.progress.place.offset).position;
    walker.forward = glm::normalize(glm::vec2(to.pose.position - from.pose.position));
}

void Walkers::approach_crossing(Walker& walker) {
    constexpr Tick giving_up_after = to_ticks(70);
    const Lane& lane = network().lane(walker.progress.place.lane);
    if (walker.may_go_on || to_metres(lane.length - walker.progress.place.offset) > asking_within)
        return;
    const RoadId crossing = network().lane(walker.next.place.lane).road;
    if (!walker.claimed && crossings_.try_enter(crossing, now())) {
        walker.claimed = crossing;
        walker.may_go_on = true;
    } else if (walker.claimed || !around_.cars_give_way ||
               (walker.waiting_since != 0 && now() - walker.waiting_since > giving_up_after)) {
        // Nobody waits at the far end of a crossing, where they would keep its claim.
        const LaneId turn = network().exit_from(lane, lane.first_exit, [&](LaneId exit) {
            return !crossings_.has(network().lane(exit).road);
        });
        walker.next.place.lane = network().lane(turn).first_exit;
        walker.next.route.itinerary = {};
        walker.may_go_on = true;
    }
    if (walker.may_go_on)
        walker.waiting_since = 0;
    else if (walker.waiting_since == 0)
        walker.waiting_since = now();
}

void Walkers::turn_round(Walker& walker) {
    LanePlace& place = walker.progress.place;
    const Lane& lane = network().lane(place.lane);
    if (walker.claimed && walker.claimed != lane.road)
        crossings_.leave(*std::exchange(walker.claimed, std::nullopt), now());
    place = {LaneId{static_cast<std::uint32_t>(place.lane) ^ 1U}, lane.length - 1 - place.offset};
    walker.progress.route.itinerary = {};
    walker.side = -walker.side;
    walker.waiting_since = walker.ticks_barred = 0;
    plan(walker);
    place_anchor(walker);
}

void Walkers::walk(Walker& walker) {
    constexpr float stopping = 4;           // metres a second squared
    constexpr float sidestep = 0.6f;        // metres a second
    constexpr float turning = 5;            // radians a second
    constexpr float odometer_limit = 1000;  // metres, so that it stays exact
    Distance& offset = walker.progress.place.offset;
    const Lane& lane = network().lane(walker.progress.place.lane);
    float wanted = walker.wanted_speed;
    if (!walker.may_go_on)
        wanted = std::min(wanted,
                          2 * std::max(to_metres(lane.length - offset) - short_of_the_kerb, 0.0f));
    walker.speed =
        std::clamp(wanted, walker.speed - stopping * tick_seconds,
                   walker.speed + look_of(walker.id).vehicle().acceleration * tick_seconds);

    offset += to_distance(walker.speed * tick_seconds);
    if (offset >= lane.length && !walker.may_go_on) offset = lane.length - 1;
    if (offset >= lane.length) {
        if (walker.claimed == lane.road)
            crossings_.leave(*std::exchange(walker.claimed, std::nullopt), now());
        walker.progress = walker.next;
        plan(walker);
    }
    const glm::vec2 before = walker.anchor;
    place_anchor(walker);
    walker.place += glm::vec2(walker.anchor) - before;
    const glm::vec2 astray = glm::vec2(walker.anchor) + walker.left() * walker.side - walker.place;
    if (const float length = glm::length(astray); length > 0)
        walker.place +=
            astray *
            std::min(sidestep * std::min(walker.speed + 0.2f, 1.0f) * tick_seconds / length, 0.1f);
    walker.walked = std::fmod(walker.walked + walker.speed * tick_seconds, odometer_limit);

    const glm::vec2 facing = walker.waiting_since != 0 && walker.speed < 0.1f
                                 ? network().points(walker.next.place.lane).front().pose.forward()
                                 : walker.forward;
    const float turn = std::remainder(std::atan2(facing.y, facing.x) - walker.heading,
                                      2 * std::numbers::pi_v<float>);
    walker.heading += std::clamp(turn / 6, -turning * tick_seconds, turning * tick_seconds);
}

void Walkers::move_awake() {
    constexpr float falling = 0.7f;         // seconds
    constexpr float hardest_shove = 0.04f;  // metres in a tick
    const bool is_player_among_them =
        player_ &&
        std::abs(player_->pose.position.z - around_.ground_at(player_->pose.position)) < 1;
    neighbourhood_.index(walkers_);
    knocked_down_ = 0;
    longest_wait_ = 0;
    for (Walker& walker : walkers_) {
        if (walker.fall > 0) {
            walker.fall = std::min(walker.fall + tick_seconds / falling, 1.0f);
            walker.speed = 0;
            continue;
        }
        if ((now() + index_of(walker.id)) % glance_interval == 0) {
            approach_crossing(walker);
            look_ahead(walker, walkers_, neighbourhood_, around_.posts_near(walker.place), now());
        }
        if (is_player_among_them && heed_player(walker, look_of(walker.id), *player_))
            ++knocked_down_;
        // Or one on a crossing and a driver who waits for it to clear would wait for ever.
        if (walker.ticks_barred > to_ticks(2)) turn_round(walker);
        walk(walker);
        jostle(walker, walkers_, neighbourhood_, hardest_shove);
        if (walker.waiting_since != 0)
            longest_wait_ = std::max(longest_wait_, now() - walker.waiting_since);
    }
}

}  // namespace malecon
