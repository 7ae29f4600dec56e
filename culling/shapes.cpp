#include <malecon/culling/shapes.hpp>

#include <algorithm>
#include <tuple>

namespace malecon {

Polygon polygon_of(const Rect& rect) {
    return {{{rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}}}};
}

Rect bounds_of(std::span<const glm::vec2> points) {
    Rect bounds;
    for (const glm::vec2 point : points) bounds.add(point);
    return bounds;
}

Rect bounds_of(const Polygon& polygon) { return bounds_of(polygon.rings.front()); }

float signed_area(std::span<const glm::vec2> ring) {
    float twice = 0;
    for_each_edge(ring,
                  [&](glm::vec2 a, glm::vec2 b) { twice += cross(a - ring[0], b - ring[0]); });
    return twice / 2;
}

float area_of(const Polygon& polygon) {
    float area = 0;
    for (const Ring& ring : polygon.rings) area += signed_area(ring);
    return area;
}

// A polygon is the sum of the trapezia under its edges, each with the sign of the way that the edge
// runs. So what two share is the sum over their pairs of edges of what lies under both.
float area_shared(const Polygon& one, const Polygon& other) {
    if (!bounds_of(one).overlaps(bounds_of(other))) return 0;
    const glm::dvec2 origin = one.rings.front().front();
    double area = 0;
    for_each_edge(one, [&](glm::dvec2 a, glm::dvec2 b) {
        for_each_edge(other, [&](glm::dvec2 c, glm::dvec2 d) {
            const glm::dvec2 ends(std::max(std::min(a.x, b.x), std::min(c.x, d.x)),
                                  std::min(std::max(a.x, b.x), std::max(c.x, d.x)));
            if (ends[0] >= ends[1]) return;
            const glm::dvec2 ours = a.y - origin.y + (ends - a.x) * ((b.y - a.y) / (b.x - a.x));
            const glm::dvec2 theirs = c.y - origin.y + (ends - c.x) * ((d.y - c.y) / (d.x - c.x));
            const glm::dvec2 lower = glm::min(ours, theirs);
            const glm::dvec2 gap = ours - theirs;
            double mean = (lower[0] + lower[1]) / 2;
            if (gap[0] * gap[1] < 0)
                mean -= gap[0] * gap[1] / std::abs(gap[0] - gap[1]) / 2;  // they cross
            area += ((a.x < b.x) == (c.x < d.x) ? mean : -mean) * (ends[1] - ends[0]);
        });
    });
    return static_cast<float>(area);
}

bool contains(const Polygon& polygon, glm::vec2 point) {
    bool inside = false;
    for_each_edge(polygon, [&](glm::vec2 a, glm::vec2 b) {
        const bool straddles = (a.y > point.y) != (b.y > point.y);
        if (straddles && (cross(b - a, point - a) > 0) == (b.y > a.y)) inside = !inside;
    });
    return inside;
}

// Andrew's monotone chain. The hull grows behind the sorted points, in the same vector.
void make_convex_hull(Ring& points) {
    std::ranges::sort(points, {}, [](glm::vec2 p) { return std::tuple(p.x, p.y); });
    const std::size_t count = points.size();
    for (const bool lower : {true, false}) {
        const std::size_t chain = points.size();
        for (std::size_t i = 0; i < count; ++i) {
            const glm::vec2 next = points[lower ? i : count - 1 - i];
            while (points.size() >= chain + 2) {
                const glm::vec2 before = points[points.size() - 2];
                if (cross(points.back() - before, next - before) > 0) break;
                points.pop_back();
            }
            points.push_back(next);
        }
        points.pop_back();  // the other chain starts with it
    }
    points.erase(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(count));
}

}  // namespace malecon
