#include "relocation.hpp"

#include <algorithm>

namespace malecon {
namespace {

constexpr Tick follow_interval = 10;
constexpr float off_road = 40;  // metres from any lane, past which the camera has no likely path
constexpr float least_travel = 0.2f;    // metres in a `follow_interval` that count as moving
constexpr float shortest_interval = 1;  // seconds, however quickly short roads go by
/// Metres. A car this near may well be met anyway, or again, by a driver who circles the block.
constexpr float neighbourhood = 200;
constexpr int jam = 8;  // queueing cars round a parked driver, past which no more are sent
constexpr Tick recent_ticks = to_ticks(3);

}  // namespace

Relocator::Relocator(const Streets& city, const Streets& ways, Fleet& fleet, const Sight& sight,
                     const Watch& watch, Sightings& sightings, const Settings& settings,
                     const Pace& pace, std::uint64_t seed)
    : city_(city),
      ways_(ways.network),
      fleet_(fleet),
      watch_(watch),
      sightings_(sightings),
      settings_(settings),
      pace_(pace),
      random_(seed, 0x7e10c),
      points_(city, ways, sight, pace),
      crowd_(city, fleet, watch),
      busy_until_(ways_.plan().junctions.size()) {
    constexpr std::size_t plenty = 1024;
    roads_.reserve(plenty);
    recent_.reserve(plenty);
}

void Relocator::follow(const View& driver, std::size_t drawn) {
    drawn_ = drawn;
    std::erase_if(recent_,
                  [&](const Relocation& done) { return fleet_.now() - done.tick > recent_ticks; });
    if (camera_ && fleet_.now() % follow_interval != 0) return;

    const glm::vec2 travel = camera_ ? driver.eye - camera_->position : glm::vec3();
    const glm::vec2 direction =
        glm::length(travel) >= least_travel ? travel : glm::vec2(driver.forward);
    camera_speed_ = glm::length(travel) / to_seconds(follow_interval);
    if (camera_) (glm::length(travel) < least_travel ? last_stop_ : last_move_) = fleet_.now();
    camera_ = {driver.eye, std::atan2(direction.y, direction.x)};
    camera_lane_ = nearest_lane(city_, *camera_, LaneKind::with_traffic, off_road);
    if (!camera_lane_) return;

    const Lane& lane = city_.network.lane(camera_lane_->lane);
    if (!roads_.empty() && (lane.is_turn || lane.road == roads_.back())) return;
    std::erase(roads_, lane.road);
    roads_.push_back(lane.road);
    while (std::ssize(roads_) - 1 > settings_.relocation.roads_remembered)
        roads_.erase(roads_.begin());
    on_new_road_ = true;
}

std::span<const Relocation> Relocator::relocate_if_due() {
    const std::size_t before = recent_.size();
    const float wait = on_new_road_ ? std::min(shortest_interval, settings_.relocation.interval)
                                    : settings_.relocation.interval;
    const bool knows_its_speed = fleet_.now() > follow_interval;
    if (camera_lane_ && knows_its_speed &&
        (last_round_ == 0 || fleet_.now() - last_round_ >= to_ticks(wait)))
        start_round();
    if (!unfilled_.empty()) {
        fill(unfilled_.front());
        unfilled_ = unfilled_.subspan(1);
    }
    return std::span(recent_).subspan(before);
}

void Relocator::start_round() {
    last_round_ = fleet_.now();
    on_new_road_ = false;
    untried_ = fleet_.id_limit();
    unfilled_ =
        points_.find({*camera_lane_, camera_->position, camera_speed_, can_be_held_up()}, random_);
    const Rect near = Rect::around(camera_->position, neighbourhood);
    wanted_ = room_ahead();
    if (!pace_.queues || !was_lately(last_stop_)) return;
    if (!can_be_held_up()) {
        if (crowd_.count_queueing_in(near) > jam) unfilled_ = {};
        return;
    }
    const Crowd::Density density = crowd_.density_in(near, settings_.people > 0);
    if (density != Crowd::Density::light) unfilled_ = {};
    if (density == Crowd::Density::overfull)
        for (const Spot& spot : crowd_.cars()) send_away_if_hidden(spot.id);
}

/// Those whom the camera is leaving behind do not count. A driver who stops at crossings is sent
/// no extra ones to wait for.
int Relocator::room_ahead() {
    constexpr float radius = 130;  // metres
    constexpr float lead = 8;      // seconds
    if (pace_.throng == 0) return std::numeric_limits<int>::max();
    const glm::vec2 middle =
        glm::vec2(camera_->position) + camera_->forward() * camera_speed_ * lead;
    const bool looks_empty = !was_lately(last_stop_) &&
                             static_cast<float>(drawn_) < pace_.enough_drawn * settings_.people_out;
    return static_cast<int>(pace_.throng * settings_.people_out * (looks_empty ? 2.0f : 1.0f)) -
           static_cast<int>(crowd_.count_in(Rect::around(middle, radius)));
}

bool Relocator::was_lately(std::optional<Tick> time) const {
    constexpr Tick lately = to_ticks(100);
    return time && fleet_.now() - *time <= lately;
}

/// A test camera glides through queues, a parked driver is in none, and the thesis's drivers form
/// none.
bool Relocator::can_be_held_up() const {
    return pace_.queues && was_lately(last_stop_) && was_lately(last_move_);
}

void Relocator::send_away_if_hidden(CarId car) {
    if (fleet_.is_down(car) || !is_unmissed(car) ||
        !points_.is_hidden(fleet_.pose_of(car).position))
        return;
    const LanePlace place = ways_.random_place(random_);
    const glm::vec2 position = ways_.pose_at(place).position;
    if (is_far(position, largest_radius) && points_.is_hidden(position)) move(car, place, {});
}

bool Relocator::move(CarId car, LanePlace place, const Itinerary& itinerary) {
    const glm::vec2 from = fleet_.pose_of(car).position;
    if (!fleet_.try_place(car, {place, fleet_.look_for(place.lane, random_), itinerary}))
        return false;
    --wanted_;
    sightings_.note(car, fleet_.now());
    recent_.push_back({fleet_.now(), car, from, fleet_.pose_of(car).position});
    return true;
}

/// Step 3 of §2.5.4. The cars go one behind another, at uneven gaps.
void Relocator::fill(RelocationPoint point) {
    const float activity = ways_.junction(point.junction).activity;
    const int count = static_cast<int>(
        static_cast<float>(settings_.relocation.cars_per_point) * activity + random_.unit());
    Tick& busy_until = busy_until_[index_of(point.junction)];
    const bool is_paced = !pace_.queues || can_be_held_up();
    const Tick headway = to_ticks(pace_.headway);
    for (int i = 0; i < count && wanted_ > 0; ++i) {
        if (is_paced && busy_until > fleet_.now() + headway) return;
        const auto next = points_.behind(point,
                                         random_.between(i == 0 ? 0 : pace_.least_gap,
                                                         i == 0 ? pace_.least_gap : pace_.most_gap),
                                         random_);
        if (!next) return;
        point = *next;
        if (!points_.is_hidden(point.place) || !fleet_.suits(point.place.lane)) continue;
        const std::optional<CarId> car = next_spare_car();
        if (!car) return;
        if (!move(*car, point.place, point.itinerary)) continue;
        if (is_paced) busy_until = std::max(busy_until, fleet_.now()) + headway;
        for (auto other = index_of(*car) + 1;
             fleet_.first_of_party(static_cast<CarId>(other)) == *car; ++other)
            if (is_spare(static_cast<CarId>(other)))
                move(static_cast<CarId>(other), point.place, point.itinerary);
    }
}

std::optional<CarId> Relocator::next_spare_car() {
    while (untried_ > 0) {
        --untried_;
        cursor_ = (cursor_ + 1) % fleet_.id_limit();
        const auto car = static_cast<CarId>(cursor_);
        if (fleet_.first_of_party(car) == car && is_spare(car)) return car;
    }
    return std::nullopt;
}

bool Relocator::is_spare(CarId car) const {
    return fleet_.has(car) && is_unmissed(car) &&
           is_far(ways_.pose_at(fleet_.place_of(car)).position, fleet_.look_of(car).radius());
}

bool Relocator::is_unmissed(CarId car) const {
    return !sightings_.within(car, to_ticks(settings_.relocation.car_memory), fleet_.now()) &&
           (&ways_ != &city_.network ||
            std::ranges::count(roads_, ways_.lane(fleet_.place_of(car).lane).road) == 0);
}

bool Relocator::is_far(glm::vec2 position, float radius) const {
    return glm::distance(position, glm::vec2(camera_->position)) > neighbourhood &&
           !watch_.covers(Rect::around(position, radius));
}

}  // namespace malecon
