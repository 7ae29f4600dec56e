#include "walkers.hpp"

#include <glm/geometric.hpp>
#include <malecon/traffic/footprint.hpp>

#include <numbers>
#include <utility>

namespace malecon {
namespace {

constexpr float pace_spread = 0.15f;       // a share of the model's speed, either way
constexpr float short_of_the_kerb = 0.5f;  // metres before a crossing at which one waits
constexpr float asking_within = 3;         // metres of a crossing
constexpr Tick glance_interval = 6;

}  // namespace

std::unique_ptr<Fleet> make_walkers(Surroundings around, std::uint64_t seed, Tick now) {
    return std::make_unique<Walkers>(std::move(around), seed, now);
}

Walkers::Walkers(Surroundings around, std::uint64_t seed, Tick now)
    : Fleet(around.paths, mix(seed, 0x9e09), 2, now), around_(std::move(around)) {}

std::size_t Walkers::capacity() const {
    constexpr double tightest = 6;  // metres of path for each one who goes its way
    return static_cast<std::size_t>(network().traffic_metres() / tightest);
}

float Walkers::top_speed() const {
    const auto on_foot = std::span(person_models).first(person_models.size() - 1);
    return std::ranges::max(on_foot, {}, &VehicleModel::eagerness).eagerness * (1 + pace_spread);
}

/// Of ten threes, one is a party and three have a pair.
CarId Walkers::first_of_party(CarId id) const {
    constexpr std::array<std::size_t, 10> sizes{3, 2, 2, 2, 1, 1, 1, 1, 1, 1};
    const std::size_t rank = index_of(id) % 3;
    return rank < sizes[mix(0, index_of(id) / 3) % sizes.size()]
               ? static_cast<CarId>(index_of(id) - rank)
               : id;
}

/// Companions who are put down together have one speed and take the same turns.
void Walkers::start_asleep(CarId id, const Placement& placement) {
    constexpr float strolling = 1.15f;   // metres a second
    constexpr float third_ahead = 0.9f;  // metres
    sleepers_.resize(id_limit());
    const CarId party = first_of_party(id);
    const bool is_alone = first_of_party(static_cast<CarId>(index_of(party) + 1)) != party;
    const float speed = (is_alone ? placement.look.vehicle().eagerness : strolling) *
                        Random(seed(), index_of(party)).between(1 - pace_spread, 1 + pace_spread);
    Sleeper& sleeper = sleepers_[index_of(id)];
    sleeper = {
        {placement.place, {now(), placement.itinerary}}, now(), to_distance(speed * tick_seconds)};
    if (index_of(id) == index_of(party) + 2 && !network().is_indoors(placement.place))
        cruise_of(id).travel(sleeper.progress, to_distance(third_ahead));
}

Progress Walkers::progress_of(CarId id) const {
    if (!is_asleep(id)) return walkers_[slot_of(id)].progress;
    const Sleeper& sleeper = sleepers_[index_of(id)];
    Progress progress = sleeper.progress;
    cruise_of(id).travel(progress, std::uint64_t{sleeper.step} * (now() - sleeper.time));
    return progress;
}

/// They go from lane to lane in step, so that each one's next is fetched meanwhile.
void Walkers::catch_up(std::span<const CarId> ids) {
    for (const CarId id : ids) __builtin_prefetch(&sleepers_[index_of(id)]);
    laggards_.assign(ids.begin(), ids.end());
    for (const CarId id : ids) {
        Sleeper& sleeper = sleepers_[index_of(id)];
        sleeper.progress.place.offset +=
            sleeper.step * (now() - std::exchange(sleeper.time, now()));
        __builtin_prefetch(&network().lane(sleeper.progress.place.lane));
    }
    const auto fetch_exits = [&](CarId id) {
        const Lane& lane = network().lane(sleepers_[index_of(id)].progress.place.lane);
        for (std::size_t choice = 0; choice < lane.exit_count; ++choice)
            __builtin_prefetch(&network().lane(lane.exit(choice)));
    };
    while (!laggards_.empty()) {
        std::ranges::for_each(laggards_, fetch_exits);
        std::erase_if(laggards_, [&](CarId id) {
            Progress& progress = sleepers_[index_of(id)].progress;
            for (bool has_turned = false; !has_turned;) {
                const Lane& lane = network().lane(progress.place.lane);
                if (progress.place.offset < lane.length) {
                    __builtin_prefetch(&network().point(lane.first_point));
                    return true;
                }
                progress.place.offset -= lane.length;
                cruise_of(id).enter_next_lane(progress);
                has_turned = lane.is_turn;
            }
            __builtin_prefetch(&network().lane(progress.place.lane));
            return false;
        });
    }
}

Reach Walkers::reach(CarId id, Tick ticks) const {
    return cruise_of(id).reach(progress_of(id), sleepers_[index_of(id)].step * ticks,
                               person_radius);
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
        if (!walker.is_indoors && area.holds(walker.place))
            spots.push_back({walker.id, walker.place, person_radius});
}

void Walkers::leave_slot(CarId id, Slot slot) {
    crossings_.leave(walkers_[slot], now());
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
    const CarId party = first_of_party(id);
    float side = -0.28f;
    if (first_of_party(static_cast<CarId>(index_of(party) + 1)) == party)
        side = index_of(id) == index_of(party) + 1 ? 0.1f : -straying;
    Walker walker{.id = id,
                  .party = party,
                  .progress = sleeper.progress,
                  .speed = speed,
                  .own_speed = speed,
                  .wanted_speed = speed,
                  .usual_side = side,
                  .walked = static_cast<float>(index_of(id) % 64) / 16};
    if (network().lane(walker.progress.place.lane).is_turn)
        cruise_of(id).travel(walker.progress, 1);
    plan(walker);
    enter_piece(walker);
    walker.side = std::max(side, -walker.leeway);
    walker.place = glm::vec2(walker.anchor) + walker.left() * walker.side;
    walker.heading = walker.piece_start.pose.heading;

    const auto touches = [&](glm::vec2 place, float radius) {
        const glm::vec2 offset = place - walker.place;
        return glm::dot(offset, offset) < (radius + Walker::radius) * (radius + Walker::radius);
    };
    if (!walker.is_indoors &&
        (std::ranges::any_of(
             std::span(walkers_).last(std::min(walkers_.size(), lately)),
             [&](const Walker& other) { return touches(other.place, Walker::radius / 2); }) ||
         std::ranges::any_of(around_.posts_near(walker.place),
                             [&](const Post& post) { return touches(post.middle, post.radius); })))
        return false;
    if (crossings_.has(walker.progress.place.lane) && !crossings_.try_stay(walker, now()))
        return false;
    walkers_.push_back(walker);
    return true;
}

void Walkers::plan(Walker& walker) const {
    walker.next = {{walker.progress.place.lane, 0}, walker.progress.route};
    for (int lane = 0; lane < 2; ++lane) cruise_of(walker.id).enter_next_lane(walker.next);
    walker.may_go_on = !crossings_.has(walker.next.place.lane);
}

void Walkers::enter_piece(Walker& walker) const {
    const LanePlace place = walker.progress.place;
    const std::uint32_t point = network().point_before(place);
    walker.piece_start = network().point(point);
    walker.piece_end = network().point(point + 1);
    walker.anchor = pose_between(walker.piece_start, walker.piece_end, place.offset).position;
    walker.forward = walker.piece_start.pose.forward();
    walker.leeway = network().lane(place.lane).is_doorway ? straying_in_doorways : straying;
    walker.is_staying = network().is_stay(place);
    walker.is_indoors = network().is_indoors(place);
}

void Walkers::approach_crossing(Walker& walker) {
    constexpr Tick giving_up_after = to_ticks(70);
    if (walker.may_go_on || walker.claim) return;
    const Lane& lane = network().lane(walker.progress.place.lane);
    if (to_metres(lane.length - walker.progress.place.offset) > asking_within) return;
    walker.may_go_on = crossings_.try_enter(walker, walker.next.place.lane, now());
    if (!walker.may_go_on &&
        (!around_.cars_give_way ||
         (walker.waiting_since != 0 && now() - walker.waiting_since > giving_up_after))) {
        const auto is_no_crossing = [&](LaneId exit) { return !crossings_.has(exit); };
        const LaneId turn = network().exit_from(lane, lane.first_exit, is_no_crossing);
        if (!is_no_crossing(turn)) return turn_round(walker);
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
    const LanePlace back{LaneId{static_cast<std::uint32_t>(place.lane) ^ 1U},
                         network().lane(place.lane).length - 1 - place.offset};
    walker.waiting_since = walker.ticks_barred = 0;
    if (!crossings_.try_turn_back(walker, back, now())) return;
    place = back;
    walker.progress.route.itinerary = {};
    walker.side = -walker.side;
    plan(walker);
    enter_piece(walker);
}

/// The body goes along with it.
void Walkers::move_anchor(Walker& walker) {
    constexpr float stopping = 4;  // metres a second squared
    constexpr float starting = 2;
    Distance& offset = walker.progress.place.offset;
    const Distance length = network().lane(walker.progress.place.lane).length;
    float wanted = walker.is_staying ? 0 : walker.wanted_speed;
    if (!walker.may_go_on) {
        const float short_by = crossings_.has(walker.progress.place.lane) ? 0 : short_of_the_kerb;
        wanted = std::min(wanted, 2 * std::max(to_metres(length - offset) - short_by, 0.0f));
    }
    walker.speed = std::clamp(wanted, walker.speed - stopping * tick_seconds,
                              walker.speed + starting * tick_seconds);

    const glm::vec2 before = walker.anchor;
    offset += to_distance((walker.is_staying ? walker.own_speed : walker.speed) * tick_seconds);
    if (offset >= length && !walker.may_go_on) offset = length - 1;
    if (offset < walker.piece_end.distance) {
        walker.anchor = pose_between(walker.piece_start, walker.piece_end, offset).position;
    } else {
        if (offset >= length) {
            if (walker.claim && walker.claim->crossing == walker.progress.place.lane)
                crossings_.leave(walker, now());
            walker.progress = walker.next;
            plan(walker);
        }
        enter_piece(walker);
    }
    walker.place += glm::vec2(walker.anchor) - before;
}

void Walkers::move_body(Walker& walker) const {
    constexpr float sidestep = 0.6f;        // metres a second
    constexpr float turning = 5;            // radians a second
    constexpr float odometer_limit = 1000;  // metres, so that it stays exact
    constexpr float half_turn = std::numbers::pi_v<float>;
    const glm::vec2 astray = glm::vec2(walker.anchor) + walker.left() * walker.side - walker.place;
    if (const float length = glm::length(astray); length > 0 && !walker.is_staying)
        walker.place +=
            astray *
            std::min(sidestep * std::min(walker.speed + 0.2f, 1.0f) * tick_seconds / length, 0.1f);
    walker.walked += walker.speed * tick_seconds;
    if (walker.walked > odometer_limit) walker.walked -= odometer_limit;

    // One who waits looks at the road.
    float facing = walker.piece_start.pose.heading;
    if (walker.is_staying && network().lane(walker.progress.place.lane).is_backward)
        facing += half_turn;
    if (walker.waiting_since != 0 && walker.speed < 0.1f)
        facing = network().points(walker.next.place.lane).front().pose.heading;
    float turn = facing - walker.heading;
    if (std::abs(turn) > half_turn) {
        turn = std::remainder(turn, 2 * half_turn);
        walker.heading = facing - turn;
    }
    walker.heading += std::clamp(turn / 6, -turning * tick_seconds, turning * tick_seconds);
}

std::size_t Walkers::meet(const Car& player) {
    const float reach = Footprint::of(player).radius() + person_radius;
    const Reach near{glm::vec2(player.pose.position) - reach,
                     glm::vec2(player.pose.position) + reach};
    std::size_t knocked_down = 0;
    for (Walker& walker : walkers_) {
        if (!near.holds(walker.place) || walker.fall > 0 || walker.is_indoors) continue;
        const Car person = car(walker.id);
        if (knocks_down(player, person.pose, person.look)) {
            walker.fall = tick_seconds;
            ++knocked_down;
        } else if (std::abs(player.pose.position.z - person.pose.position.z) < 1 &&
                   is_barred_by(player, walker, person.look)) {
            walker.wanted_speed = walker.speed = 0;
            // Or one on a crossing and a driver who waits for it to clear would wait for ever.
            if (++walker.ticks_barred > to_ticks(2)) turn_round(walker);
        }
    }
    return knocked_down;
}

void Walkers::move_awake() {
    constexpr float hardest_shove = 0.04f;  // metres in a tick
    neighbourhood_.index(walkers_);
    longest_wait_ = 0;
    for (Walker& walker : walkers_) {
        if (walker.fall > 0) {
            walker.fall = std::min(walker.fall + tick_seconds / falling_time, 1.0f);
            walker.speed = 0;
            continue;
        }
        if ((now() + index_of(walker.id)) % glance_interval == 0 && !walker.is_indoors) {
            crossings_.go_on(walker, now());
            approach_crossing(walker);
            look_ahead(walker, walkers_, neighbourhood_, around_.posts_near(walker.place), now());
        }
        move_anchor(walker);
        if (walker.is_indoors) continue;
        move_body(walker);
        jostle(walker, walkers_, neighbourhood_, hardest_shove);
        if (walker.waiting_since != 0)
            longest_wait_ = std::max(longest_wait_, now() - walker.waiting_since);
    }
}

}  // namespace malecon
