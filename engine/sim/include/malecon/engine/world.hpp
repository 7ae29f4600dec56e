// A city and its traffic, for a program that brings its own cameras, player and renderer.
// Metres, seconds and radians; x is east, y north and z up.
#pragma once

#include <malecon/culling/view.hpp>
#include <malecon/engine/city_map.hpp>
#include <malecon/engine/host_body.hpp>
#include <malecon/engine/settings.hpp>

#include <memory>

namespace malecon {

/// What to draw after a tick. It is valid until the next.
struct Scene {
    Tick tick = 0;
    std::span<const Car> cars;  // for all views, each once; without the player's
    /// Seen or not, for the collisions of the player and of your other vehicles.
    std::span<const Car> near_player;
    /// Those that any view may show, by their places in the plan.
    std::span<const std::uint32_t> buildings;
    std::size_t awake = 0;
    std::size_t asleep = 0;
    std::span<const Car> people{};        // as `cars`; none unless the settings ask for some
    std::span<const ObjectId> objects{};  // of the map, that any view may show
};

struct WorldOptions {
    Settings settings{};
    std::uint64_t seed = 1;
    float range = 600;  // buildings hide cars only from views whose range is at most this
    /// Whether to keep all that it is told, as snapshots need: some 250 bytes a tick.
    bool keeps_history = false;
};

/// The same plan, seed, settings and views always give the same scenes. A world is for one thread
/// at a time. Whatever cannot be used throws InputError, and leaves it as it was.
class World {
public:
    /// Buildings hide cars only from views whose range is at most `range`.
    World(CityPlan plan, const Settings& settings, std::uint64_t seed = 1, float range = 600);
    /// Any number of worlds can share one map, on any threads.
    World(CityMap map, const WorldOptions& options);
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    /// Advances by 1/60 s. No car appears, vanishes or jumps in any of `views`, of which the first
    /// is the driver's. `idm` drivers heed the `player`, and none near it sleeps.
    const Scene& tick(std::span<const View> views, const std::optional<Car>& player = {});

    const Settings& settings() const;
    /// Takes effect from the next tick.
    void change(const Settings& settings);
    /// Replaces all your vehicles and obstacles, likewise. They stay until you next do.
    void set_bodies(std::span<const HostBody> bodies);
    /// Has the light of a turn show `light` from the next tick on; with none, it runs again.
    void hold_light(LaneId turn, std::optional<Light> light);

    /// These two are of the last tick.
    const Scene& scene() const;
    Light light_of(LaneId turn) const;

    /// Begins again from before the first tick, with the options that it was made with.
    void reset(std::optional<std::uint64_t> seed = {});
    struct Past;
    using Snapshot = std::shared_ptr<const Past>;
    /// It needs `keeps_history`. It outlives the world, and any other can restore it.
    Snapshot snapshot() const;
    /// The same calls then give the same scenes as they did. It takes as long as the ticks up to
    /// the snapshot did: from now, if that is ahead, and otherwise from the beginning.
    void restore(const Snapshot& snapshot);

    const CityMap& map() const;
    /// On a lane: near the plan's start, or else on a main road near the middle.
    Pose start() const;
    /// Its height, once it is cut and filled to meet the roads. Hills hide cars, so draw it no
    /// lower. Its triangles have their corners at multiples of 2 m.
    float ground_at(glm::vec2 place) const;
    /// What was guessed or dropped, and whether the roads take fewer cars than were asked for.
    std::span<const std::string> warnings() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace malecon
