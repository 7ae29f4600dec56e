// The plain shapes that every visibility test works on. Metres; z is up.
#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <limits>
#include <span>
#include <vector>

namespace malecon {

/// An axis-aligned rectangle on the ground, edges included. Empty until something is added.
struct Rect {
    glm::vec2 min{std::numeric_limits<float>::max()};
    glm::vec2 max{std::numeric_limits<float>::lowest()};

    static Rect around(glm::vec2 centre, float radius) {
        return {centre - radius, centre + radius};
    }

    void add(glm::vec2 point) { add(Rect{point, point}); }
    void add(const Rect& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    bool empty() const { return min.x > max.x; }
    glm::vec2 centre() const { return (min + max) / 2.0f; }
    glm::vec2 size() const { return max - min; }
    Rect grown(float margin) const { return {min - margin, max + margin}; }
    /// Anticlockwise.
    std::array<glm::vec2, 4> corners() const { return {min, {max.x, min.y}, max, {min.x, max.y}}; }

    bool contains(glm::vec2 point) const { return overlaps({point, point}); }
    bool overlaps(const Rect& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
               other.min.y <= max.y;
    }
    float distance_to(glm::vec2 point) const { return distance_to(Rect{point, point}); }
    float distance_to(const Rect& other) const {
        return glm::length(glm::max(glm::max(min - other.max, other.min - max), 0.0f));
    }
};

/// An axis-aligned box.
struct Box {
    Rect ground;
    float bottom = 0;
    float top = 0;

    glm::vec3 min() const { return {ground.min, bottom}; }
    glm::vec3 max() const { return {ground.max, top}; }
    void add(const Box& other) {
        bottom = ground.empty() ? other.bottom : std::min(bottom, other.bottom);
        top = ground.empty() ? other.top : std::max(top, other.top);
        ground.add(other.ground);
    }
};

struct Sphere {
    glm::vec3 centre;
    float radius;

    static Sphere around(const Box& box) {
        return {(box.min() + box.max()) / 2.0f, glm::distance(box.min(), box.max()) / 2};
    }
};

struct Plane {
    glm::vec3 normal;  // of unit length, toward its front
    float offset;

    /// Negative behind it.
    float distance_to(glm::vec3 point) const { return glm::dot(normal, point) + offset; }
};

/// A closed line whose last point is not repeated.
using Ring = std::vector<glm::vec2>;

/// The outline, anticlockwise, and then its holes, clockwise: the inside is left of every edge.
struct Polygon {
    std::vector<Ring> rings;
};

/// An opaque upright solid that stands on the ground.
struct Prism {
    Polygon footprint;
    float height = 0;
};

/// Positive when `b` points to the left of `a`.
inline float cross(glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; }
inline glm::vec2 left_of(glm::vec2 direction) { return {-direction.y, direction.x}; }

inline glm::vec2 nearest_on_segment(glm::vec2 a, glm::vec2 b, glm::vec2 point) {
    const glm::vec2 along = b - a;
    const float length_squared = glm::dot(along, along);
    if (length_squared == 0) return a;
    return a + along * glm::clamp(glm::dot(point - a, along) / length_squared, 0.0f, 1.0f);
}

/// Calls `visit(from, to)` for each edge of a closed line.
template <class Visit>
void for_each_edge(std::span<const glm::vec2> ring, Visit visit) {
    if (ring.empty()) return;
    glm::vec2 from = ring.back();
    for (const glm::vec2 to : ring) {
        visit(from, to);
        from = to;
    }
}

template <class Visit>
void for_each_edge(const Polygon& polygon, Visit visit) {
    for (const Ring& ring : polygon.rings) for_each_edge(ring, visit);
}

Polygon polygon_of(const Rect& rect);
Rect bounds_of(std::span<const glm::vec2> points);
Rect bounds_of(const Polygon& polygon);
/// Positive for an anticlockwise ring.
float signed_area(std::span<const glm::vec2> ring);
float area_of(const Polygon& polygon);
/// Of the ground that is within both.
float area_shared(const Polygon& one, const Polygon& other);
bool contains(const Polygon& polygon, glm::vec2 point);
/// Replaces `points` by their convex hull, anticlockwise.
void make_convex_hull(Ring& points);

}  // namespace malecon
