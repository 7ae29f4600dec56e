// Questions about a built city.
#include "city.hpp"

#include <algorithm>

#include "city/roads/streets.hpp"
#include "city/roads/structures.hpp"

namespace malecon {

std::uint32_t default_fleet_size(const City& city) {
    constexpr double lane_metres_per_car = 150;
    // Small towns are driven more densely, or relocation would have few cars to spare.
    constexpr double fewest = 110;
    constexpr double densest = 110;  // metres
    const double metres = city.network.traffic_metres();
    return static_cast<std::uint32_t>(
        std::ceil(std::max(metres / lane_metres_per_car, std::min(fewest, metres / densest))));
}

std::uint32_t default_crowd_size(const City& city) {
    constexpr double street_metres_each = 30;
    constexpr double most_metres = 2'000'000;
    double metres = 0;
    for (const Road& road : city.network.plan().roads)
        if (has_pavement(road)) metres += length_of(road.centre);
    return metres > most_metres ? 0 : static_cast<std::uint32_t>(metres / street_metres_each);
}

bool is_in_building(const City& city, glm::vec3 point, float margin) {
    const glm::vec2 place = point;
    bool inside = false;
    city.building_index.for_each_in(Rect::around(place, margin), [&](std::uint32_t index) {
        for (const Solid& solid : city.buildings[index].solids) {
            if (point.z + margin < solid.base || point.z - margin > solid.top) continue;
            inside = inside || contains(solid.footprint, place);
            if (margin == 0) continue;
            for_each_edge(solid.footprint, [&](glm::vec2 from, glm::vec2 to) {
                inside =
                    inside || glm::distance(nearest_on_segment(from, to, place), place) < margin;
            });
        }
    });
    return inside;
}

bool lies_over(const Townscape& city, std::uint32_t area, std::uint32_t other) {
    const auto rank = [&](std::uint32_t index) {
        const glm::vec2 size = city.area_index.rect(index).size();
        return std::pair(size.x * size.y, index);
    };
    return rank(area) < rank(other);
}

bool is_near_lane(const Streets& city, glm::vec3 point, float margin, float turn_margin) {
    bool is_near = false;
    city.lane_index.for_each_in(
        Rect::around(point, std::max(margin + cycle_lane_width, turn_margin)),
        [&](std::uint32_t lane) {
            const std::span<const LanePoint> points = city.network.points(LaneId{lane});
            const Lane& own = city.network.lane(LaneId{lane});
            const float within = own.is_turn ? turn_margin : margin + own.cycle_width();
            for (std::size_t i = 1; i < points.size() && !is_near; ++i)
                is_near = points[i].pose.position.z > point.z - roof_depth &&
                          glm::distance(nearest_on_segment(points[i - 1].pose.position,
                                                           points[i].pose.position, point),
                                        glm::vec2(point)) < within;
        });
    return is_near;
}

std::optional<LanePlace> nearest_lane(const Streets& city, const Pose& pose, LaneKind kind,
                                      float within) {
    constexpr float wrong_way_cost = 8;  // metres; heading straight against a lane costs twice this
    constexpr float wrong_level_cost = 3;  // for each metre
    const glm::vec2 place = pose.position;
    const glm::vec2 forward = pose.forward();
    std::optional<LanePlace> best;
    float least_cost = std::numeric_limits<float>::max();

    const auto consider = [&](std::uint32_t index) {
        const Lane& lane = city.network.lane(LaneId{index});
        if ((kind != LaneKind::any_road_lane && !lane.carries_traffic()) ||
            (kind != LaneKind::with_traffic && lane.is_turn))
            return;
        const std::span<const LanePoint> points = city.network.points(LaneId{index});
        for (std::size_t i = 1; i < points.size(); ++i) {
            const glm::vec2 from = points[i - 1].pose.position;
            const glm::vec2 to = points[i].pose.position;
            const glm::vec2 nearest = nearest_on_segment(from, to, place);
            const float gap = glm::distance(nearest, place);
            const float alignment = glm::dot(forward, to - from) /
                                    to_metres(points[i].distance - points[i - 1].distance);
            const float cost =
                gap + wrong_way_cost * (1 - alignment) +
                wrong_level_cost * std::abs(pose.position.z - points[i].pose.position.z);
            if (gap > within || cost >= least_cost) continue;
            least_cost = cost;
            const Distance offset =
                points[i - 1].distance + to_distance(glm::distance(from, nearest));
            best = {LaneId{index}, std::min(offset, lane.length - 1)};
        }
    };
    for (float reach = 2 * wrong_way_cost;; reach *= 2) {
        city.lane_index.for_each_in(Rect::around(place, reach), consider);
        if (least_cost <= reach || reach >= within) return best;
    }
}

}  // namespace malecon
