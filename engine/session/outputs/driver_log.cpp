#include "driver_log.hpp"

#include <numbers>

#include "base/csv.hpp"

namespace malecon {
namespace {

/// In the order of DriverEvent.
constexpr std::array<const char*, driver_event_count> event_names{
    "collision", "red_light", "speeding", "wrong_way", "hazard_seen", "braking_begun"};

Field field_of(std::optional<double> value) {
    constexpr double steps = 10'000;  // to a unit
    return value ? Field(std::round(*value * steps) / steps + 0.0) : Field();
}

}  // namespace

DriverLog::DriverLog(const std::filesystem::path& path) : file_(path) {
    file_.write(
        "time_s,x_m,y_m,z_m,heading_rad,speed_m_s,throttle_share,brake_share,steering_share,"
        "handbrake,autopilot,lane_offset_m,gap_m,headway_s,time_to_collision_s,cars_in_sight,"
        "street,events\n");
}

void DriverLog::add(Tick tick, const DriverState& driver, const Measures& measures) {
    const Car& car = driver.car;
    const std::optional<Following>& ahead = measures.following;
    std::string events;
    for (const DriverEvent event : measures.events)
        events.append(events.empty() ? "" : " ")
            .append(event_names.at(static_cast<std::size_t>(event)));
    const std::array fields{field_of(static_cast<double>(tick) / ticks_per_second),
                            field_of(car.pose.position.x),
                            field_of(car.pose.position.y),
                            field_of(car.pose.position.z),
                            field_of(std::remainder(car.pose.heading, 2 * std::numbers::pi)),
                            field_of(car.speed),
                            field_of(driver.controls.throttle),
                            field_of(driver.controls.brake),
                            field_of(driver.controls.steering),
                            field_of(driver.controls.handbrake ? 1 : 0),
                            field_of(driver.is_on_autopilot ? 1 : 0),
                            field_of(measures.lane_offset),
                            ahead ? field_of(ahead->gap) : Field(),
                            ahead ? field_of(ahead->headway(car.speed)) : Field(),
                            ahead ? field_of(ahead->time_to_collision()) : Field(),
                            field_of(static_cast<double>(measures.cars_in_sight)),
                            Field(measures.street),
                            Field(std::move(events))};
    file_.write(csv_line(fields));
}

}  // namespace malecon
