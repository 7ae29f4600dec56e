#include "sight_map.hpp"

#include <malecon/traffic/ways.hpp>

namespace malecon {
namespace {

constexpr float sight_range = 200;  // metres

void add_lane(const RoadNetwork& network, LaneId lane, float from, float stride, Polyline& line) {
    const int count = static_cast<int>(std::ceil((network.lane(lane).metres() - from) / stride));
    for (int i = 0; i < count; ++i)
        line.push_back(
            network.pose_at(network.place_at(lane, from + stride * static_cast<float>(i)))
                .position);
}

}  // namespace

Polyline line_of_route(const Scenario& scenario, const City& city) {
    constexpr float stride = 1.5f;  // metres
    Polyline line;
    const std::optional<LanePlace> start =
        nearest_lane(city, scenario.start, LaneKind::with_traffic, sight_range);
    if (!start) return line;
    std::vector<LaneId> lanes{start->lane};
    for (const RoadId road : scenario.route) {
        const std::vector<LaneId> way = way_to(city.network, lanes.back(), road);
        if (way.empty()) break;
        lanes.pop_back();
        lanes.insert(lanes.end(), way.begin(), way.end());
    }
    for (const LaneId& lane : lanes)
        add_lane(city.network, lane, &lane == lanes.data() ? to_metres(start->offset) : 0, stride,
                 line);
    return line;
}

Polyline lanes_in(const Rect& area, const City& city) {
    constexpr float stride = 4;  // metres
    Polyline places;
    city.lane_index.for_each_in(area, [&](std::uint32_t lane) {
        if (!city.network.lane(LaneId{lane}).is_turn)
            add_lane(city.network, LaneId{lane}, 0, stride, places);
    });
    return places;
}

std::vector<SightMark> sight_of(const Shape& target, std::span<const glm::vec3> places,
                                std::span<const Shape* const> shapes, const Ground& ground) {
    constexpr float eye_height = 1.3f;  // metres
    constexpr std::size_t most_corners = 4;
    const glm::vec2 middle = target.bounds.centre();
    Polyline points;
    for (std::size_t i = 0; i < target.points.size();
         i += 1 + (target.points.size() - 1) / most_corners)
        for (const float share : {0.3f, 1.0f})
            points.emplace_back(target.points[i],
                                target.floor(ground) + std::lerp(target.bottom, target.top, share));

    // The nearest are likeliest to hide it.
    std::vector<std::pair<const Shape*, float>> covers;
    for (const Shape* shape : shapes)
        if (const bool is_small =
                shape->kind == Shape::Kind::actor && glm::length(shape->bounds.size()) < 3;
            shape->is_solid() && !is_small && shape->thing != target.thing &&
            shape->bounds.distance_to(middle) < sight_range)
            covers.emplace_back(shape, shape->floor(ground));
    std::ranges::sort(covers, {},
                      [&](const auto& cover) { return cover.first->bounds.distance_to(middle); });

    std::vector<SightMark> marks;
    for (const glm::vec3 place : places) {
        if (glm::distance(glm::vec2(place), middle) > sight_range) continue;
        const glm::vec3 eye = place + glm::vec3(0, 0, eye_height);
        Rect between = target.bounds;
        between.add(eye);
        const auto is_seen = [&](glm::vec3 point) {
            return std::ranges::none_of(covers,
                                        [&](const auto& cover) {
                                            return cover.first->bounds.overlaps(between) &&
                                                   cover.first->first_hit(eye, point - eye,
                                                                          cover.second);
                                        }) &&
                   !ground.first_hit(eye, point);
        };
        marks.push_back({place, static_cast<float>(std::ranges::count_if(points, is_seen)) /
                                    static_cast<float>(points.size())});
    }
    return marks;
}

Shape person_at(glm::vec2 place) {
    const Rect bounds = Rect::around(place, 0.2f);
    return {.thing = {},
            .kind = Shape::Kind::actor,
            .points = polygon_of(bounds).rings.front(),
            .top = 1.7f,
            .bounds = bounds};
}

}  // namespace malecon
