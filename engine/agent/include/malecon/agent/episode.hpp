// A session as a driving agent meets it: steps of 0.1 s, a route to follow, and observations that
// hold only what a driver could see. docs/agents.md defines each number.
#pragma once

#include <malecon/session/session.hpp>

namespace malecon {

constexpr Tick ticks_per_step = 6;

/// Both are from -1 to 1.
struct AgentAction {
    float steering = 0;  // to the left
    float pedal = 0;     // the throttle above 0, and the brake below
};

struct Sensors {
    int beams = 64;          // of the lidar, evenly all round, anticlockwise from straight ahead
    float lidar_range = 50;  // metres; the driver is also taken to look all round so far
    int users = 8;           // the nearest so many in sight are listed
    int picture = 0;         // pixels each way, of the view from above; 0 for none
};

/// An observation is a row of floats: this, then a `SeenUser` for each of `Sensors::users`, and
/// then the metres of each beam. Places are in metres forward and to the left of the car.
struct Observation {
    static constexpr std::size_t route_points = 12;
    static constexpr float route_spacing = 5;  // metres
    static constexpr float farthest_line = 100;

    /// What came of the last step, from which to work out a reward. Yes and no are 1 and 0.
    struct Outcome {
        float progress, offset, speeding, collision, red_light, off_route, arrived;
        float terminated, truncated;
        float x, y, heading;  // in the city
    } outcome;
    struct Motion {
        float speed, sideways_speed, yaw_rate, acceleration, curvature, slope;
    } car;
    struct Lane {
        float offset, heading, width, speed_limit, to_stop_line, green, amber, red;
    } lane;
    std::array<glm::vec2, route_points> route;
};

struct SeenUser {
    float is_there, forward, left, cosine, sine, speed, length, width, is_person;
};

/// The floats of an observation, and the bytes of its picture: red, green and blue, row by row.
std::size_t observation_size(const Sensors& sensors);
std::size_t picture_size(int pixels);

struct EpisodeOptions {
    /// Begin from `for_an_agent`. Its seed, and without a scenario its start, are set by `reset`.
    SessionOptions session{};
    Sensors sensors{};
    std::optional<float> seconds{};  // by default 100, or as long as the scenario lasts
};

/// Those of the stage, with nothing to draw, no PVS to bake and, outside a scenario, no relocation.
SessionOptions for_an_agent(const Stage& stage);

/// What episodes on one stage share. Any thread may use it.
class Venue {
public:
    /// Throws InputError for a recording, or for a city with no traffic.
    explicit Venue(Stage stage);
    const Stage& stage() const { return stage_; }

    /// A look inside, for the engine. This type is not installed.
    class Fixtures;
    Fixtures& fixtures() const { return *fixtures_; }

private:
    Stage stage_;
    std::shared_ptr<Fixtures> fixtures_;
};

/// It is for one thread at a time. Whatever cannot be used throws InputError.
class Episode {
public:
    /// It is as `reset` leaves it.
    Episode(Venue venue, EpisodeOptions options, std::uint64_t seed = 1);
    Episode(Episode&&) noexcept;
    Episode& operator=(Episode&&) noexcept;
    ~Episode();

    /// The seed decides the traffic and, without a scenario, the start and the route. By default
    /// it follows from the last.
    void reset(std::optional<std::uint64_t> seed = {});
    void step(AgentAction action);
    bool is_over() const;

    /// The sizes must be as the sensors have them.
    void observe(std::span<float> observation, std::span<std::uint8_t> picture = {});
    /// The view from above, at any size.
    void draw(int pixels, std::span<std::uint8_t> picture);

    struct Past;
    using Snapshot = std::shared_ptr<const Past>;
    /// As a session's. Any episode with the same venue and sensors can restore it.
    Snapshot snapshot() const;
    void restore(const Snapshot& snapshot);

    /// Which can `save` the episode so far.
    const Session& session() const;
    std::uint64_t seed() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// Calls `work` for each number below `count`, on as many as `threads` at once.
void share_among(std::size_t threads, std::size_t count,
                 const std::function<void(std::size_t)>& work);

}  // namespace malecon
