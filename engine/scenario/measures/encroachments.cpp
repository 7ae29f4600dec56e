#include "encroachments.hpp"

#include <ranges>

namespace malecon {

std::optional<Tick> Encroachments::ticks_since(const std::deque<Print>& trail, const Print& print) {
    constexpr float crossing = 0.87f;  // a cosine: 30° from the same line
    const Footprint& own = print.footprint;
    for (const auto& [tick, other, height] : trail | std::views::reverse)
        if (std::abs(glm::dot(own.forward, other.forward)) < crossing &&
            glm::distance(own.middle, other.middle) < 2 * largest_radius &&
            std::abs(height - print.height) < traffic_height && own.way_off(other))
            return print.tick - tick;
    return std::nullopt;
}

std::optional<float> Encroachments::watch(Tick now, const Car& player,
                                          std::span<const Car> others) {
    constexpr Tick longest = to_ticks(5);
    constexpr float near = 70;  // metres
    const auto print_of = [&](const Car& car) {
        return Print{now, Footprint::of(car), car.pose.position.z};
    };
    const auto forget = [&](std::deque<Print>& trail) {
        while (!trail.empty() && now - trail.front().tick > longest) trail.pop_front();
        return trail.empty();
    };
    own_.push_back(print_of(player));
    forget(own_);
    for (const Car& car : others) {
        if (car.speed == 0 || car.look.is_prop() ||
            glm::distance(car.pose.position, player.pose.position) > near)
            continue;
        std::deque<Print>& trail = others_[{car.look.is_person(), car.id}].trail;
        if (trail.empty() || trail.back().tick != now) trail.push_back(print_of(car));
    }

    std::optional<Tick> newest;
    for (auto entry = others_.begin(); entry != others_.end();) {
        auto& [trail, least] = entry->second;
        if (forget(trail)) {
            entry = others_.erase(entry);
            continue;
        }
        for (const std::optional<Tick> ticks :
             {ticks_since(trail, own_.back()),
              trail.back().tick == now ? ticks_since(own_, trail.back()) : std::nullopt})
            if (ticks && *ticks < least.value_or(longest + 1)) {
                least = ticks;
                newest = std::min(*ticks, newest.value_or(*ticks));
            }
        ++entry;
    }
    return newest ? std::optional(to_seconds(*newest)) : std::nullopt;
}

std::optional<float> Encroachments::least_with(const Car& other) const {
    const auto found = others_.find({other.look.is_person(), other.id});
    if (found == others_.end() || !found->second.least) return std::nullopt;
    return to_seconds(*found->second.least);
}

}  // namespace malecon
