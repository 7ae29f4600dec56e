// What a tick hands to the renderer.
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

}  // namespace malecon
