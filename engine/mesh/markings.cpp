// The paint on a road: lane lines, centre lines, crossings, stop lines and arrows.
#include <cmath>

#include "meshes.hpp"

namespace malecon {
namespace {

constexpr Colour road_paint = Colour::hex(0xe6e3da);
constexpr Colour yellow = Colour::hex(0xe2b94a);
constexpr float line_width = 0.14f;  // metres
constexpr float dash = 3;
constexpr float dash_period = 9;

struct Anchor {
    Pose pose;
    float slope;
};

Anchor anchor_at(const RoadNetwork& network, LaneId lane, float metres) {
    const LanePlace place = network.place_at(lane, metres);
    const std::uint32_t point = network.point_before(place);
    return {network.pose_at(place), slope_between(network.point(point), network.point(point + 1))};
}

/// Paints on one road. A stroke belongs to the object that holds its middle, and is short enough to
/// stay within that object's bounds.
class Painter {
public:
    Painter(Mesh& mesh, const Polyline& centre, const std::function<bool(glm::vec3)>& owns)
        : mesh_(mesh), centre_(centre), owns_(owns) {}

    /// From `start` to `end` along the road, `left` of its centre line.
    void stroke(float start, float end, float left, float width, Colour colour) const {
        const Polyline line = cut(centre_, start, end);
        if (!owns_((line.front() + line.back()) / 2.0f)) return;
        const Polyline right_edge = offset_left(line, left - width / 2);
        const Polyline left_edge = offset_left(line, left + width / 2);
        const glm::vec3 lift(0, 0, paint_level);
        for (std::size_t i = 1; i < line.size(); ++i)
            add_face(mesh_.of(Material::paving),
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
                   0.5f, road_paint);
    }

    /// Before a lane's end: its stop line, and an arrow for each way that it leads.
    void lane_end(const RoadNetwork& network, LaneId id) const {
        const Lane& lane = network.lane(id);
        const Lane& first = network.lane(lane.first_exit);
        const float half = network.road(lane.road).lane_width / 2;
        const Anchor line = anchor_at(network, id, network.stop_line(id));
        if (first.signal.exists() || first.must_stop)
            shape(line,
                  {{0, 0.1f - half}, {0.4f, 0.1f - half}, {0.4f, half - 0.1f}, {0, half - 0.1f}});
        else if (first.rank <= Rank::minor)
            for (const float aside : {-0.6f * half, 0.0f, 0.6f * half})
                shape(line, {{-0.6f, aside}, {0.1f, aside - 0.28f}, {0.1f, aside + 0.28f}});

        constexpr float arrow_at = 12;  // metres before that line
        if (lane.abreast < 2 || lane.exit_count < 2 || lane.metres() < 2.5f * arrow_at) return;
        const Anchor tail = anchor_at(network, id, network.stop_line(id) - arrow_at);
        std::array<bool, 3> leads{};
        for (std::size_t choice = 0; choice < lane.exit_count; ++choice)
            leads[index_of(network.lane(lane.exit(choice)).side)] = true;
        const float shaft = leads[index_of(Side::neither)] ? 3.2f : 1.9f;
        shape(tail, {{0, -0.08f}, {shaft, -0.08f}, {shaft, 0.08f}, {0, 0.08f}});
        if (leads[index_of(Side::neither)])
            shape(tail, {{shaft, -0.35f}, {shaft + 1.5f, 0}, {shaft, 0.35f}});
        if (leads[index_of(Side::left)]) {
            shape(tail, {{1.3f, 0.08f}, {1.9f, 0.08f}, {2.4f, 0.5f}, {1.8f, 0.5f}});
            shape(tail, {{1.2f, 0.5f}, {3, 0.5f}, {2.3f, 0.95f}});
        }
        if (leads[index_of(Side::right)]) {
            shape(tail, {{1.8f, -0.5f}, {2.4f, -0.5f}, {1.9f, -0.08f}, {1.3f, -0.08f}});
            shape(tail, {{2.3f, -0.95f}, {3, -0.5f}, {1.2f, -0.5f}});
        }
    }

private:
    /// Convex and anticlockwise, in metres forward and left of `anchor`.
    void shape(const Anchor& anchor, std::initializer_list<glm::vec2> corners) const {
        const Pose& pose = anchor.pose;
        if (!owns_(pose.position)) return;
        const auto at = [&](std::size_t i) {
            const glm::vec2 corner = std::span(corners)[i];
            return pose.position +
                   glm::vec3(pose.forward() * corner.x + left_of(pose.forward()) * corner.y,
                             paint_level + anchor.slope * corner.x);
        };
        for (std::size_t i = 2; i < corners.size(); ++i)
            add_face(mesh_.of(Material::paving), {at(0), at(i - 1), at(i)}, road_paint);
    }

    Mesh& mesh_;
    const Polyline& centre_;
    const std::function<bool(glm::vec3)>& owns_;
};

}  // namespace

void add_markings(Mesh& mesh, const City& city, RoadId id,
                  const std::function<bool(glm::vec3)>& owns) {
    const Road& road = city.network.road(id);
    auto [start, end] = city.network.span(id);
    if (road.road_class == RoadClass::service || end - start < dash_period) return;
    const Painter painter(mesh, road.centre, owns);

    for (const JunctionId junction : {road.from, road.to}) {
        for (const LaneId lane : city.network.arrivals(junction))
            if (city.network.lane(lane).road == id) painter.lane_end(city.network, lane);
        if (road.from == road.to) break;
    }
    if (city.network.has_crossing(id, road.from)) {
        painter.crossing(start, road.width());
        start += crossing_depth + 1;
    }
    if (city.network.has_crossing(id, road.to)) {
        painter.crossing(end - crossing_depth, road.width());
        end -= crossing_depth + 1;
    }

    const bool keeps_left = city.network.plan().side == DrivingSide::left;
    if (!city.network.plan().connections.empty())  // each direction is a road of its own
        painter.line(start, end, (road.width() / 2 - line_width) * (keeps_left ? -1.0f : 1.0f), 1,
                     road_paint);
    const int lanes_on_the_right = keeps_left ? road.lanes_backward : road.lanes_forward;
    for (int i = 1; i < road.lane_count(); ++i) {
        const float left = static_cast<float>(i) * road.lane_width - road.width() / 2;
        if (i != lanes_on_the_right || road.lane_count() == 2) {
            painter.line(start, end, left, dash / dash_period, road_paint);
            continue;
        }
        for (const float side : {-line_width, line_width})
            painter.line(start, end, left + side, 1, keeps_left ? road_paint : yellow);
    }
}

}  // namespace malecon
