// What a tick hands to the renderer.
#pragma once

#include <malecon/culling/culler.hpp>
#include <malecon/engine/city_plan.hpp>
#include <malecon/traffic/car.hpp>
#include <malecon/traffic/clock.hpp>

namespace malecon {

/// Metres from its middle within which a boat or an aeroplane lies, at any moment since the last
/// tick.
constexpr float craft_radius = 14;

struct Craft {
    CraftKind kind;
    Car motion;  // of whose look only the paint counts
};

struct Frame {
    Tick tick = 0;
    std::vector<View> views;
    std::vector<Car> cars;         // for all views, each once
    std::vector<Car> near_player;  // seen or not, if they can touch its car
    std::vector<Craft> craft;
    std::vector<ObjectId> objects;  // for all views, ascending
    std::size_t awake = 0;          // the drawn ones among them
    std::size_t asleep = 0;
    std::size_t revisited = 0;       // sleepers whose volumes showed or expired on this tick
    std::size_t relocated = 0;       // on this tick
    Tick longest_wait = 0;           // that an awake car has now stood still for
    std::size_t objects_tested = 0;  // with the nodes that stand for several
    double culling_seconds = 0;      // on the objects; a method is built on its first tick
    double pvs_wait_seconds = 0;     // spent on this tick waiting for cells not yet baked
    double step_seconds = 0;         // all the tick's work but for that wait; a Session times it
    std::vector<Car> people{};       // as `cars`, with ids of their own
    std::size_t people_awake = 0;
    std::size_t people_hit = 0;  // by the player, on this tick
    std::size_t people_asleep = 0;
    std::vector<Car> props{};  // a scenario's cones, barriers and the like
    std::vector<LightShift> light_shifts{};
    std::vector<HeldLight> held_lights{};  // by turn
};

}  // namespace malecon
