// A situation that is the same for every driver, as plain data. docs/scenarios.md has its file.
#pragma once

#include <malecon/engine/driver_state.hpp>
#include <malecon/engine/settings.hpp>
#include <malecon/session/directions.hpp>

#include "scenario/actors/fixed_path.hpp"
#include "trigger.hpp"

namespace malecon {

/// An actor is to come into sight so many seconds before the driver gets to a place.
struct Reveal {
    float seconds = 0;
    glm::vec2 before{};
};

/// A vehicle, a person or a prop. It drives the lanes as the traffic does, or else keeps to a
/// path of its own.
struct Actor {
    struct Action {
        Trigger when{};
        std::optional<std::vector<RoadId>> path{};
        std::optional<float> speed{};  // metres a second
        /// Metres a second squared: down to `speed`, or else to rest.
        std::optional<float> braking{};
        Side change_lane = Side::neither;
        std::optional<bool> ignores_lights{};
        bool is_hazard = false;  // the next sight of the actor starts the driver's reaction time
        std::optional<float> goes_until{};  // metres along its own path
        std::optional<Reveal> reveal{};     // the next action waits for it
    };

    std::string name;
    Look look;
    LanePlace place;  // where it starts; or, from its own path, where it `joins_traffic`
    float speed = 0;
    /// With one, it stays off the road until then, and comes on only where it cannot be seen.
    std::optional<Trigger> entrance{};
    std::vector<Action> actions{};  // in turn
    std::optional<FixedPath> own_path{};
    bool joins_traffic = false;  // at the end of that
    std::uint32_t line = 0;      // in its file
};

/// By its place in the scenario's list. People's are clear of those of the people in a frame.
constexpr CarId id_of_actor(std::size_t index, bool is_person) {
    return static_cast<CarId>((is_person ? 3 : 1) * first_guest_id + index);
}

/// For the light that one lane sees. The others at its junctions keep in step with it.
struct LightCue {
    Signal signal;
    std::vector<JunctionId> junctions;
    std::optional<Light> shows;  // nothing to let it run
};

struct Cue {
    Trigger when{};
    bool is_independent = false;    // it does not wait for the one before it
    std::optional<Text> caption{};  // it stays until the next
    std::optional<bool> shows_xray{};
    std::optional<Algorithm> algorithm{};
    std::optional<Culling> culling{};
    std::optional<std::uint32_t> cars{};
    std::optional<Text> prompt{};
    std::string sound{};
    std::string marker{};
    std::string hazard{};              // the name of a reaction time that it starts
    std::optional<float> take_over{};  // seconds that the driver has
    std::optional<LightCue> light{};
    std::optional<Weather> weather{};
    std::optional<float> hour{};
    std::optional<float> range{};
    float seconds = 4;  // for which the prompt shows, and over which the last three change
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
    std::optional<float> range;
    bool has_detection_task = false;

    Pose start;
    float start_speed = 0;
    float pace = 40 * kilometres_per_hour;  // of a usual driver
    bool has_autopilot = false;
    std::vector<RoadId> route;
    std::vector<CameraKey> camera;  // in order of time
    std::vector<Cue> cues;          // in turn
    std::vector<Actor> actors;
    /// It ends when either fires.
    std::optional<Trigger> destination;
    float time_limit = 600;  // seconds
    std::vector<std::string> warnings;

    /// A name for each reaction time that it means to start.
    std::vector<std::string> hazards() const {
        std::vector<std::string> names;
        for (const Actor& actor : actors)
            names.insert(names.end(),
                         std::ranges::count_if(actor.actions, &Actor::Action::is_hazard),
                         actor.name);
        for (const Cue& cue : cues)
            if (!cue.hazard.empty()) names.push_back(cue.hazard);
        return names;
    }
};

}  // namespace malecon
