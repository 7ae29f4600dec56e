#include "timeline.hpp"

#include <glm/geometric.hpp>

#include "least.hpp"

namespace malecon {
namespace {

void follow(Timeline::Encounter& encounter, const HazardSight& sight, Tick tick, const Car& car) {
    Reaction& reaction = encounter.reaction;
    reaction.name = sight.name;
    reaction.greatest_share = std::max(reaction.greatest_share, sight.share);
    keep_least(reaction.encroachment, sight.encroachment);
    if (sight.is_passed && !encounter.passed) encounter.passed = tick;
    if (reaction.seen) return;
    if (sight.has_been_seen) {
        reaction.seen = tick;
        reaction.first_sight = sight;
        reaction.speed = car.speed;
    } else if (sight.cover != Obstruction::out_of_view || reaction.hidden_by == Obstruction::none) {
        reaction.hidden_by = sight.cover;
    }
}

}  // namespace

void Timeline::add(Tick tick, const DriverState& driver, const Measures& measures,
                   const Directions& directions) {
    constexpr float a_blow = 15;  // metres a second squared, which no tyre gives
    const Car& car = driver.car;
    if (moments.empty()) first = tick;
    moments.push_back({car.pose.position, car.speed, measures.speed_limit.value_or(0),
                       driver.controls.throttle, driver.gear > 0 ? driver.controls.brake : 0,
                       driver.steering_wheel, measures.lane_offset, driver.is_on_autopilot});
    for (const DriverEvent event : measures.events) events.push_back({tick, event});

    for (const HazardSight& sight : measures.hazards) {
        Encounter& encounter = encounters[sight.number];
        if (!encounter.reaction.seen)
            encounter.asks_to_take_over = directions.take_over.has_value();
        follow(encounter, sight, tick, car);
    }
    // An older recording has only their names.
    for (const std::string& name : measures.hazards_seen)
        if (measures.hazards.empty())
            follow(encounters[encounters.size()], {.name = name, .has_been_seen = true}, tick, car);

    if (measures.following)
        keep_least(extremes.least_time_headway, measures.following->time_headway(car.speed));
    keep_least(extremes.least_time_to_line, measures.time_to_line);
    keep_least(extremes.least_encroachment, measures.encroachment);
    if (driver.impact > 0 || glm::length(measures.acceleration) > a_blow) return;
    extremes.hardest_braking = std::max(extremes.hardest_braking, -measures.acceleration.x);
    extremes.hardest_cornering =
        std::max(extremes.hardest_cornering, std::abs(measures.acceleration.y));
}

}  // namespace malecon
