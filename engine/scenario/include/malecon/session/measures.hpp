// What instructors and researchers measure of a driver. docs/scenarios.md defines each measure.
#pragma once

#include <malecon/traffic/car.hpp>
#include <malecon/traffic/clock.hpp>

#include <optional>
#include <string>
#include <vector>

namespace malecon {

enum class DriverEvent : std::uint8_t {
    collision,
    red_light,
    speeding,
    wrong_way,
    hazard_seen,
    braking_begun
};
constexpr std::size_t driver_event_count = 6;

/// The nearest vehicle in a car's way.
struct Following {
    float gap;      // metres between the bumpers
    float closing;  // metres a second

    /// Seconds, unless the car stands still or is not closing in.
    std::optional<float> headway(float speed) const {
        return speed > slowest ? std::optional(gap / speed) : std::nullopt;
    }
    std::optional<float> time_to_collision() const {
        return closing > slowest ? std::optional(gap / closing) : std::nullopt;
    }

    static constexpr float slowest = 0.1f;  // metres a second
};

/// A scripted vehicle that came into sight as a hazard.
struct HazardSeen {
    std::string name;
    Tick seen = 0;
    std::optional<Tick> braked{};

    /// Seconds.
    std::optional<float> reaction_time() const {
        return braked ? std::optional(to_seconds(*braked - seen)) : std::nullopt;
    }
};

/// Of one tick.
struct Measures {
    std::string street;                // the last that the car drove along
    std::optional<float> lane_offset;  // metres left of the lane's middle
    std::optional<Following> following;
    std::size_t cars_in_sight = 0;
    std::vector<DriverEvent> events;
    std::vector<std::string> hazards_seen;  // the names of those first seen on this tick
};

/// Of a drive so far.
struct Summary {
    Tick ticks = 0;
    double metres = 0;
    float top_speed = 0;                           // metres a second
    std::optional<float> least_headway;            // seconds
    std::optional<float> least_time_to_collision;  // seconds
    glm::dvec3 offset_sums{};  // of 1, the lane offset and its square, over the ticks on a lane
    std::array<std::size_t, driver_event_count> events{};
    std::vector<HazardSeen> hazards;

    /// Takes in one more tick, on which the car went at `speed`.
    void add(Tick tick, float speed, const Measures& measures);

    std::size_t count(DriverEvent event) const {
        return events.at(static_cast<std::size_t>(event));
    }
    /// The standard deviation of the lane offset, in metres.
    std::optional<float> lane_deviation() const;
};

}  // namespace malecon
