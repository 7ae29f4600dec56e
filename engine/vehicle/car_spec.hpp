// What a car that the player drives is made of.
#pragma once

#include <malecon/traffic/car.hpp>

#include <string>
#include <vector>

namespace malecon {

constexpr float one_rpm = 0.10472f;  // radians a second

struct CarSpec {
    std::string name;
    Look look;
    float mass = 0;       // kilograms
    float wheelbase = 0;  // metres, as are the next three
    float track = 0;
    float mass_height = 0;
    float wheel_radius = 0;
    float front_weight = 0;    // the share of it on the front axle
    float lock = 0;            // radians of the front wheels
    float steering_ratio = 0;  // turns of the steering wheel for one of theirs
    float springs = 0;         // hertz, at which the body bounces
    float tyre_grip = 0;       // their coefficient of friction on dry asphalt
    float drag_area = 0;       // square metres, with the coefficient of drag
    bool has_front_drive = false;
    bool has_abs = true;
    float idle = 0;  // radians a second of the engine, as are the next two
    float redline = 0;
    float torque_at = 0;
    float torque = 0;          // newton metres, at most
    std::vector<float> gears;  // turns of the engine for one of the wheels; reverse is as the first
};

/// The names of those in assets/cars.toml, of which the first is the default.
std::vector<std::string> built_in_cars();
/// One of those, or else the first in a file like it. An empty name is for the default. Throws
/// InputError.
CarSpec car_named(const std::string& name_or_path);

}  // namespace malecon
