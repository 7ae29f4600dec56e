// A situation that is the same for every driver, as plain data. docs/scenarios.md has its file.
#pragma once

#include <malecon/engine/driver_state.hpp>
#include <malecon/engine/settings.hpp>
#include <malecon/session/directions.hpp>
#include <malecon/traffic/road_network.hpp>

namespace malecon {

/// All its conditions must hold at once. With none, it fires as soon as it is its turn.
struct Trigger {
    std::optional<float> time{};   // seconds from the start
    std::optional<float> after{};  // seconds from the one before it in its list
    std::optional<glm::vec2>
        place{};                      // to which the next two are measured; by default, the vehicle
    std::optional<float> distance{};  // metres from the player, at most
    std::optional<float> arrival{};   // seconds that the player would take to get there, at most
};

struct ScriptedVehicle {
    struct Action {
        Trigger when{};
        std::optional<std::vector<RoadId>> path{};
        std::optional<float> speed{};  // metres a second
        std::optional<float>
            braking{};  // metres a second squared: down to `speed`, or else to rest
        Side change_lane = Side::neither;
        std::optional<bool> ignores_lights{};
        bool is_hazard = false;  // the next sight of the vehicle starts the driver's reaction time
    };

    std::string name;
    Look look;
    LanePlace place;
    float speed = 0;
    /// With one, it stays off the road until then, and comes on only where it cannot be seen.
    std::optional<Trigger> entrance{};
    std::vector<Action> actions;  // in turn
};

struct Cue {
    Trigger when{};
    std::optional<Text> caption{};  // it stays until the next
    std::optional<bool> shows_xray{};
    std::optional<Algorithm> algorithm{};
    std::optional<Culling> culling{};
    std::optional<std::uint32_t> cars{};
};

struct CameraKey {
    float time;  // seconds
    glm::vec3 eye;
    glm::vec3 target;
};

struct Scenario {
    Text title;
    std::uint64_t seed = 1;
    Settings settings;
    // Where these are not given, they are left to the user.
    std::optional<float> hour;
    std::optional<bool> is_in_cockpit;
    std::optional<bool> has_mirrors;
    std::optional<std::string> car;
    std::optional<RoadState> roads;

    Pose start;
    float start_speed = 0;
    bool has_autopilot = false;
    std::vector<RoadId> route;
    std::vector<CameraKey> camera;  // in order of time
    std::vector<Cue> cues;          // in turn
    std::vector<ScriptedVehicle> vehicles;
    /// It ends when either fires.
    std::optional<Trigger> destination;
    float time_limit = 600;  // seconds
    std::vector<std::string> warnings;
};

}  // namespace malecon
