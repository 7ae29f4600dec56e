// A car, and the kinds of vehicle on the road (LM, §2.6).
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>

namespace malecon {

struct VehicleModel {
    std::string_view name;
    float length;  // metres
    float width;
    float height;
    float acceleration;   // metres a second squared, with an average driver
    float eagerness;      // that driver's speed, over the limit
    int frequency;        // against the other models
    bool is_bus = false;  // it may use bus lanes, and calls at stops

    /// Such a vehicle keeps to the lanes that admit it.
    constexpr bool is_large() const { return length > 6; }
};

constexpr std::array vehicle_models{
    VehicleModel{"saloon-1950s", 5.1f, 1.95f, 1.55f, 1.8f, 0.97f, 10},
    VehicleModel{"sedan", 4.4f, 1.75f, 1.44f, 2.2f, 1.02f, 10},
    VehicleModel{"hatchback", 3.8f, 1.68f, 1.48f, 2.1f, 1.0f, 8},
    VehicleModel{"pickup", 5.0f, 1.9f, 1.8f, 1.9f, 1.0f, 3},
    VehicleModel{"van", 5.2f, 1.98f, 2.25f, 1.6f, 0.98f, 4},
    VehicleModel{"taxi", 4.6f, 1.8f, 1.66f, 2.4f, 1.06f, 5},
    VehicleModel{"lorry", 7.2f, 2.35f, 3.2f, 1.15f, 0.9f, 2},
    VehicleModel{"bus", 10.2f, 2.45f, 3.05f, 1.1f, 0.88f, 2, true},
};

/// People have models too, which are numbered on from the vehicles'. Their eagerness is their
/// speed, in metres a second. The last rides a bicycle.
constexpr std::array person_models{
    VehicleModel{"man", 0.34f, 0.5f, 1.8f, 1.2f, 1.42f, 8},
    VehicleModel{"woman", 0.32f, 0.46f, 1.68f, 1.2f, 1.34f, 9},
    VehicleModel{"elder", 0.38f, 0.52f, 1.68f, 0.8f, 1.05f, 3},
    VehicleModel{"child", 0.26f, 0.36f, 1.28f, 1.4f, 1.2f, 2},
    VehicleModel{"cyclist", 1.75f, 0.56f, 1.72f, 1.2f, 5.4f, 0},
};

/// What a scenario may put on the road, numbered on from the people. A door is a parked car's.
constexpr std::array prop_models{
    VehicleModel{"cone", 0.4f, 0.4f, 0.75f, 0, 0, 0},
    VehicleModel{"barrier", 0.5f, 2.0f, 1.1f, 0, 0, 0},
    VehicleModel{"works-sign", 0.6f, 0.9f, 1.5f, 0, 0, 0},
    VehicleModel{"warning-sign", 0.6f, 0.9f, 1.5f, 0, 0, 0},
    VehicleModel{"ball", 0.3f, 0.3f, 0.3f, 4, 0, 0},
    VehicleModel{"door", 1.1f, 0.2f, 1.35f, 8, 0, 0},
};

/// Metres. Nothing on the road may be taller, since the PVS is baked up to this height.
constexpr float traffic_height = 3.4f;

struct Look {
    std::uint8_t model = 0;  // in `vehicle_models`, or on from those
    std::uint8_t paint = 0;  // any number; the renderer picks the colour

    static constexpr std::size_t first_person = vehicle_models.size();
    static constexpr std::size_t first_prop = first_person + person_models.size();
    static constexpr std::size_t model_count = first_prop + prop_models.size();

    bool is_vehicle() const { return model < first_person; }
    bool is_person() const { return !is_vehicle() && !is_prop(); }
    bool is_cyclist() const { return model == first_prop - 1; }
    bool is_prop() const { return model >= first_prop; }
    const VehicleModel& vehicle() const {
        if (is_vehicle()) return vehicle_models[model];
        return is_prop() ? prop_models[model - first_prop] : person_models[model - first_person];
    }
    /// Metres from the car's middle within which its body and shadow lie, at any heading and at any
    /// moment since the last tick.
    float radius() const;
    bool operator==(const Look&) const = default;
};

/// No look has a larger radius.
constexpr float largest_radius = 6;

enum class CarId : std::uint32_t {};

struct Pose {
    glm::vec3 position{};
    float heading = 0;  // radians anticlockwise from east

    glm::vec2 forward() const { return {std::cos(heading), std::sin(heading)}; }
    bool operator==(const Pose&) const = default;
};

enum class Drivers : std::uint8_t {
    idm,     // follow, change lanes, yield and stop at lights
    thesis,  // each keeps one speed and takes no notice of the others
};

struct Lamps {
    bool brake = false;
    bool left = false;  // the indicators, whether or not they are lit at this instant
    bool right = false;
    bool operator==(const Lamps&) const = default;
};

/// A car, a person or a prop, as it is to be drawn.
struct Car {
    CarId id{};
    Pose pose{};      // of the middle of its footprint
    float speed = 0;  // metres a second
    Look look{};
    Lamps lamps{};
    float curvature = 0;   // of its path: radians a metre, to the left
    float rolled = 0;      // metres, from no particular place
    float slope = 0;       // metres up for each metre forward
    float fall = 0;        // of a person who was hit: from 0, upright, to 1, on the ground
    glm::vec3 own_size{};  // of a host's body; otherwise 0

    /// Its length, width and height.
    glm::vec3 size() const {
        const VehicleModel& model = look.vehicle();
        return own_size.x > 0 ? own_size : glm::vec3(model.length, model.width, model.height);
    }
};

}  // namespace malecon
