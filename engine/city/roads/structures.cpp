// Questions about bridges and tunnels. slabs.cpp lays them.
#include "structures.hpp"

#include <malecon/traffic/car.hpp>

#include <algorithm>

namespace malecon {
namespace {

constexpr float highest_step = 0.6f;  // metres between two floors that count as one

template <class Test>
bool any_slab_in(const Roadworks& city, const Rect& area, Test test) {
    bool found = false;
    city.slab_index.for_each_in(
        area, [&](std::uint32_t index) { found = found || test(city.slabs[index]); });
    return found;
}

/// Calls `visit(ramp)` for each piece of a lane whose cars pass over `place`.
template <class Visit>
void for_each_lane_at(const Streets& city, glm::vec2 place, Visit visit) {
    constexpr float half_lane = 1.45f;  // metres
    constexpr float half_turn = 1.9f;
    city.lane_index.for_each_in(Rect::around(place, half_turn), [&](std::uint32_t lane) {
        const float within = city.network.lane(LaneId{lane}).is_turn ? half_turn : half_lane;
        const std::span<const LanePoint> points = city.network.points(LaneId{lane});
        for (std::size_t i = 1; i < points.size(); ++i) {
            const glm::vec3 from = points[i - 1].pose.position;
            const glm::vec2 nearest = nearest_on_segment(from, points[i].pose.position, place);
            if (glm::distance(nearest, place) >= within) continue;
            const float slope = slope_between(points[i - 1], points[i]);
            visit(Ramp{{nearest, from.z + slope * glm::distance(nearest, glm::vec2(from))},
                       glm::normalize(glm::vec2(points[i].pose.position - from)),
                       slope});
        }
    });
}

}  // namespace

float Slab::height_at(glm::vec2 place) const {
    const glm::vec3 from = (corners[0] + corners[3]) / 2.0f;
    const glm::vec3 along = (corners[1] + corners[2]) / 2.0f - from;
    const float share = glm::dot(place - glm::vec2(from), glm::vec2(along)) /
                        glm::dot(glm::vec2(along), glm::vec2(along));
    return from.z + along.z * std::clamp(share, 0.0f, 1.0f);
}

bool Slab::holds(glm::vec2 place, float margin) const {
    bool is_inside = true;
    bool is_near = false;
    for_each_edge(outline(), [&](glm::vec2 from, glm::vec2 to) {
        is_inside = is_inside && cross(to - from, place - from) >= 0;
        is_near = is_near || glm::distance(nearest_on_segment(from, to, place), place) < margin;
    });
    return is_inside || is_near;
}

std::span<const Slab> slabs_of(const Roadworks& city, RoadId road) {
    return std::ranges::equal_range(city.slabs, road, {}, &Slab::road);
}

bool is_in_traffics_way(const Streets& city, glm::vec2 place, float bottom, float top) {
    constexpr float underside = 0.45f;  // metres: a car's, with the slope beneath it
    bool found = false;
    for_each_lane_at(city, place, [&](const Ramp& lane) {
        const float z = lane.point.z + underside;
        found = found || (top > z && bottom < z + traffic_height);
    });
    return found;
}

bool leaves_room_for_floor(const Streets& city, glm::vec3 point) {
    constexpr float wheels = 0.9f;  // metres from the middle of a lane
    constexpr float underside = 0.45f;
    bool is_needed = false;
    float nearest_beneath = std::numeric_limits<float>::max();
    for_each_lane_at(city, point, [&](const Ramp& lane) {
        const float aside = glm::distance(glm::vec2(lane.point), glm::vec2(point));
        const float over = point.z - lane.point.z;
        is_needed = is_needed || (aside < wheels && std::abs(over) < underside);
        if (over > underside && over < underside + traffic_height)
            nearest_beneath = std::min(nearest_beneath, aside);
    });
    return nearest_beneath > (is_needed ? wheels : largest_radius);
}

bool is_near_slab(const Roadworks& city, glm::vec2 place, float margin, float bottom, float top) {
    return any_slab_in(city, Rect::around(place, margin), [&](const Slab& slab) {
        const float z = slab.height_at(place);
        return z > bottom && z < top && slab.holds(place, margin);
    });
}

bool is_over_trench(const Roadworks& city, glm::vec2 place) {
    return any_slab_in(city, Rect::around(place, 0),
                       [&](const Slab& slab) { return is_trench(slab) && slab.holds(place); });
}

bool is_hollow(const Roadworks& city, glm::vec3 point) {
    return any_slab_in(city, Rect::around(point, 0), [&](const Slab& slab) {
        const float height = point.z - slab.height_at(point);
        return height >= 0 && (height < tunnel_height || is_trench(slab)) && slab.holds(point);
    });
}

std::optional<float> floor_at(const Roadworks& city, glm::vec3 point) {
    std::optional<float> highest;
    const auto consider = [&](float z) {
        if (std::abs(z - point.z) < highest_step) highest = std::max(highest.value_or(z), z);
    };
    if (!is_over_trench(city, point)) consider(city.ground().at(point));
    city.slab_index.for_each_in(Rect::around(point, 0), [&](std::uint32_t index) {
        if (city.slabs[index].holds(point)) consider(city.slabs[index].height_at(point));
    });
    // Where a map draws a street over the edge of a cutting, what carries its traffic carries us.
    if (!highest) for_each_lane_at(city, point, [&](const Ramp& lane) { consider(lane.point.z); });
    return highest;
}

std::optional<Ramp> ramp_under(const Roadworks& city, const Pose& car) {
    constexpr float lead = 3;  // metres, so that where it is heading counts too
    if (!any_slab_in(city, Rect::around(car.position, largest_radius),
                     [](const Slab&) { return true; }))
        return std::nullopt;
    std::optional<Ramp> best;
    float least = 1;  // metres off the lane
    for_each_lane_at(city, car.position, [&](const Ramp& lane) {
        const float off = glm::distance(glm::vec2(lane.point), glm::vec2(car.position)) +
                          lead * glm::distance(lane.forward, car.forward()) / 2;
        if (off >= least || std::abs(lane.point.z - car.position.z) >= highest_step) return;
        least = off;
        best = lane;
    });
    const bool is_on_the_ground =
        best && city.ground().holds(best->point) &&
        city.ground().holds(best->point + glm::vec3(best->forward, best->slope));
    return is_on_the_ground ? std::nullopt : best;
}

std::optional<glm::vec2> wall_at(const Roadworks& city, const Slab& slab, glm::vec3 point,
                                 glm::vec2 outward) {
    constexpr float just_outside = 0.05f;  // metres
    constexpr float kerb = 0.25f;
    constexpr float tallest_bank = 2.6f;
    const float z = point.z;
    const float ground = city.ground().at(point);
    const float rise = z - ground;
    if ((rise > -kerb / 2 && rise < kerb) ||
        is_near_slab(city, glm::vec2(point) + outward * just_outside, 0, z - highest_step,
                     z + highest_step))
        return std::nullopt;

    glm::vec2 wall{z, is_roofed(slab) ? z + tunnel_height : ground};
    if (rise > 0)
        wall = {rise < tallest_bank ? ground - kerb : z - deck_thickness, z + parapet_height};
    if (is_in_traffics_way(city, point, wall.x, wall.y)) return std::nullopt;
    return wall;
}

}  // namespace malecon
