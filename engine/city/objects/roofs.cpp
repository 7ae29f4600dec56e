#include "roofs.hpp"

#include <algorithm>

namespace malecon {
namespace {

float facing_of_smallest(const Polygon& footprint) {
    const auto [a, b, c, d] = smallest_rectangle(footprint.rings.front());
    const glm::vec2 shorter = glm::distance(a, b) < glm::distance(b, c) ? b - a : c - b;
    return std::atan2(shorter.y, shorter.x);
}

float likely_height(RoofShape shape, const Polygon& footprint, const RoofFrame& frame,
                    float pitch) {
    constexpr float widest_slope = 9;  // metres
    float perimeter = 0;
    for_each_edge(footprint,
                  [&](glm::vec2 from, glm::vec2 to) { perimeter += glm::distance(from, to); });
    const float half = frame.is_filled ? frame.half_width : area_of(footprint) / perimeter;
    switch (shape) {
        case RoofShape::flat: return 0;
        case RoofShape::mansard: return 3.2f;
        case RoofShape::skillion: return std::min(frame.half_width * pitch / 2, 3.0f);
        case RoofShape::dome: return frame.half_width;
        case RoofShape::onion: return 2.2f * frame.half_width;
        case RoofShape::spire: return 5 * std::min(frame.half_width, widest_slope);
        case RoofShape::round: return 0.6f * frame.half_width;
        default: return std::min(half, widest_slope) * pitch;
    }
}

}  // namespace

/// It has a side along an edge of the convex hull.
std::array<glm::vec2, 4> smallest_rectangle(Ring ring, float margin) {
    make_convex_hull(ring);
    std::array<glm::vec2, 4> smallest{};
    float least_area = std::numeric_limits<float>::max();
    for_each_edge(ring, [&](glm::vec2 from, glm::vec2 to) {
        const glm::vec2 axis = glm::normalize(to - from);
        Rect turned;
        for (const glm::vec2 point : ring)
            turned.add(glm::vec2(glm::dot(axis, point - from), cross(axis, point - from)));
        const float area = turned.size().x * turned.size().y;
        if (area >= least_area) return;
        least_area = area;
        smallest = turned.grown(margin).corners();
        for (glm::vec2& corner : smallest)
            corner = from + axis * corner.x + left_of(axis) * corner.y;
    });
    return smallest;
}

RoofFrame::RoofFrame(const Polygon& footprint)
    : RoofFrame(footprint, facing_of_smallest(footprint)) {}

RoofFrame::RoofFrame(const Polygon& footprint, float facing)
    : across(std::cos(facing), std::sin(facing)) {
    const glm::vec2 origin = footprint.rings.front().front();
    Rect turned;
    for (const glm::vec2 point : footprint.rings.front())
        turned.add(glm::vec2(glm::dot(across, point - origin), glm::dot(along(), point - origin)));
    middle = origin + across * turned.centre().x + along() * turned.centre().y;
    half_width = turned.size().x / 2;
    half_length = turned.size().y / 2;
    is_filled = area_of(footprint) > 0.8f * turned.size().x * turned.size().y;
}

void put_roof(Solid& solid, RoofShape shape, float pitch) {
    constexpr float least_wall = 0.05f;  // metres
    const Mapped& mapped = solid.mapped;
    const float whole = solid.top + solid.roof.height;
    solid.roof.shape = shape;
    solid.roof.height = 0;
    if (shape != RoofShape::flat) {
        const RoofFrame frame = mapped.roof_facing ? RoofFrame(solid.footprint, *mapped.roof_facing)
                                                   : RoofFrame(solid.footprint);
        solid.roof.facing = frame.facing();
        solid.roof.height =
            mapped.roof_height.value_or(likely_height(shape, solid.footprint, frame, pitch));
    }
    if (mapped.height != Mapped::Height::with_roof) return;
    // A part that begins in the air is often all roof.
    const bool may_be_all = mapped.roof_height || (mapped.roof_shape && solid.base > 0);
    const float room = std::max(whole - solid.base - least_wall, 0.0f);
    solid.roof.height = std::min(solid.roof.height, may_be_all ? room : 0.4f * room);
    solid.top = whole - solid.roof.height;
}

float tower_width_on(const Solid& solid) {
    const float width = std::clamp(0.8f * RoofFrame(solid.footprint).half_width, 3.0f, 7.5f);
    return solid.roof.rooftop == Rooftop::minaret ? width / 2 : width;
}

float summit_of(const Solid& solid) {
    const float ridge = solid.top + solid.roof.height;
    switch (solid.roof.rooftop) {
        case Rooftop::none: return ridge;
        case Rooftop::chimneys: return ridge + 1.9f;
        case Rooftop::finials: return ridge + 4;
        case Rooftop::tank: return ridge + 7;
        case Rooftop::steeple: return ridge + 4 * tower_width_on(solid);
        case Rooftop::minaret: return ridge + 6 * tower_width_on(solid);
    }
    return ridge;
}

}  // namespace malecon
