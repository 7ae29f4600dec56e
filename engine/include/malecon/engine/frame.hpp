// What a tick hands to the renderer, and what panels may ask about its reasons.
#pragma once

#include <malecon/culling/pvs.hpp>
#include <malecon/traffic/fleet.hpp>

namespace malecon {

struct DrawnCar {
    CarId id;
    Pose pose;    // of the middle of its footprint
    float speed;  // metres a second
    Look look;
};

struct Frame {
    Tick tick = 0;
    std::vector<View> views;
    std::vector<DrawnCar> cars;     // for all views, each once
    std::vector<ObjectId> objects;  // for all views, ascending
    std::size_t awake = 0;          // the drawn ones among them
    std::size_t asleep = 0;
    std::size_t relocated = 0;    // on this tick
    double pvs_wait_seconds = 0;  // spent on this tick waiting for cells not yet baked
};

enum class CarState : std::uint8_t { drawn, awake, asleep };

struct Relocation {
    Tick tick;
    CarId car;
    glm::vec2 from;
    glm::vec2 to;
};

/// A look behind the scenes at one part of the city, as of the last tick.
struct Survey {
    struct Car {
        CarId id;
        CarState state;
        Pose pose;
    };

    std::vector<Ring> frustums;
    std::vector<Rect> visible_ground;
    std::vector<Car> cars;
    std::vector<glm::vec2> relocation_points;
    std::vector<Relocation> relocations;  // of the last few seconds
};

}  // namespace malecon
