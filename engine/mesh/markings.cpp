// The paint on a road: lane lines, centre lines, crossings, stop lines and arrows.
#include <cmath>
#include <numbers>

#include "city/objects/footways.hpp"
#include "city/roads/kerbsides.hpp"
#include "city/roads/streets.hpp"
#include "meshes.hpp"

namespace malecon {
namespace {

constexpr Colour bus_red = Colour::hex(0x8a4a40);
constexpr Colour cycle_green = Colour::hex(0x4f7f62);

/// White lies over other lines, and those over a lane's colour. At one level they would flicker.
float level_of(Colour paint) {
    if (paint == road_paint) return paint_level;
    return paint_level * (paint == bus_red || paint == cycle_green ? 0.4f : 0.7f);
}
constexpr float line_width = 0.14f;  // metres
constexpr float stroke_length = 9;   // metres, of an unbroken line

struct Anchor {
    Pose pose;
    float slope;
};

Anchor anchor_at(const RoadNetwork& network, LaneId lane, float metres) {
    const LanePlace place = network.place_at(lane, metres);
    const std::uint32_t point = network.point_before(place);
    return {network.pose_at(place), slope_between(network.point(point), network.point(point + 1))};
}

/// Those that the map gives a lane, or else those of its turns where a driver has a choice.
Arrows arrows_of(const RoadNetwork& network, const Lane& lane) {
    Arrows arrows = network.rule(lane).arrows;
    if (!arrows.empty() || lane.abreast < 2 || lane.exit_count < 2) return arrows;
    constexpr std::array by_side{Arrow::through, Arrow::left, Arrow::right};
    for (std::size_t choice = 0; choice < lane.exit_count; ++choice)
        arrows.add(by_side[index_of(network.lane(lane.exit(choice)).side)]);
    return arrows;
}

/// Paints on one road. A stroke belongs to the object that holds its middle, and is short enough to
/// stay within that object's bounds.
class Painter {
public:
    enum class Line : std::uint8_t { unbroken, dashed };

    Painter(Mesh& mesh, const Style::Streets& style, const Polyline& centre, const Rect& area,
            const std::function<bool(glm::vec3)>& owns, const Drape* drape)
        : mesh_(mesh), style_(style), centre_(centre), owns_(owns), drape_(drape) {
        const Rect near = area.grown(stroke_length);
        for (std::size_t i = 1; i < centre.size(); ++i) {
            const std::array<glm::vec2, 2> ends{centre[i - 1], centre[i]};
            stations_.push_back(stations_.back() + glm::distance(ends[0], ends[1]));
            if (near.overlaps(bounds_of(ends)))
                near_ = {std::min(near_.start, stations_[i - 1]), stations_[i]};
        }
    }

    /// Of the centre line, if it is this object's to paint. A road may run through hundreds of
    /// tiles, so this does not walk along it.
    std::optional<Polyline> own_stretch(float start, float end) const {
        if (end < near_.start || start > near_.end) return std::nullopt;
        const auto first = std::upper_bound(stations_.begin() + 1, stations_.end() - 1, start) - 1;
        const auto last = std::upper_bound(first + 1, stations_.end() - 1, end);
        const Polyline around(centre_.begin() + (first - stations_.begin()),
                              centre_.begin() + (last - stations_.begin()) + 1);
        Polyline stretch = cut(around, start - *first, end - *first);
        if (!owns_((stretch.front() + stretch.back()) / 2.0f)) return std::nullopt;
        return stretch;
    }

    /// From `start` to `end` along the road, `left` of its centre line.
    void stroke(float start, float end, float left, float width, Colour colour) const {
        const std::optional<Polyline> line = own_stretch(start, end);
        if (!line) return;
        const Polyline right_edge = offset_left(*line, left - width / 2);
        const Polyline left_edge = offset_left(*line, left + width / 2);
        std::vector<glm::vec3> corners;
        for (std::size_t i = 1; i < line->size(); ++i)
            corners.insert(corners.end(), {right_edge[i - 1], right_edge[i], left_edge[i],
                                           right_edge[i - 1], left_edge[i], left_edge[i - 1]});
        paint(corners, colour);
    }

    void line(float start, float end, float left, Line kind, Colour colour,
              float width = line_width) const {
        const bool is_dashed = kind == Line::dashed;
        const float share = is_dashed ? style_.dash / (style_.dash + style_.gap) : 1;
        const int count = static_cast<int>(
            std::round((end - start) / (is_dashed ? style_.dash + style_.gap : stroke_length)));
        for (int i = 0; i < count; ++i) {
            const float period = (end - start) / static_cast<float>(count);
            const float middle = start + (static_cast<float>(i) + 0.5f) * period;
            stroke(middle - period * share / 2, middle + period * share / 2, left, width, colour);
        }
    }

