#include "tbv.hpp"

#include <malecon/traffic/memory.hpp>

#include <algorithm>

#include "sight/sight.hpp"

namespace malecon {
namespace {

/// Metres a second at which a viewer gets away, as the crow flies. A faster one finds boxes early,
/// which is safe.
constexpr float viewer_speed = 9;
constexpr float longest_near_period = 12;  // seconds
/// The shares by which periods vary, so that expiries do not bunch. A whole fleet may get its first
/// volumes on one tick.
constexpr float usual_jitter = 0.25f;
constexpr float first_jitter = 0.95f;
/// Far volumes expire on every so many ticks, since their cars catch up faster together.
constexpr Tick far_beat = 4;
constexpr std::size_t found_at_once = 128;

/// The longest period, in seconds, that is likely to run out unseen `distance` from the viewer.
float longest_period_at(float distance) { return std::min(2 + distance / 25, longest_near_period); }

}  // namespace

Tbv::Tbv(const Grid& grid, Fleet& fleet, const Watch& watch, const TbvSettings& settings, Wake wake)
    : grid_(grid), fleet_(fleet), watch_(watch), settings_(settings), wake_(std::move(wake)) {}

void Tbv::make_room() {
    volumes_.make_room(fleet_.id_limit());
    reserve_large(periods_, fleet_.id_limit());
    periods_.resize(fleet_.id_limit(), settings_.first_period);
    spots_.reserve(found_at_once);
    due_.reserve(2 * fleet_.room_to_wake());
}

void Tbv::settle(std::span<const CarId> cars) {
    for (const CarId car : cars) periods_[index_of(car)] = settings_.first_period;
    bound_or_wake(cars, first_jitter);
}

bool Tbv::try_sleep(CarId car) {
    fleet_.find_roughly({&car, 1}, spots_);
    if (!try_bound(spots_.front(), first_jitter)) return false;
    fleet_.sleep(car);
    return true;
}

void Tbv::wake_some() {
    constexpr std::size_t most_groundwork = 6;
    const std::size_t groundwork = fleet_.groundwork();
    const std::size_t awake = fleet_.awake().size();
    for (std::size_t left = std::min(20 * switched_per_tick, fleet_.id_limit());
         left > 0 && fleet_.awake().size() < awake + switched_per_tick &&
         fleet_.groundwork() < groundwork + most_groundwork;
         --left) {
        cursor_ = (cursor_ + 1) % fleet_.id_limit();
        const auto car = static_cast<CarId>(cursor_);
        if (!fleet_.has(car) || !fleet_.is_asleep(car)) continue;
        volumes_.discard(car);
        wake_(car);
    }
}

void Tbv::wake_cars_in_visible_cells() {
    if (!watch_.has_changed()) return;
    volumes_.take_revealed(watch_.ground(), watch_.ground_before(), due_);
    revisit(1 / settings_.growth);
}

void Tbv::renew_expired_volumes() {
    volumes_.take_expired(fleet_.now(), due_);
    revisit(settings_.growth);
}

void Tbv::revisit(float factor) {
    if (due_.empty()) return;
    for (const CarId car : due_) periods_[index_of(car)] *= factor;
    revisits_ += due_.size();
    fleet_.catch_up(due_);
    bound_or_wake(due_, usual_jitter);
}

void Tbv::bound_or_wake(std::span<const CarId> cars, float jitter) {
    for (std::size_t first = 0; first < cars.size(); first += found_at_once) {
        fleet_.find_roughly(cars.subspan(first, std::min(found_at_once, cars.size() - first)),
                            spots_);
        for (const Spot& spot : spots_)
            if (!try_bound(spot, jitter)) wake_(spot.id);
    }
}

bool Tbv::try_bound(const Spot& spot, float jitter) {
    const CarId car = spot.id;
    const float stretch = 1 - jitter * Random(index_of(car), fleet_.now()).unit();
    if (try_bound_afar(spot, stretch)) return true;

    float& period = periods_[index_of(car)];
    period = std::max(
        std::min(period, longest_period_at(glm::distance(spot.centre, glm::vec2(driver_.eye)))),
        settings_.shortest_period);
    for (;; period /= 2) {
        const Tick ticks = std::clamp(to_ticks(period * stretch), Tick{1}, longest_period);
        const Reach reach = fleet_.reach(car, ticks);
        if (try_file(car, PatchRect::covering(grid_, {reach.min, reach.max}), ticks)) return true;
        if (period / 2 < settings_.shortest_period) return false;
    }
}

/// Thousands of large volumes share each coarse patch, and would all be due on the tick when it
/// came to be watched. So each is to expire before the driver can get near.
bool Tbv::try_bound_afar(const Spot& spot, float stretch) {
    const auto [car, place, radius] = spot;
    constexpr float shrinking = 0.8f;
    constexpr float widest_reach = 2000;  // metres
    const glm::vec2 eye = driver_.eye;
    const float speed = fleet_.top_speed();
    const float clearance =
        driver_.range * (1 + Sight::spare.radians) + Sight::spare.metres + Watch::settling;
    // One who is slow can be left for longer in a volume of the same size.
    const float longest = std::clamp(widest_reach / speed, to_seconds(longest_period / 4),
                                     to_seconds(longest_period));
    float period =
        std::min((glm::distance(place, eye) - clearance) / (speed + viewer_speed), longest);
    while (period > longest_near_period) {
        const Tick ticks =
            (fleet_.now() + to_ticks(period * stretch)) / far_beat * far_beat - fleet_.now();
        const PatchRect patches =
            PatchRect::covering(grid_, Rect::around(place, speed * to_seconds(ticks) + radius));
        if (patches.rect_in(grid_).distance_to(eye) >
                clearance + viewer_speed * to_seconds(ticks) &&
            try_file(car, patches, ticks)) {
            periods_[index_of(car)] = period;
            return true;
        }
        period *= shrinking;
    }
    return false;
}

bool Tbv::try_file(CarId car, const PatchRect& patches, Tick ticks) {
    if (watch_.ground().touches(patches)) return false;
    volumes_.file(car, {patches, fleet_.now() + ticks}, fleet_.now());
    return true;
}

}  // namespace malecon
