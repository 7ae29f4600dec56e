// The Intelligent Driver Model, from Treiber, Hennecke and Helbing, "Congested Traffic States in
// Empirical Observations and Microscopic Simulations".
#pragma once

#include <algorithm>
#include <cmath>

namespace malecon {

constexpr float jam_distance = 2;  // metres between standing cars

/// How one driver handles one vehicle.
struct Temperament {
    float eagerness = 1;        // the desired speed, over the limit
    float headway = 1.3f;       // seconds
    float acceleration = 1.8f;  // metres a second squared
    float braking = 2.2f;       // that feels comfortable
};

/// In metres a second squared, `gap` metres behind a leader.
inline float idm_acceleration(const Temperament& driver, float speed, float desired_speed,
                              float gap, float leader_speed) {
    const float closing =
        (speed - leader_speed) / (2 * std::sqrt(driver.acceleration * driver.braking));
    const float crowding =
        (jam_distance + std::max(speed * (driver.headway + closing), 0.0f)) / gap;
    const float pace = speed / desired_speed * (speed / desired_speed);
    return driver.acceleration * (1 - pace * pace - crowding * crowding);
}

}  // namespace malecon