    void crossing(float start, float road_width, Style::Streets::Crossing kind) const {
        using enum Style::Streets::Crossing;
        if (kind == ladder)
            for (const float edge : {start - 0.3f, start + crossing_depth})
                stroke(edge, edge + 0.3f, 0, road_width - 0.4f, road_paint);
        const int bars = static_cast<int>(road_width / 1.05f);
        for (int i = 0; i < bars; ++i) {
            const float left = ((static_cast<float>(i) + 0.5f) / static_cast<float>(bars) - 0.5f) *
                               (road_width - 0.4f);
            if (kind != lines)
                stroke(start, start + crossing_depth, left, 0.5f, road_paint);
            else
                for (const float edge : {start, start + crossing_depth - 0.25f})
                    stroke(edge, edge + 0.25f, left, 0.55f, road_paint);
        }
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
        const Arrows arrows = arrows_of(network, lane);
        if (arrows.empty() ||
            lane.metres() < (network.rule(lane).arrows.empty() ? 2.5f : 1.5f) * arrow_at)
            return;
        const Anchor tail = anchor_at(network, id, network.stop_line(id) - arrow_at);
        const bool keeps_left = network.plan().side == DrivingSide::left;
        const float shaft = arrows.has(Arrow::through) ? 3.2f : 1.9f;
        shape(tail, {{0, -0.08f}, {shaft, -0.08f}, {shaft, 0.08f}, {0, 0.08f}});
        if (arrows.has(Arrow::through))
            shape(tail, {{shaft, -0.35f}, {shaft + 1.5f, 0}, {shaft, 0.35f}});
        if (arrows.has(Arrow::left) || arrows.has(Arrow::slight_left) ||
            (arrows.has(Arrow::reverse) && !keeps_left)) {
            shape(tail, {{1.3f, 0.08f}, {1.9f, 0.08f}, {2.4f, 0.5f}, {1.8f, 0.5f}});
            shape(tail, {{1.2f, 0.5f}, {3, 0.5f}, {2.3f, 0.95f}});
        }
        if (arrows.has(Arrow::right) || arrows.has(Arrow::slight_right) ||
            (arrows.has(Arrow::reverse) && keeps_left)) {
            shape(tail, {{1.8f, -0.5f}, {2.4f, -0.5f}, {1.9f, -0.08f}, {1.3f, -0.08f}});
            shape(tail, {{2.3f, -0.95f}, {3, -0.5f}, {1.2f, -0.5f}});
        }
    }

    /// The painted island of a mini-roundabout.
    void island(glm::vec3 middle) const {
        constexpr int sides = 12;
        constexpr float radius = 1.4f;  // metres
        for (int i = 0; i < sides; ++i)
            shape({{middle, 2 * std::numbers::pi_v<float> * static_cast<float>(i) / sides}, 0},
                  {{0, 0}, {radius, -0.268f * radius}, {radius, 0.268f * radius}});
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
                             anchor.slope * corner.x);
        };
        for (std::size_t i = 2; i < corners.size(); ++i)
            paint(std::array{at(0), at(i - 1), at(i)}, road_paint);
    }

    /// Three corners to a triangle.
    void paint(std::span<const glm::vec3> corners, Colour colour) const {
        std::vector<Vertex>& out = mesh_.of(Material::paving);
        if (drape_ != nullptr)
            return drape_->add_surface(out, Ring(corners.begin(), corners.end()), level_of(colour),
                                       colour);
        const glm::vec3 lift = up * level_of(colour);
        for (std::size_t i = 0; i < corners.size(); i += 3)
            add_face(out, {corners[i] + lift, corners[i + 1] + lift, corners[i + 2] + lift},
                     colour);
    }

    Mesh& mesh_;
    const Style::Streets& style_;
    const Polyline& centre_;
    const std::function<bool(glm::vec3)>& owns_;
    const Drape* drape_;
    std::vector<float> stations_{0};  // metres to each point of the centre line
    RoadSpan near_{std::numeric_limits<float>::max(), 0};  // all of the road that is near the area
};

/// Between the lanes, and on those for buses.
void add_lane_lines(const Painter& painter, const Road& road, DrivingSide side, Colour middle,
                    float start, float end) {
    using enum Painter::Line;
    const bool keeps_left = side == DrivingSide::left;
    const int on_the_right = keeps_left ? road.lanes_backward : road.lanes_forward;
    const int first_on_the_left = on_the_right + road.lanes_both_ways;
    const auto is_for_buses = [&](int lane) {
        if (lane < on_the_right) return road.rule(keeps_left, lane, side).use == LaneUse::buses;
        return lane >= first_on_the_left &&
               road.rule(!keeps_left, road.lane_count() - 1 - lane, side).use == LaneUse::buses;
    };
    for (int i = 0; i < road.lane_count(); ++i) {
        const float left = static_cast<float>(i) * road.lane_width - road.width() / 2;
        if (is_for_buses(i))
            painter.line(start, end, left + road.lane_width / 2, unbroken, bus_red,
                         road.lane_width - 5 * line_width);
        if (i == 0) continue;
        if ((i != on_the_right && i != first_on_the_left) || road.lane_count() == 2) {
            painter.line(start, end, left,
                         is_for_buses(i) != is_for_buses(i - 1) ? unbroken : dashed,
                         i == on_the_right ? middle : road_paint);
            continue;
        }
        // A lane for both ways is dashed on its inside.
        painter.line(start, end, left - line_width, i == on_the_right ? unbroken : dashed, middle);
        painter.line(start, end, left + line_width, i == first_on_the_left ? unbroken : dashed,
                     middle);
    }
}

