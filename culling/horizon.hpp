// The fan of rays from one sample point of the fused PVS, and how steeply each is walled off.
#pragma once

#include <malecon/culling/pvs.hpp>

#include <algorithm>
#include <numbers>

namespace malecon {

constexpr int points_per_side = 10;
constexpr int ray_count = 4096;  // over the half plane in front of a side
constexpr float eye_setback = pvs_cell_size * std::numbers::sqrt2_v<float>;

/// How far a sight line can be from its ray, `distance` from the sample point.
constexpr float stray_at(float distance) {
    constexpr float rounding = 0.04f;  // of floats, and of the shrinking
    return pvs_cell_size / points_per_side / 2 + distance * 2 / (ray_count - 1) + rounding;
}
constexpr float farthest_wall = 630;
static_assert(stray_at(farthest_wall) <= occluder_margin);
constexpr float farthest_hill = 2300;
static_assert(stray_at(farthest_hill) <= TileRelief::margin);

using Slope = std::int16_t;  // in 1024ths

constexpr float steepest_slope = 32000;

/// Of a height above the highest eye, at one distance if that is up and at another if it is down.
inline Slope slope_to(float height, float if_up, float if_down, float lowest) {
    constexpr float shortest = 0.01f;  // metres
    const float distance = height > 0 ? if_up + eye_setback : std::max(if_down, shortest);
    // Truncating a positive number is quicker than `floor`.
    const float slope = std::clamp(height * 1024 / distance, lowest, steepest_slope);
    return static_cast<Slope>(static_cast<int>(double{slope} + steepest_slope) -
                              static_cast<int>(steepest_slope));
}

/// A span of the fan, in rays, not rounded.
struct RaySpan {
    float first = std::numeric_limits<float>::max();
    float last = std::numeric_limits<float>::lowest();

    bool empty() const { return first > last; }
    void add(float ray) {
        first = std::min(first, ray);
        last = std::max(last, ray);
    }
    /// Adds what lies in front of the side, where x >= 0, of an edge's end and of the edge itself.
    void add_edge(glm::vec2 from, glm::vec2 to) {
        constexpr float middle = (ray_count - 1) / 2.0f;
        // Rays are evenly spaced around a diamond, which needs no arc tangent.
        if (to.x > 0) add(middle + middle * to.y / (to.x + std::abs(to.y)));
        if ((from.x > 0) != (to.x > 0))
            add((cross(from, to) > 0) == (from.x > 0) ? 2 * middle : 0.0f);
    }
};

/// Where a convex shape lies, as seen from the sample point.
struct Bearing {
    RaySpan arc;
    float distance = 0;  // to its nearest point
    float farthest = 0;
};

class Horizon {
public:
    void reset(Slope slope) { slopes_.fill(slope); }
    void raise(int first, int last, Slope slope) {
        for (int ray = first; ray <= last; ++ray) slopes_[ray] = std::max(slopes_[ray], slope);
    }
    bool hides(int first, int last, Slope slope) const {
        constexpr int batch = 16;  // compared at once, in vector registers
        for (; first + batch <= last; first += batch) {
            Slope lowest = slope;
#pragma GCC unroll 1
            for (int i = 0; i < batch; ++i) lowest = std::min(lowest, slopes_[first + i]);
            if (lowest < slope) return false;
        }
        while (first <= last && slopes_[first] >= slope) ++first;
        return first > last;
    }

private:
    std::array<Slope, ray_count> slopes_{};
};

}  // namespace malecon
