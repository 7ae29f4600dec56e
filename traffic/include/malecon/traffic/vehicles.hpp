// The kinds of vehicle on the road (LM, §2.6).
#pragma once

#include <malecon/traffic/random.hpp>

#include <array>
#include <string_view>

namespace malecon {

struct VehicleModel {
    std::string_view name;
    float length;  // metres
    float width;
    float height;
    int frequency;  // against the other models
};

constexpr std::array vehicle_models{
    VehicleModel{"saloon-1950s", 5.1f, 1.95f, 1.55f, 5},
    VehicleModel{"sedan", 4.4f, 1.75f, 1.44f, 5},
    VehicleModel{"hatchback", 3.8f, 1.68f, 1.48f, 4},
    VehicleModel{"pickup", 5.0f, 1.9f, 1.8f, 2},
    VehicleModel{"van", 5.2f, 1.98f, 2.25f, 2},
};

/// Metres. Nothing on the road may be taller, since the PVS is baked up to this height.
constexpr float traffic_height = 3.4f;

struct Look {
    std::uint8_t model = 0;  // in `vehicle_models`
    std::uint8_t paint = 0;  // any number; the renderer picks the colour

    static Look at_random(Random& random);
    const VehicleModel& vehicle() const { return vehicle_models[model]; }
    /// Metres from the car's middle within which its body and shadow lie, at any heading and at any
    /// moment since the last tick.
    float radius() const;
    bool operator==(const Look&) const = default;
};

}  // namespace malecon
