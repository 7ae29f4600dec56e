#include "trigger.hpp"

#include <glm/geometric.hpp>

namespace malecon {

bool Situation::fires(const Trigger& trigger, glm::vec2 subject, Tick last) const {
    std::optional<Car> comer = player;
    if (trigger.who) comer = guests != nullptr ? guests->car(*trigger.who) : std::nullopt;
    if (!comer) return false;
    const glm::vec2 way = trigger.place.value_or(subject) - glm::vec2(comer->pose.position);
    const float distance = glm::length(way);
    const float closing = glm::dot(way, comer->pose.forward()) * comer->speed;  // × distance
    const bool holds = now >= to_ticks(trigger.time.value_or(0)) &&
                       now - last >= to_ticks(trigger.after.value_or(0)) &&
                       distance <= trigger.distance.value_or(distance) &&
                       (!trigger.arrival || distance * distance <= closing * *trigger.arrival);
    if (holds && firings != nullptr) firings->emplace(trigger.line, now);
    return holds;
}

std::optional<float> time_to_reach(const Car& car, glm::vec2 place) {
    constexpr float slowest = 0.5f;        // metres a second
    constexpr float heading_there = 0.7f;  // a cosine
    const glm::vec2 way = place - glm::vec2(car.pose.position);
    const float distance = glm::length(way);
    if (car.speed < slowest || glm::dot(way, car.pose.forward()) < heading_there * distance)
        return std::nullopt;
    return std::max(distance - car.look.vehicle().length / 2, 0.0f) / car.speed;
}

}  // namespace malecon
