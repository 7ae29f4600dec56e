// A fan of rays over the half plane in front of a point, and what is known of each ray.
//
// Points are given in the fan's own frame: from its origin, with x straight ahead. The rays are
// evenly spaced around a diamond, so finding one needs no arc tangent.
#pragma once

#include <malecon/culling/shapes.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace malecon {

constexpr int ray_count = 4096;

/// Metres, at most, between a line from the origin and the nearest ray, `distance` along them.
constexpr float ray_stray_at(float distance) {
    constexpr float rounding = 0.04f;  // of floats, and of the shrinking of occluders
    return distance * 2 / (ray_count - 1) + rounding;
}
/// Metres. Walls beyond it hide nothing.
constexpr float farthest_wall = 630;

/// Both ends are included.
struct Rays {
    int first = 0;
    int last = -1;

    bool empty() const { return first > last; }
    Rays operator&(Rays other) const {
        return {std::max(first, other.first), std::min(last, other.last)};
    }
};

/// Where the direction of `point` lies among the rays, not rounded. A point that is not in front
/// counts as the end of the fan on its side.
inline float ray_toward(glm::vec2 point) {
    constexpr float middle = (ray_count - 1) / 2.0f;
    constexpr float tiny = 1e-20f;
    return middle + middle * (point.y / (std::max(point.x, tiny) + std::abs(point.y)));
}

/// Those that lie from one direction to another.
inline Rays rays_between(float from, float to) {
    return {ray_count - static_cast<int>(ray_count - from), static_cast<int>(to)};
}

/// Those that meet the side of a wall that faces the origin. The solid lies to its left.
inline Rays rays_meeting(glm::vec2 from, glm::vec2 to) {
    const float first = ray_toward(to);
    const float last = ray_toward(from);
    const Rays rays = rays_between(to.x > 0 ? first : 0, from.x > 0 ? last : ray_count - 1);
    const int facing = cross(from, to) < 0 ? rays.last : -1;
    return {rays.first, std::max(from.x, to.x) > 0 ? facing : -1};
}

/// Those that meet a rectangle along the frame's axes, which is not wholly behind the origin.
inline Rays rays_meeting(const Rect& rect) {
    return rays_between(ray_toward({rect.min.y <= 0 ? rect.min.x : rect.max.x, rect.min.y}),
                        ray_toward({rect.max.y >= 0 ? rect.min.x : rect.max.x, rect.max.y}));
}

/// Where a convex shape lies, as seen from the sample point.
struct Bearing {
    Rays rays;
    float distance = 0;  // to its nearest point
    float farthest = 0;
};

inline float length_of(float x, float y) { return std::sqrt(x * x + y * y); }

/// Of a square along the axes of the fan's frame.
inline Bearing bearing_of(glm::vec2 centre, float half) {
    const Rays rays = rays_meeting(Rect::around(centre, half));
    const float x = std::abs(centre.x);
    const float y = std::abs(centre.y);
    return {{rays.first, centre.x < -half ? -1 : rays.last},
            length_of(std::max(x - half, 0.0f), std::max(y - half, 0.0f)),
            length_of(x + half, y + half)};
}

/// Of a rectangle whose first side runs along the unit `axis`.
inline Bearing bearing_of(glm::vec2 centre, glm::vec2 axis, glm::vec2 half_size) {
    const glm::vec2 along = axis * half_size.x;
    const glm::vec2 across = left_of(axis) * half_size.y;
    const float depth = std::abs(along.x) + std::abs(across.x);
    if (centre.x < -depth) return {};
    const glm::vec2 offset = glm::abs(glm::vec2(glm::dot(centre, axis), cross(axis, centre)));
    Bearing bearing{.rays = {0, ray_count - 1},
                    .distance = glm::length(glm::max(offset - half_size, 0.0f)),
                    .farthest = glm::length(offset + half_size)};
    if (bearing.distance == 0) return bearing;
    const std::array corners{centre - along - across, centre + along - across,
                             centre + along + across, centre - along + across};
    float first = ray_count;
    float last = -1;
    const auto add = [&](float ray) {
        first = std::min(first, ray);
        last = std::max(last, ray);
    };
    if (centre.x > depth)
        for (const glm::vec2 corner : corners) add(ray_toward(corner));
    else
        for_each_edge(corners, [&](glm::vec2 from, glm::vec2 to) {
            if (to.x > 0) add(ray_toward(to));
            if ((from.x > 0) != (to.x > 0))
                add((cross(from, to) > 0) == (from.x > 0) ? ray_count - 1.0f : 0.0f);
        });
    bearing.rays = rays_between(first, last);
    return bearing;
}

/// For each ray, a level that only rises.
class Horizon {
public:
    using Level = std::int16_t;
    static constexpr Level lowest_level = std::numeric_limits<Level>::lowest();
    static constexpr Level highest_level = std::numeric_limits<Level>::max();

    void reset(Level level) { levels_.fill(level); }

    void raise(Rays rays, Level level) {
        for_each_batch_of(rays, [&](int ray, Level outside) {
            levels_[ray] =
                most(levels_[ray], least(level, static_cast<Level>(outside ^ highest_level)));
        });
    }

    Level lowest_of(Rays rays) const {
        Level lowest = highest_level;
        for_each_batch_of(rays, [&](int ray, Level outside) {
            lowest = least(lowest, most(levels_[ray], static_cast<Level>(outside ^ lowest_level)));
        });
        return lowest;
    }

    std::span<const Level, ray_count> levels() const {
        return std::span(levels_).first<ray_count>();
    }

private:
    static constexpr int batch = 32;

    // Not std::min and std::max, whose references keep GCC from vectorising.
    static Level least(Level a, Level b) { return a < b ? a : b; }
    static Level most(Level a, Level b) { return a > b ? a : b; }

    /// Calls `visit(ray, outside)` for whole batches of rays, which fill vector registers.
    /// `outside` has all bits set for one that is not among `rays`, and none for one that is.
    template <class Visit>
    static void for_each_batch_of(Rays rays, Visit visit) {
        const int count = ((rays.last - rays.first) & -batch) + batch;
        auto before_last = static_cast<Level>(rays.last - rays.first);
        for (int i = 0; i < count; ++i, --before_last)
            visit(rays.first + i, static_cast<Level>(before_last >> 15));
    }

    alignas(64) std::array<Level, ray_count + batch> levels_{};
};

/// A distance as a level, which is higher the nearer it is. It errs toward far for a wall and
/// toward near for what the wall may hide, so that is hidden if its level is no higher.
inline int nearness_of(float metres, bool is_wall) {
    constexpr float per_metre = 32;
    constexpr float farthest = 1000;  // metres
    return -static_cast<int>(std::min(metres, farthest) * per_metre) - (is_wall ? 1 : 0);
}

}  // namespace malecon
