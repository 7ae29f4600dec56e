// The paint on a road: lane lines, centre lines and crossings.
#include <cmath>

#include "meshes.hpp"

namespace malecon {
namespace {

constexpr Colour white = Colour::hex(0xe6e3da);
constexpr Colour yellow = Colour::hex(0xe2b94a);
constexpr float line_width = 0.14f;  // metres
constexpr float dash = 3;
constexpr float dash_period = 9;

/// Paints on one road. A stroke belongs to the tile that holds its middle, and is short enough to
/// stay within that tile's bounds.
class Painter {
public:
    Painter(Mesh& mesh, const Polyline& centre, const Rect& tile)
        : mesh_(mesh), centre_(centre), tile_(tile) {}

    /// From `start` to `end` along the road, `left` of its centre line.
    void stroke(float start, float end, float left, float width, Colour colour) const {
        const Polyline line = cut(centre_, start, end);
        const glm::vec2 middle = (line.front() + line.back()) / 2.0f;
        if (!tile_.contains(middle) || middle.x == tile_.max.x || middle.y == tile_.max.y) return;
        const Polyline right_edge = offset_left(line, left - width / 2);
        const Polyline left_edge = offset_left(line, left + width / 2);
        const glm::vec3 lift(0, 0, paint_level);
        for (std::size_t i = 1; i < line.size(); ++i)
            add_face(mesh_.of(Material::plain),
                     {right_edge[i - 1] + lift, right_edge[i] + lift, left_edge[i] + lift,
                      left_edge[i - 1] + lift},
                     colour);
    }

    /// A line that is painted for `share` of its length.
    void line(float start, float end, float left, float share, Colour colour) const {
        const int count = static_cast<int>(std::round((end - start) / dash_period));
        for (int i = 0; i < count; ++i) {
            const float period = (end - start) / static_cast<float>(count);
            const float middle = start + (static_cast<float>(i) + 0.5f) * period;
            stroke(middle - period * share / 2, middle + period * share / 2, left, line_width,
                   colour);
        }
    }

    void crossing(float start, float road_width) const {
        const int bars = static_cast<int>(road_width / 1.05f);
        for (int i = 0; i < bars; ++i)
            stroke(start, start + crossing_depth,
                   ((static_cast<float>(i) + 0.5f) / static_cast<float>(bars) - 0.5f) *
                       (road_width - 0.4f),
                   0.5f, white);
    }

private:
    Mesh& mesh_;
    const Polyline& centre_;
    Rect tile_;
};

}  // namespace

void add_markings(Mesh& mesh, const City& city, RoadId id, const Rect& tile) {
    const Road& road = city.network.road(id);
    auto [start, end] = city.network.span(id);
    if (road.road_class == RoadClass::service || end - start < dash_period) return;
    const Painter painter(mesh, road.centre, tile);

    if (city.network.has_crossing(id, road.from)) {
        painter.crossing(start, road.width());
        start += crossing_depth + 1;
    }
    if (city.network.has_crossing(id, road.to)) {
        painter.crossing(end - crossing_depth, road.width());
        end -= crossing_depth + 1;
    }

    const bool keeps_left = city.network.plan().side == DrivingSide::left;
    const int lanes_on_the_right = keeps_left ? road.lanes_backward : road.lanes_forward;
    for (int i = 1; i < road.lane_count(); ++i) {
        const float left = static_cast<float>(i) * road.lane_width - road.width() / 2;
        if (i != lanes_on_the_right || road.lane_count() == 2) {
            painter.line(start, end, left, dash / dash_period, white);
            continue;
        }
        for (const float side : {-line_width, line_width})
            painter.line(start, end, left + side, 1, keeps_left ? white : yellow);
    }
}

}  // namespace malecon
