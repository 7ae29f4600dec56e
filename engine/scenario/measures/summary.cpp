#include <malecon/session/measures.hpp>

#include <algorithm>

#include "least.hpp"

namespace malecon {

void Summary::add(Tick tick, float speed, const Measures& measures) {
    constexpr Tick longest_reaction = to_ticks(10);
    ++ticks;
    metres += std::abs(speed) * tick_seconds;
    top_speed = std::max(top_speed, speed);
    if (measures.following) {
        keep_least(least_headway, measures.following->headway(speed));
        keep_least(least_time_to_collision, measures.following->time_to_collision());
    }
    if (const std::optional<float> offset = measures.lane_offset)
        offset_sums += glm::dvec3(1, *offset, *offset * *offset);

    for (const std::string& name : measures.hazards_seen) hazards.push_back({name, tick});
    for (const DriverEvent event : measures.events) {
        ++events.at(static_cast<std::size_t>(event));
        if (event != DriverEvent::braking_begun) continue;
        for (HazardSeen& hazard : hazards)
            if (!hazard.braked && tick - hazard.seen <= longest_reaction) hazard.braked = tick;
    }
}

std::optional<float> Summary::lane_deviation() const {
    if (offset_sums.x == 0) return std::nullopt;
    const glm::dvec3 means = offset_sums / offset_sums.x;
    return static_cast<float>(std::sqrt(std::max(means.z - means.y * means.y, 0.0)));
}

}  // namespace malecon
