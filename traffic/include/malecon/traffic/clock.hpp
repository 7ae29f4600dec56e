#pragma once

#include <cstdint>

namespace malecon {

/// Time, counted in steps of the simulation.
using Tick = std::uint32_t;
constexpr int ticks_per_second = 60;
constexpr float tick_seconds = 1.0f / ticks_per_second;
constexpr Tick to_ticks(float seconds) { return static_cast<Tick>(seconds * ticks_per_second); }
constexpr float to_seconds(Tick ticks) { return static_cast<float>(ticks) * tick_seconds; }

}  // namespace malecon
