// What instructors and researchers measure of a driver. docs/measures.md defines each measure.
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
    braking_begun,
    button,
    stimulus
};
constexpr std::size_t driver_event_count = 8;

/// The nearest vehicle in a car's way.
struct Following {
    float gap;         // metres between the bumpers
    float closing;     // metres a second
    float length = 0;  // of that vehicle, along the way; 0 if a recording does not have it

    /// Seconds, unless the car stands still or is not closing in. This first is the time gap.
    std::optional<float> headway(float speed) const {
        return speed > slowest ? std::optional(gap / speed) : std::nullopt;
    }
    /// From front to front.
    std::optional<float> time_headway(float speed) const {
        return speed > slowest && length > 0 ? std::optional((gap + length) / speed) : std::nullopt;
    }
    std::optional<float> time_to_collision() const {
        return closing > slowest ? std::optional(gap / closing) : std::nullopt;
    }

    static constexpr float slowest = 0.1f;  // metres a second
};

/// What keeps something from a driver's sight.
enum class Obstruction : std::uint8_t {
    none,
    out_of_view,
    haze,
    own_car,
    vehicle,
    building,
    tree,
    ground,
    furniture
};

/// What the driver could see of a hazard on one tick.
struct HazardSight {
    std::string name;
    std::uint32_t number = 0;               // no other in the drive has it
    glm::vec3 place{};                      // of its middle
    float share = 0;                        // of it that is in sight
    float angle = 0;                        // radians that all of it would fill
    Obstruction cover = Obstruction::none;  // that which hides the most of the rest
    glm::vec3 cover_place{};                // where a line of sight meets that
    std::optional<float> arrival{};         // seconds until the driver gets there
    std::optional<float> encroachment{};    // the least post-encroachment time so far
    bool has_been_seen = false;
    bool is_passed = false;
};

/// A hazard that came into sight.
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
    std::string street;                // empty off the road
    std::optional<float> lane_offset;  // metres left of the lane's middle
    std::optional<Following> following;
    std::size_t cars_in_sight = 0;
    std::vector<DriverEvent> events;
    std::vector<std::string> hazards_seen;  // the names of those first seen on this tick
    std::optional<float> speed_limit{};     // metres a second; nothing off the road
    glm::vec2 acceleration{};               // metres a second squared, forward and to the left
    std::optional<float> time_to_line{};    // seconds until it would cross the edge of its lane
    std::optional<float> encroachment{};    // a post-encroachment time that ended on this tick
    std::vector<HazardSight> hazards{};     // those in range, until a while after they are seen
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
