#include "streets.hpp"

#include <algorithm>

namespace malecon {
namespace {

/// Among hills, lines have points all along their straights, which are no use seen from above.
void extend(Line& line, glm::vec2 point, const Ground& ground) {
    constexpr float in_line = 0.002f;  // metres
    if (!ground.is_flat() && line.size() > 1 &&
        glm::distance(nearest_on_segment(line[line.size() - 2], point, line.back()), line.back()) <
            in_line)
        line.pop_back();
    line.push_back(point);
}

/// Adds each run of `line` that lies on the ground and comes near `area`.
void add_runs(const Ground& ground, const Polyline& line, const Rect& area, const Strip& style,
              std::vector<Strip>& strips) {
    const Rect near = area.grown(style.half_width + style.pavement);
    bool running = false;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const bool is_near =
            bounds_of(std::array<glm::vec2, 2>{line[i - 1], line[i]}).overlaps(near) &&
            ground.holds(line[i - 1]) && ground.holds(line[i]);
        if (is_near && !running)
            strips.push_back({{line[i - 1]}, style.half_width, style.pavement, style.paving});
        if (is_near) extend(strips.back().centre, line[i], ground);
        running = is_near;
    }
}

/// A single track is as wide as any road at its passing places, and has more pavement between them.
void add_strips_of(const Streets& city, RoadId id, const Rect& area, std::vector<Strip>& strips) {
    const Ground& ground = city.ground();
    const Road& road = city.network.road(id);
    const Strip whole{{}, road.width() / 2, pavement_width(road), road.paving};
    if (!road.is_single_track) return add_runs(ground, road.centre, area, whole, strips);
    const float half_track = 0.6f * road.lane_width;
    add_runs(ground, road.centre, area,
             {{}, half_track, whole.half_width + whole.pavement - half_track, road.paving}, strips);
    float start = 0;
    for (const RoadSpan& narrows : narrows_of(city.network.span(id))) {
        add_runs(ground, cut(road.centre, start, narrows.start + narrows_taper / 2), area, whole,
                 strips);
        start = narrows.end - narrows_taper / 2;
    }
    add_runs(ground, cut(road.centre, start, length_of(road.centre)), area, whole, strips);
}

bool lies_on(const Line& turn, std::span<const Strip> roads) {
    constexpr float car_half_width = 1.3f;
    return std::ranges::all_of(turn, [&](glm::vec2 point) {
        for (const Strip& road : roads)
            for (std::size_t i = 1; i < road.centre.size(); ++i)
                if (glm::distance(nearest_on_segment(road.centre[i - 1], road.centre[i], point),
                                  point) <= road.half_width - car_half_width)
                    return true;
        return false;
    });
}

}  // namespace

bool has_pavement(const Road& road) {
    return !road.is_beyond_map && !road.is_rural && road.road_class != RoadClass::motorway &&
           road.road_class != RoadClass::service;
}

float pavement_width(const Road& road) {
    if (!has_pavement(road)) return 0.8f;
    return road.road_class <= RoadClass::secondary ? 4.5f : 3.2f;
}

Line line_of(const Polyline& line) { return {line.begin(), line.end()}; }

Line line_of(std::span<const LanePoint> points) {
    Line line;
    for (const LanePoint& point : points) line.emplace_back(point.pose.position);
    return line;
}

Region region_of(const Slab& slab) {
    const std::array<glm::vec2, 4> outline = slab.outline();
    return Region(Polygon{{{outline.begin(), outline.end()}}});
}

std::vector<Strip> strips_near(const Streets& city, const Rect& area) {
    std::vector<Strip> strips;
    city.road_index.for_each_in(
        area, [&](std::uint32_t index) { add_strips_of(city, RoadId{index}, area, strips); });
    const std::size_t roads = strips.size();
    city.lane_index.for_each_in(area.grown(turn_half_width), [&](std::uint32_t index) {
        const Lane& lane = city.network.lane(LaneId{index});
        const std::span<const LanePoint> points = city.network.points(LaneId{index});
        if (!lane.is_turn || !(city.ground().holds(points.front().pose.position) ||
                               city.ground().holds(points.back().pose.position)))
            return;
        Line line = line_of(points);
        if (!lies_on(line, std::span(strips).first(roads)))
            strips.push_back({std::move(line), turn_half_width, 0});
    });
    return strips;
}

bool may_meet_a_strip(const Streets& city, const Rect& area) {
    bool may = false;
    const auto try_piece = [&](glm::vec2 from, glm::vec2 to, float margin) {
        const glm::vec2 way = glm::abs(to - from);
        may = may ||
              (area.distance_to(Rect{glm::min(from, to), glm::max(from, to)}) <= margin &&
               std::abs(cross(to - from, area.centre() - from)) <=
                   margin * glm::length(way) + (way.x * area.size().y + way.y * area.size().x) / 2);
    };
    city.road_index.for_each_in(area, [&](std::uint32_t index) {
        const Road& road = city.network.road(RoadId{index});
        for (std::size_t i = 1; i < road.centre.size(); ++i)
            try_piece(road.centre[i - 1], road.centre[i], road.width() / 2);
    });
    if (may) return true;
    city.lane_index.for_each_in(area.grown(turn_half_width), [&](std::uint32_t index) {
        if (may || area.distance_to(city.lane_index.rect(index)) > turn_half_width ||
            !city.network.lane(LaneId{index}).is_turn)
            return;
        const auto [from, to, bulge] = city.network.chord_of(LaneId{index});
        try_piece(from, to, bulge + turn_half_width);
    });
    return may;
}

}  // namespace malecon
