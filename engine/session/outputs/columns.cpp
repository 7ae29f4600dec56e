#include "columns.hpp"

#include <glm/trigonometric.hpp>

#include <numbers>

namespace malecon {
namespace {

Field field_of(std::optional<double> value) {
    constexpr double steps = 10'000;  // to a unit
    return value ? Field(std::round(*value * steps) / steps + 0.0) : Field();
}

Field flag_of(bool is_so) { return is_so ? 1.0 : 0.0; }

/// The last to have been set going, of those that have been seen.
const HazardSight* hazard_in(const Measures& measures) {
    const HazardSight* latest = nullptr;
    for (const HazardSight& sight : measures.hazards)
        if (sight.has_been_seen && (latest == nullptr || sight.number > latest->number))
            latest = &sight;
    return latest;
}

}  // namespace

std::vector<Column> columns_of(const TickRecord& record) {
    const DriverState& driver = record.driver;
    const Measures& measures = record.measures;
    const Car& car = driver.car;
    const std::optional<Following>& ahead = measures.following;
    const HazardSight* hazard = hazard_in(measures);
    std::string events;
    for (const DriverEvent event : measures.events)
        events.append(events.empty() ? "" : " ")
            .append(event_names.at(static_cast<std::size_t>(event)));
    const Field time_gap = ahead ? field_of(ahead->headway(car.speed)) : Field();
    return {
        {"time_s", field_of(static_cast<double>(record.frame.tick) / ticks_per_second)},
        {"x_m", field_of(car.pose.position.x)},
        {"y_m", field_of(car.pose.position.y)},
        {"z_m", field_of(car.pose.position.z)},
        {"heading_rad", field_of(std::remainder(car.pose.heading, 2 * std::numbers::pi))},
        {"speed_m_s", field_of(car.speed)},
        {"throttle_share", field_of(driver.controls.throttle)},
        {"brake_share", field_of(driver.controls.brake)},
        {"steering_share", field_of(driver.controls.steering)},
        {"handbrake", flag_of(driver.controls.handbrake)},
        {"autopilot", flag_of(driver.is_on_autopilot)},
        {"lane_offset_m", field_of(measures.lane_offset)},
        {"gap_m", ahead ? field_of(ahead->gap) : Field()},
        {"headway_s", time_gap},
        {"time_to_collision_s", ahead ? field_of(ahead->time_to_collision()) : Field()},
        {"cars_in_sight", static_cast<double>(measures.cars_in_sight)},
        {"street", measures.street},
        {"events", events},
        {"speed_limit_m_s", field_of(measures.speed_limit)},
        {"time_gap_s", time_gap},
        {"distance_headway_m",
         ahead && ahead->length > 0 ? field_of(ahead->gap + ahead->length) : Field()},
        {"time_headway_s", ahead ? field_of(ahead->time_headway(car.speed)) : Field()},
        {"steering_wheel_deg", field_of(glm::degrees(driver.steering_wheel))},
        {"longitudinal_acceleration_m_s2", field_of(measures.acceleration.x)},
        {"lateral_acceleration_m_s2", field_of(measures.acceleration.y)},
        {"time_to_line_crossing_s", field_of(measures.time_to_line)},
        {"post_encroachment_s", field_of(measures.encroachment)},
        {"hazard", hazard != nullptr ? Field(hazard->name) : Field()},
        {"hazard_visible_share", hazard != nullptr ? field_of(hazard->share) : Field()},
        {"hazard_size_deg", hazard != nullptr ? field_of(glm::degrees(hazard->angle)) : Field()},
        {"hazard_arrival_s", hazard != nullptr ? field_of(hazard->arrival) : Field()},
        {"stimulus", flag_of(record.directions.has_stimulus)},
        {"marker", record.directions.marker}};
}

}  // namespace malecon
