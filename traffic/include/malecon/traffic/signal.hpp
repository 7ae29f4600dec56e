#pragma once

#include <malecon/traffic/clock.hpp>

namespace malecon {

enum class Light : std::uint8_t { green, amber, red };

/// The traffic light of one approach. It is a function of time, so it costs nothing unless asked.
struct Signal {
    static constexpr Tick amber = to_ticks(3);

    std::uint16_t cycle = 0;   // ticks; 0 where there is no light
    std::uint16_t offset = 0;  // how far into its cycle it is at tick 0
    std::uint16_t green = 0;   // with which each cycle begins

    /// One that has shown `light` for `age` by `now`, and shows it for as long as it well can.
    static Signal showing(Light light, Tick age, Tick now) {
        constexpr Tick third = 20'000;
        Tick phase = 0;
        if (light == Light::amber) phase = third + (age < amber ? age : amber - 1);
        if (light == Light::red) phase = third + amber + (age < third ? age : third);
        return {3 * third,
                static_cast<std::uint16_t>((phase + 3 * third - now % (3 * third)) % (3 * third)),
                third};
    }

    bool exists() const { return cycle > 0; }
    Tick phase_at(Tick time) const { return (time + offset) % cycle; }
    Light light_at(Tick time) const {
        if (!exists() || phase_at(time) < green) return Light::green;
        return phase_at(time) < green + amber ? Light::amber : Light::red;
    }
};

}  // namespace malecon
