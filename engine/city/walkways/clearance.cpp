#include "clearance.hpp"

#include <malecon/traffic/people.hpp>

#include "city/roads/structures.hpp"

namespace malecon {
namespace {

constexpr float head_height = 2.1f;  // metres

/// A line on the ground, and all within a margin of it.
class Swath {
public:
    Swath(glm::vec2 from, glm::vec2 to, float margin)
        : from_(from),
          to_(to),
          margin_(margin),
          bounds_(Rect{glm::min(from, to), glm::max(from, to)}.grown(margin)) {}

    const Rect& bounds() const { return bounds_; }

    bool meets(glm::vec2 a, glm::vec2 b) const {
        if (!bounds_.overlaps({glm::min(a, b), glm::max(a, b)})) return false;
        const auto is_near = [&](glm::vec2 start, glm::vec2 end, glm::vec2 point) {
            return glm::distance(nearest_on_segment(start, end, point), point) < margin_;
        };
        return is_near(a, b, from_) || is_near(a, b, to_) || is_near(from_, to_, a) ||
               is_near(from_, to_, b) ||
               (cross(b - a, from_ - a) * cross(b - a, to_ - a) < 0 &&
                cross(to_ - from_, a - from_) * cross(to_ - from_, b - from_) < 0);
    }

    template <class Outline>
    bool meets(const Outline& outline) const {
        bool does = false;
        for_each_edge(outline, [&](glm::vec2 a, glm::vec2 b) { does = does || meets(a, b); });
        return does;
    }

private:
    glm::vec2 from_;
    glm::vec2 to_;
    float margin_;
    Rect bounds_;
};

bool is_firm_ground(const City& city, glm::vec2 from, glm::vec2 to) {
    constexpr float stride = 2;  // metres
    constexpr float too_steep = 0.4f;
    const int steps = 1 + static_cast<int>(glm::distance(from, to) / stride);
    for (int i = 0; i <= steps; ++i) {
        const glm::vec2 place =
            glm::mix(from, to, static_cast<float>(i) / static_cast<float>(steps));
        if (glm::length(city.ground().slope_at(place, path_margin)) > too_steep) return false;
    }
    return !city.land.water_at((from + to) / 2.0f);
}

}  // namespace

bool is_clear_of_walls(const City& city, glm::vec2 from, glm::vec2 to) {
    HeightRange heights;
    for (const glm::vec2 end : {from, to}) heights.add(city.ground().at(end));
    bool is_clear = true;
    const Swath body(from, to, path_margin);
    city.building_index.for_each_in(body.bounds(), [&](std::uint32_t index) {
        for (const Solid& solid : city.buildings[index].solids)
            if (is_clear && solid.base < heights.high + head_height && solid.top > heights.low)
                is_clear = !body.meets(solid.footprint) && !contains(solid.footprint, from);
    });
    const Swath with_parapet(from, to, path_margin + wall_thickness);
    city.slab_index.for_each_in(with_parapet.bounds(), [&](std::uint32_t index) {
        const Slab& slab = city.slabs[index];
        if (is_clear && !is_roofed(slab) && slab.rise.low < head_height + deck_thickness)
            is_clear = !with_parapet.meets(slab.outline()) && !slab.holds(from);
    });
    return is_clear && (city.ground().is_flat() || is_firm_ground(city, from, to));
}

bool is_clear_of_traffic(const City& city, glm::vec2 from, glm::vec2 to) {
    const Swath beside_a_lane(from, to, path_margin + 1.5f);
    const Swath beside_a_turn(from, to, path_margin + 2.5f);  // a bus swings wide
    bool is_clear = true;
    city.lane_index.for_each_in(beside_a_turn.bounds(), [&](std::uint32_t index) {
        const Lane& lane = city.network.lane(LaneId{index});
        if (lane.exit_count == 0) return;
        const Swath& swath =
            lane.is_turn && lane.side != Side::neither ? beside_a_turn : beside_a_lane;
        const std::span<const LanePoint> points = city.network.points(LaneId{index});
        for (std::size_t i = 1; is_clear && i < points.size(); ++i)
            is_clear =
                !swath.meets(points[i - 1].pose.position, points[i].pose.position) ||
                std::abs(city.ground().rise_of(points[i].pose.position)) > traffic_height + 1;
    });
    return is_clear;
}

}  // namespace malecon
