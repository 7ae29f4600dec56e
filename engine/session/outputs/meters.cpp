#include "meters.hpp"

namespace malecon {

void Meters::add(const Frame& frame, bool is_measured,
                 const std::function<std::optional<float>()>& buildings_hidden) {
    constexpr Tick census_interval = 10;
    pvs_wait_ms_ += frame.pvs_wait_seconds * 1000;
    if (!is_measured) return;
    if (step_ms_.size() % census_interval == 0)
        if (const std::optional<float> share = buildings_hidden()) buildings_hidden_.add(*share);
    step_ms_.add(frame.step_seconds * 1000);
    awake_.add(static_cast<double>(frame.awake));
    drawn_.add(static_cast<double>(frame.cars.size()));
    objects_.add(static_cast<double>(frame.objects.size()));
    people_drawn_.add(static_cast<double>(frame.people.size()));
    people_hit_ += frame.people_hit;
    relocations_ += frame.relocated;
    longest_wait_ = std::max(longest_wait_, frame.longest_wait);
}

SessionFigures Meters::figures() const {
    return {.ticks = static_cast<Tick>(step_ms_.size()),
            .step_ms_mean = step_ms_.mean(),
            .step_ms_p99 = step_ms_.percentile(0.99),
            .step_ms_max = step_ms_.most(),
            .pvs_wait_ms = pvs_wait_ms_,
            .mean_awake = awake_.mean(),
            .mean_drawn = drawn_.mean(),
            .mean_objects = objects_.mean(),
            .buildings_hidden = buildings_hidden_.mean(),
            .relocations = relocations_,
            .longest_wait = longest_wait_,
            .mean_people_drawn = people_drawn_.mean(),
            .people_hit = people_hit_};
}

}  // namespace malecon
