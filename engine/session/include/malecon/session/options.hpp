// How a session is run. Begin from those that its stage gives.
#pragma once

#include <malecon/engine/driver_state.hpp>
#include <malecon/engine/settings.hpp>
#include <malecon/session/directions.hpp>
#include <malecon/traffic/clock.hpp>

#include <filesystem>
#include <map>

namespace malecon {

constexpr float default_hour = 16.75f;

/// What a session writes as it goes. An empty path is for a file that is not wanted.
struct SessionFiles {
    std::filesystem::path trace{};      // each tick's views and cars, as JSON Lines
    std::filesystem::path recording{};  // a .drive file
    std::filesystem::path log{};        // the driver's measures, as CSV
    std::string udp{};                  // HOST:PORT, to which they are sent as they are taken
};

/// Stands in for a person, to try a scenario out. It steers as the autopilot does, knows of no
/// hazard until it sees it, and brakes just `reaction` later.
struct SimulatedDriver {
    std::optional<float> pace{};  // metres a second; by default, the scenario's
    float reaction = 1;           // seconds
};

struct ReplayOptions {
    enum class Camera : std::uint8_t { recorded, chase, cockpit, above };

    Camera camera = Camera::recorded;
    float look = 0;  // radians to the left by which the chase or the cockpit camera is swung round
    std::optional<Culling> culling{};  // in place of that recorded
    /// Whether to simulate the traffic again around the driver's path, rather than show it as it
    /// was recorded. A recording of format 1 holds no traffic, so it is always simulated.
    bool simulates = false;
    std::optional<Algorithm> algorithm{};  // in place of that recorded; this too simulates
    std::optional<glm::vec3> focus{};  // what the camera above keeps in view, besides the driver

    bool operator==(const ReplayOptions&) const = default;
};

struct SessionOptions {
    Settings settings{};
    std::uint64_t seed = 1;
    Seat seat{};
    float hour = default_hour;  // of the day, for the picture and for how many people are out
    bool autopilot = false;
    std::string car{};  // "saloon", which is the default, "hatchback", "pickup", or the path of a
                        // car's file
    RoadState roads = RoadState::dry;  // for the player's tyres
    std::optional<TourKind> tour{};
    std::optional<Pose> tour_start{};  // by default, by chance
    Tick warmup = 0;                   // ticks that are recorded, but not measured or traced
    /// Whether to take the driver's measures, which casts sight lines at every car. They are taken
    /// anyway for a scenario, a recording or a log.
    bool measures = false;
    SessionFiles files{};
    ReplayOptions replay{};
    std::optional<SimulatedDriver> simulated{};  // in place of a person
    bool has_detection_task = false;
    /// Texts by name, such as a participant's code, which a recording keeps and a report lists.
    std::map<std::string, std::string> labels{};
    /// Of the player, such as `CityMap::start(seed)`; by default, the scenario's or the city's.
    std::optional<Pose> start{};
    /// Whether to keep all that it is told, as `snapshot` and `save` need: some 100 bytes a tick.
    bool keeps_history = false;
};

}  // namespace malecon
