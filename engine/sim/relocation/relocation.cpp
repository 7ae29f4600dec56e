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
constexpr float rush_hour = 45;  // cars to a kilometre, from which queues are left as they are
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
      crowd_(city, fleet, sight),
      errands_(sightings),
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
    else if (!unfilled_.empty()) {
        fill(unfilled_.front());
        unfilled_ = unfilled_.subspan(1);
    }
    return std::span(recent_).subspan(before);
}

void Relocator::start_round() {
    last_round_ = fleet_.now();
    on_new_road_ = false;
    untried_ = 2 * fleet_.id_limit();
    unfilled_ = points_.find(
        {*camera_lane_, camera_->position, camera_speed_, can_be_held_up(), fleet_.now()}, random_);
    errands_.review(points_, fleet_.now());
    if (pace_.queues && pace_.throng == 0) thin_queues();
    wanted_ = pace_.throng > 0 ? room_ahead() : shortfall();
    if (is_kept_waiting()) last_wait_ = fleet_.now();
    leaders_wanted_ = pace_.queues && was_lately(last_stop_) ? room_for_leaders() : wanted_;
}

/// They may all end up in one queue, with the driver at the back.
int Relocator::room_for_leaders() {
    constexpr float farthest = 400;                                 // metres
    const float km = points_.leads_through_lights() ? 0.2f : 0.5f;  // whose cars that may hold
    const auto is_ahead = [&](const Spot& spot) {
        return glm::distance(spot.centre, glm::vec2(camera_->position)) < farthest &&
               points_.leads_along(fleet_.place_of(spot.id).lane);
    };
    const std::ptrdiff_t ahead =
        std::ranges::count_if(crowd_.in(Rect::around(camera_->position, farthest)), is_ahead);
    return static_cast<int>(settings_.relocation.density * km) -
           static_cast<int>(std::max(ahead, errands_.count_leaders()));
}

/// Where little road shows, a few cars would pass unnoticed, so it counts as a kilometre at least.
/// Where many of them stand, it counts for much less.
int Relocator::shortfall() {
    constexpr float share_that_shows = 0.25f;  // of those on errands, at any one time
    constexpr float km_in_a_jam = 0.36f;
    constexpr float most_at_once = 12;
    const float density = settings_.relocation.density;
    const float wanted =
        was_lately(last_stop_) ? 0.8f * density : density;  // they gather round one who waits
    const auto [lane_km, cars, standing] = crowd_.take_census();
    const auto drawn = static_cast<float>(drawn_);
    const bool is_jammed = standing > 1 + cars * std::lerp(0.15f, 0.7f, density / rush_hour);
    const float missing = is_jammed ? density * km_in_a_jam - drawn
                                    : std::max(wanted * lane_km - cars, wanted - drawn);
    const float coming = share_that_shows * static_cast<float>(errands_.size());
    return static_cast<int>(std::min(missing - coming + random_.unit(), most_at_once));
}