/// On each side that has neither parked cars, a cycle lane nor another road right beside it.
void add_kerb_lines(const Painter& painter, const City& city, RoadId road, Colour colour,
                    RoadSpan span) {
    const std::vector<Bay> bays = bays_of(city, road);
    for (const std::size_t side : {0, 1}) {
        if (std::ranges::count(bays, side, &Bay::side) > 0 || has_cycle_lane(city, road, side))
            continue;
        const Road& own = city.network.road(road);
        const float leftward = side == 0 ? -1 : 1;
        const int count = static_cast<int>(std::round((span.end - span.start) / stroke_length));
        const auto metres_at = [&](int i) {
            return std::lerp(span.start, span.end,
                             static_cast<float>(i) / static_cast<float>(count));
        };
        for (int i = 0; i < count; ++i) {
            const std::optional<Polyline> stretch =
                painter.own_stretch(metres_at(i), metres_at(i + 1));
            if (!stretch) continue;
            const Polyline beyond = offset_left(*stretch, leftward * (own.width() / 2 + 1));
            if (is_near_lane(city, beyond.front(), 2, 0) || is_near_lane(city, beyond.back(), 2, 0))
                continue;
            for (const float from_kerb : {0.25f, 0.45f})
                painter.stroke(metres_at(i), metres_at(i + 1),
                               leftward * (own.width() / 2 - from_kerb), 0.1f, colour);
        }
    }
}

}  // namespace

void add_markings(Mesh& mesh, const City& city, RoadId id, const Rect& area,
                  const std::function<bool(glm::vec3)>& owns, const Drape* drape) {
    const Road& road = city.network.road(id);
    auto [start, end] = city.network.span(id);
    const Style::Streets& style = city.style.streets;
    const Painter painter(mesh, style, road.centre, area, owns, drape);
    for (const JunctionId junction : {road.from, road.to})
        if (const std::span<const LaneId> arrivals = city.network.arrivals(junction);
            city.network.junction(junction).is_mini_roundabout && !arrivals.empty() &&
            city.network.lane(arrivals.front()).road == id)
            painter.island(city.network.junction(junction).position);
    if (road.road_class == RoadClass::service || end - start < stroke_length) return;

    for (const JunctionId junction : {road.from, road.to}) {
        for (const LaneId lane : city.network.arrivals(junction))
            if (city.network.lane(lane).road == id) painter.lane_end(city.network, lane);
        if (road.from == road.to) break;
    }
    for (const Lane& lane : city.network.lanes_of(id))
        if (lane.has_cycle_lane)
            painter.line(cycle_span(city, lane).start, cycle_span(city, lane).end,
                         Kerb::of(city, lane).leftward * (road.width() + cycle_lane_width) / 2,
                         Painter::Line::unbroken, cycle_green, cycle_lane_width - 2 * line_width);
    for (const RoadCrossing& crossing : crossings_on(city, id))
        if (crossing.is_marked && is_mid_block(city, crossing))
            painter.crossing(crossing.metres - crossing_depth / 2, road.width(),
                             Style::Streets::Crossing::zebra);
    if (city.network.has_crossing(id, road.from)) {
        painter.crossing(start, road.width(), style.crossing);
        start += crossing_depth + 1;
    }
    if (city.network.has_crossing(id, road.to)) {
        painter.crossing(end - crossing_depth, road.width(), style.crossing);
        end -= crossing_depth + 1;
    }

    const bool keeps_left = city.network.plan().side == DrivingSide::left;
    const bool is_half = is_one_direction_of_two(city.network.plan(), road);
    if (is_half)
        painter.line(start, end, (road.width() / 2 - line_width) * (keeps_left ? -1.0f : 1.0f),
                     Painter::Line::unbroken, road_paint);
    if (road.is_single_track) return;
    add_lane_lines(painter, road, city.network.plan().side, style.centre_line, start, end);
    if (style.kerb_lines && has_pavement(road) && !is_half)
        add_kerb_lines(painter, city, id, *style.kerb_lines, {start, end});
}

}  // namespace malecon
