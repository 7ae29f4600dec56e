// People. On foot they walk a network of paths as cars drive one of roads, and keep near its lines.
// On bicycles they are drivers among the cars.
#pragma once

#include <malecon/traffic/fleet.hpp>

namespace malecon {

/// Metres by which a person's middle may stray from a path's line.
constexpr float straying = 0.45f;
constexpr float straying_in_doorways = 0.3f;
/// Metres to either side of that line which must be clear of walls and of traffic.
constexpr float path_margin = straying + 0.28f;

enum class PathKind : std::uint8_t {
    pavement,  // or a footway, steps, or a way over a square
    doorway,
    bus_stop,
    marked_crossing,    // cars give way there, or else lights stop them
    unmarked_crossing,  // people wait for a gap
    short_cut,          // over the middle of a street: they wait for a gap, and run
};

constexpr bool is_a_crossing(PathKind kind) { return kind >= PathKind::marked_crossing; }

/// Something narrow that people walk round.
struct Post {
    glm::vec2 middle;
    float radius;
};

/// What people need to know of the world. The heights in `paths` are from the ground.
struct Surroundings {
    const RoadNetwork& paths;
    std::span<const PathKind> kinds;  // by path
    std::function<float(glm::vec2)> ground_at;
    /// All within a few metres of a place, and perhaps more.
    std::function<std::span<const Post>(glm::vec2)> posts_near;
    Fleet& cars;
    bool cars_give_way;  // if not, nobody crosses a road while awake
};

/// What `around` refers to must outlive them. Their clock starts at `now`.
std::unique_ptr<Fleet> make_walkers(Surroundings around, std::uint64_t seed, Tick now);
/// Among `cars`, which must have the IDM's drivers, outlive them, and advance first on each tick.
std::unique_ptr<Fleet> make_cyclists(Fleet& cars, std::uint64_t seed);

/// Seconds that one who is hit takes to reach the ground.
constexpr float falling_time = 0.7f;
/// Whether the player's car knocks down somebody at `pose`.
bool knocks_down(const Car& player, const Pose& pose, Look look);

}  // namespace malecon
