// Lays the roadway that is off the ground, and the piers under it.
#include <algorithm>
#include <numbers>
#include <utility>

#include "streets.hpp"
#include "structures.hpp"

namespace malecon {
namespace {

constexpr float lap = 0.7f;  // metres by which a road's end reaches into the next

bool is_level(glm::vec3 a, glm::vec3 b) { return a.z == 0 && b.z == 0; }

glm::vec3 beyond(glm::vec3 end, glm::vec3 before, float metres) {
    return end + (end - before) * metres / glm::distance(glm::vec2(end), glm::vec2(before));
}

void add_band(const Polyline& line, float half_width, RoadId road, std::vector<Slab>& slabs) {
    const Polyline right = offset_left(line, -half_width);
    const Polyline left = offset_left(line, half_width);
    for (std::size_t i = 1; i < line.size(); ++i)
        if (!is_level(line[i - 1], line[i]))
            slabs.push_back({{right[i - 1], right[i], left[i], left[i - 1]}, road});
}

void add_road(const Road& road, RoadId id, std::vector<Slab>& slabs) {
    if (length_of(road.centre) < lap) return;
    Polyline line = road.centre;
    if (line.front().z != 0) line.front() = beyond(line[0], line[1], lap);
    if (line.back().z != 0) line.back() = beyond(line.back(), line[line.size() - 2], lap);
    add_band(line, road.width() / 2 + verge, id, slabs);
}

/// A twelve-sided disc, in five slices.
void add_landing(glm::vec3 middle, float radius, RoadId road, std::vector<Slab>& slabs) {
    const auto corner = [&](int step, float side) {
        const float angle = (static_cast<float>(step) + 0.5f) * std::numbers::pi_v<float> / 6;
        return middle + glm::vec3(-std::cos(angle), side * std::sin(angle), 0) * radius;
    };
    for (int i = 0; i < 5; ++i)
        slabs.push_back({{corner(i, -1), corner(i + 1, -1), corner(i + 1, 1), corner(i, 1)}, road});
}

/// For the stretches of turns that swing off the slabs laid so far.
std::vector<Slab> turn_slabs(const Roadworks& city) {
    constexpr float half_width = 2.4f;  // metres
    std::vector<Slab> slabs;
    for (std::uint32_t i = 0; i < city.network.lanes().size(); ++i) {
        const Lane& lane = city.network.lane(LaneId{i});
        const std::span<const LanePoint> points = city.network.points(LaneId{i});
        const auto is_carried = [&](const LanePoint& from, const LanePoint& to) {
            const Distance steps = 1 + (to.distance - from.distance) / to_distance(1);
            for (Distance step = 0; step <= steps; ++step) {
                const Pose pose = pose_between(
                    from, to, from.distance + (to.distance - from.distance) / steps * step);
                const glm::vec3 aside(left_of(pose.forward()) * (half_width - 0.4f), 0);
                if (!floor_at(city, pose.position + aside) ||
                    !floor_at(city, pose.position - aside))
                    return false;
            }
            return true;
        };
        for (std::size_t j = 1; lane.is_turn && j < points.size(); ++j) {
            const glm::vec3 from = points[j - 1].pose.position;
            const glm::vec3 to = points[j].pose.position;
            if (!is_level(from, to) && !is_carried(points[j - 1], points[j]))
                add_band({beyond(from, to, lap), beyond(to, from, lap)}, half_width, lane.road,
                         slabs);
        }
    }
    return slabs;
}

void index_slabs(Roadworks& city) {
    std::ranges::stable_sort(city.slabs, {}, &Slab::road);
    std::vector<Rect> bounds;
    for (const Slab& slab : city.slabs) bounds.push_back(slab.ground());
    city.slab_index = {city.grid, std::move(bounds)};
}

void open_trenches(Roadworks& city) {
    constexpr float hairline = 0.01f;  // metres, so that neighbours merge
    std::vector<Region> open;
    for (const Slab& slab : city.slabs)
        if (is_trench(slab)) open.push_back(region_of(slab).grown(hairline));
    city.trenches = Region::union_of(std::move(open)).grown(-hairline).polygons();
}

}  // namespace

std::vector<float> landing_radii(const RoadPlan& plan) {
    constexpr float straight = 0.97f;  // a cosine
    struct Arms {
        int count = 0;
        float widest = 0;
        glm::vec2 first{};
        bool are_in_line = false;
    };
    std::vector<Arms> junctions(plan.junctions.size());
    for (const Road& road : plan.roads) {
        const auto add = [&](JunctionId end, glm::vec2 away) {
            Arms& arms = junctions[index_of(end)];
            if (++arms.count == 1) arms.first = away;
            arms.widest = std::max(arms.widest, road.width());
            arms.are_in_line =
                arms.count == 2 && -glm::dot(arms.first, away) >=
                                       straight * glm::length(arms.first) * glm::length(away);
        };
        add(road.from, road.centre[1] - road.centre.front());
        add(road.to, road.centre[road.centre.size() - 2] - road.centre.back());
    }
    std::vector<float> radii;
    for (const Arms& arms : junctions)
        radii.push_back(arms.are_in_line ? 0 : arms.widest / 2 + verge);
    return radii;
}

Roadworks lay_slabs(Streets streets) {
    Roadworks city{std::move(streets)};
    const RoadPlan& plan = city.network.plan();
    std::vector<float> landings = landing_radii(plan);
    for (std::uint32_t i = 0; i < plan.roads.size(); ++i) {
        const Road& road = plan.roads[i];
        if (std::ranges::all_of(road.centre, [](glm::vec3 point) { return point.z == 0; }))
            continue;
        add_road(road, RoadId{i}, city.slabs);
        for (const JunctionId end : {road.from, road.to})
            if (const glm::vec3 middle = plan.junctions[index_of(end)].position;
                middle.z != 0 && landings[index_of(end)] > 0)
                add_landing(middle, std::exchange(landings[index_of(end)], 0), RoadId{i},
                            city.slabs);
    }
    index_slabs(city);
    if (city.slabs.empty()) return city;
    std::ranges::copy(turn_slabs(city), std::back_inserter(city.slabs));
    index_slabs(city);
    open_trenches(city);
    return city;
}

std::vector<Building> piers_of(const Roadworks& city) {
    constexpr float spacing = 24;  // metres
    constexpr float shortest = 2.2f;
    constexpr float half_thickness = 0.6f;
    std::vector<Building> piers;
    for (const Road& road : city.network.plan().roads) {
        if (std::ranges::max(road.centre, {}, [](glm::vec3 point) { return point.z; }).z < shortest)
            continue;
        const float length = length_of(road.centre);
        const int count = static_cast<int>(std::lround(length / spacing));
        for (int i = 0; i < count; ++i) {
            const float along = (static_cast<float>(i) + 0.5f) * length / static_cast<float>(count);
            const Polyline stretch =
                cut(road.centre, along - half_thickness, along + half_thickness);
            const float top = std::max(stretch.front().z, stretch.back().z) - deck_thickness;
            const Polyline right = offset_left(stretch, -road.width() / 4);
            const Polyline left = offset_left(stretch, road.width() / 4);
            const Ring foot{right.front(), right.back(), left.back(), left.front()};
            const auto is_taken = [&](glm::vec2 place) {
                return is_in_traffics_way(city, place, 0, top) ||
                       is_near_slab(city, place, verge, -roof_depth, top);
            };
            if (top > shortest && !is_taken(stretch.front()) &&
                std::ranges::none_of(foot, is_taken))
                piers.push_back(
                    {{{{{foot}}, 0, top}}, Colour::hex(0xc4beb0), Facade::blank, false});
        }
    }
    return piers;
}

}  // namespace malecon
