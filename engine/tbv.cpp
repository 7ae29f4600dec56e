#include "tbv.hpp"

#include <algorithm>

namespace malecon {
namespace {

constexpr float viewer_speed =
    15;                          // metres a second. A faster one finds boxes early, which is safe.
constexpr float jitter = 0.25f;  // the share by which periods vary, so that expiries do not bunch

/// The longest period, in seconds, that is likely to run out unseen `distance` from the viewer.
float longest_period_at(float distance) { return std::min(2 + distance / 40, 12.0f); }

}  // namespace

Tbv::Tbv(const Grid& grid, Fleet& fleet, const Watch& watch, const TbvSettings& settings, Wake wake)
    : grid_(grid), fleet_(fleet), watch_(watch), settings_(settings), wake_(std::move(wake)) {}

void Tbv::settle(CarId car) { bound_or_wake(car, settings_.first_period); }

bool Tbv::try_sleep(CarId car) {
    if (!try_bound(car)) return false;
    fleet_.sleep(car);
    return true;
}

void Tbv::wake_some(std::size_t count) {
    for (count = std::min(count, fleet_.id_limit()); count > 0; --count) {
        cursor_ = (cursor_ + 1) % fleet_.id_limit();
        const auto car = static_cast<CarId>(cursor_);
        if (!fleet_.has(car) || !fleet_.is_asleep(car)) continue;
        volumes_.discard(car);
        wake_(car);
    }
}

void Tbv::wake_cars_in_visible_cells() {
    due_.clear();
    volumes_.take_revealed(watch_.ground(), watch_.ground_before(), due_);
    for (const CarId car : due_) bound_or_wake(car, period_of(car) / settings_.growth);
}

void Tbv::renew_expired_volumes() {
    due_.clear();
    volumes_.take_expired(fleet_.now(), due_);
    for (const CarId car : due_) bound_or_wake(car, period_of(car) * settings_.growth);
}

float& Tbv::period_of(CarId car) {
    if (index_of(car) >= periods_.size())
        periods_.resize(fleet_.id_limit(), settings_.first_period);
    return periods_[index_of(car)];
}

void Tbv::bound_or_wake(CarId car, float period) {
    fleet_.catch_up(car);
    period_of(car) = period;
    if (!try_bound(car)) wake_(car);
}

bool Tbv::try_bound(CarId car) {
    const float distance =
        glm::distance(glm::vec2(fleet_.pose_of(car).position), glm::vec2(driver_.eye));
    const float out_of_range_for = (distance - driver_.range) / (fleet_.top_speed() + viewer_speed);
    float& period = period_of(car);
    period = std::max({std::min(period, longest_period_at(distance)), out_of_range_for,
                       settings_.shortest_period});
    const float stretch = 1 - jitter * Random(index_of(car), fleet_.now()).unit();

    for (;; period /= 2) {
        const Tick ticks = std::clamp(to_ticks(period * stretch), Tick{1}, Volumes::longest_period);
        const Reach reach = fleet_.reach(car, ticks);
        const PatchRect patches = PatchRect::covering(grid_, {reach.min, reach.max});
        if (!watch_.ground().touches(patches)) {
            volumes_.file(car, {patches, fleet_.now() + ticks}, fleet_.now());
            return true;
        }
        if (period / 2 < settings_.shortest_period) return false;
    }
}

}  // namespace malecon