/// So that the driver comes upon traffic that moves.
void Relocator::thin_queues() {
    constexpr float farthest = 300;  // metres
    constexpr float nearest = 40;
    const float share = 2 * (1 - settings_.relocation.density / rush_hour);
    for (const Spot& spot : crowd_.in(Rect::around(camera_->position, farthest))) {
        if (glm::distance(spot.centre, glm::vec2(camera_->position)) < nearest ||
            !(fleet_.is_queueing(spot.id) || fleet_.car(spot.id).speed < 1) ||
            !random_.chance(share))
            continue;
        errands_.call_off(spot.id);
        send_away_if_hidden(spot.id);
    }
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
           static_cast<int>(crowd_.in(Rect::around(middle, radius)).size());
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

/// By other cars, that is, and not by a light.
bool Relocator::is_kept_waiting() const {
    if (!can_be_held_up() || last_stop_ < last_move_) return false;
    const Lane& lane = city_.network.lane(camera_lane_->lane);
    return lane.is_turn ||
           city_.network.lane(lane.first_exit).signal.light_at(fleet_.now()) != Light::red;
}

void Relocator::send_away_if_hidden(CarId car) {
    if (fleet_.is_down(car) || !is_unmissed(car) ||
        !points_.is_hidden(fleet_.pose_of(car).position))
        return;
    const LanePlace place = ways_.random_place(random_);
    const glm::vec2 position = ways_.pose_at(place).position;
    if (is_far(position, largest_radius) && points_.is_hidden(position))
        if (move(car, place, {})) sightings_.forget(car);
}

bool Relocator::send(CarId car, const RelocationPoint& point) {
    if (!move(car, point.place, point.itinerary)) return false;
    --wanted_;
    if (point.leads) --leaders_wanted_;
    sightings_.note(car, fleet_.now());
    if (&ways_ == &city_.network) errands_.add(car, point, fleet_.now());
    return true;
}

bool Relocator::move(CarId car, LanePlace place, const Itinerary& itinerary) {
    const glm::vec2 from = fleet_.pose_of(car).position;
    Placement placement{place, fleet_.look_for(place.lane, random_), itinerary};
    placement.fullest *=
        std::max(settings_.relocation.density / RelocationSettings().density, 1.0f);
    if (!fleet_.try_place(car, placement)) return false;
    recent_.push_back({fleet_.now(), car, from, fleet_.pose_of(car).position});
    return true;
}

/// Each car costs a driver who shares its junctions some time. So once that driver has a few for
/// company, more come slowly, unless the density is high.
float Relocator::headway_now() const {
    constexpr std::size_t company = 7;
    constexpr float slowly = 16;  // seconds, at the usual density
    if (pace_.throng > 0 || !can_be_held_up() || drawn_ < company) return pace_.headway;
    const float sparseness =
        RelocationSettings().density / std::max(settings_.relocation.density, 1.0f);
    return std::max(slowly * sparseness * sparseness, pace_.headway);
}

/// Step 3 of §2.5.4. The cars go one behind another, at uneven gaps.
void Relocator::fill(RelocationPoint point) {
    constexpr Tick respite = to_ticks(15);  // from cross and oncoming traffic, after waiting for it
    if (!point.leads && last_wait_ && fleet_.now() - *last_wait_ < respite) return;
    const float activity = ways_.junction(point.junction).activity;
    const int count = static_cast<int>(
        static_cast<float>(settings_.relocation.cars_per_point) * activity + random_.unit());
    Tick& busy_until = busy_until_[index_of(point.junction)];
    const bool is_paced = !pace_.is_slow || can_be_held_up();
    const Tick headway = to_ticks(headway_now());
    for (int i = 0; i < count && wanted_ > 0 && (!point.leads || leaders_wanted_ > 0); ++i) {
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
        if (!send(*car, point)) continue;
        if (is_paced) busy_until = std::max(busy_until, fleet_.now()) + headway;
        for (auto other = index_of(*car) + 1;
             fleet_.first_of_party(static_cast<CarId>(other)) == *car; ++other)
            if (is_spare(static_cast<CarId>(other))) send(static_cast<CarId>(other), point);
    }
}

/// One pass over the fleet for those that are far off, and one more for any that are idle.
std::optional<CarId> Relocator::next_spare_car() {
    while (untried_ > 0) {
        --untried_;
        cursor_ = (cursor_ + 1) % fleet_.id_limit();
        const auto car = static_cast<CarId>(cursor_);
        if (fleet_.first_of_party(car) == car &&
            (untried_ >= fleet_.id_limit() ? is_spare(car) : is_idle(car)))
            return car;
    }
    return std::nullopt;
}

bool Relocator::is_spare(CarId car) const {
    return fleet_.has(car) && is_unmissed(car) &&
           is_far(ways_.pose_at(fleet_.place_of(car)).position, fleet_.look_of(car).radius());
}

/// Hidden, though perhaps awake, and not on the camera's way.
bool Relocator::is_idle(CarId car) const {
    if (pace_.throng > 0 || !fleet_.has(car) || fleet_.is_down(car) || !is_unmissed(car))
        return false;
    const glm::vec2 place = fleet_.pose_of(car).position;
    const bool is_known =
        sightings_.within(car, to_ticks(2 * settings_.relocation.car_memory), fleet_.now());
    return glm::distance(place, glm::vec2(camera_->position)) >
               (is_known ? neighbourhood : Watch::near_player) &&
           points_.is_hidden(place) &&
           !points_.leads_past(ways_.lane(fleet_.place_of(car).lane).junction);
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
