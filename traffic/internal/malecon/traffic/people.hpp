// People on foot. They walk a network of paths as cars drive one of roads, and keep near its lines.
#pragma once

#include <malecon/traffic/fleet.hpp>

namespace malecon {

/// Metres by which a person's middle may stray from a path's line.
constexpr float straying = 0.45f;
/// Metres to either side of that line which must be clear of walls and of traffic.
constexpr float path_margin = straying + 0.28f;

enum class PathKind : std::uint8_t {
    pavement,
    marked_crossing,    // cars give way there, or else lights stop them
    unmarked_crossing,  // people wait for a gap
};

/// Something narrow that people walk round.
struct Post {
    glm::vec2 middle;
    float radius;
};

/// What people need to know of the world. The heights in `paths` are from the ground.
struct Surroundings {
    const RoadNetwork& paths;
    std::span<const PathKind> kinds;  // by road of `paths`
    std::function<float(glm::vec2)> ground_at;
    /// All within a few metres of a place, and perhaps more.
    std::function<std::span<const Post>(glm::vec2)> posts_near;
    Fleet& cars;
    bool cars_give_way;  // if not, nobody crosses a road while awake
};

class People : public Fleet {
public:
    /// What `around` refers to must outlive them. Their clock starts at `now`.
    static std::unique_ptr<People> make(Surroundings around, std::uint64_t seed, Tick now);

    /// Says where the player's car is on the coming tick. They keep clear of it, or fall if it
    /// hits.
    virtual void meet(const std::optional<Car>& player) = 0;
    /// On the last tick.
    virtual std::size_t knocked_down() const = 0;

protected:
    using Fleet::Fleet;
};

}  // namespace malecon
