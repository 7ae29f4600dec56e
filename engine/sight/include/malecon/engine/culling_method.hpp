#pragma once

#include <cstdint>

namespace malecon {

/// How static objects are culled. All give the same picture and the same traffic.
enum class Culling : std::uint8_t { pvs, none, frustum, grid, octree, bsp, tunnels };

}  // namespace malecon
