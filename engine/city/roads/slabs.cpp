// Lays the roadway that is off the ground.
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <numbers>
#include <utility>

#include "streets.hpp"
#include "structures.hpp"

namespace malecon {
namespace {

constexpr float lap = 0.7f;  // metres by which a road's end reaches into the next

bool is_on(const Ground& ground, glm::vec3 a, glm::vec3 b) {
    return ground.holds(a) && ground.holds(b);
}

/// Where it comes down to uneven ground, a slab may dip into that a little and yet be no trench.
Slab slab_with(const Ground& ground, const std::array<glm::vec3, 4>& corners, RoadId road) {
    Slab slab{corners, road};
    for (std::size_t i = 0; i < 4; ++i)
        for (const glm::vec3 point : {corners[i], (corners[i] + corners[(i + 1) % 4]) / 2.0f})
            slab.rise.add(ground.rise_of(point));
    if (slab.rise.low >= -ground.unevenness()) slab.rise.low = std::max(slab.rise.low, 0.0f);
    return slab;
}

glm::vec3 beyond(glm::vec3 end, glm::vec3 before, float metres) {
    return end + (end - before) * metres / glm::distance(glm::vec2(end), glm::vec2(before));
}

void add_band(const Ground& ground, const Polyline& line, float half_width, RoadId road,
              std::vector<Slab>& slabs) {
    const Polyline right = offset_left(line, -half_width);
    const Polyline left = offset_left(line, half_width);
    for (std::size_t i = 1; i < line.size(); ++i)
        if (!is_on(ground, line[i - 1], line[i]))
            slabs.push_back(
                slab_with(ground, {right[i - 1], right[i], left[i], left[i - 1]}, road));
}

void add_road(const Ground& ground, const Road& road, RoadId id, std::vector<Slab>& slabs) {
    if (length_of(road.centre) < lap) return;
    Polyline line = road.centre;
    if (!ground.holds(line.front())) line.front() = beyond(line[0], line[1], lap);
    if (!ground.holds(line.back())) line.back() = beyond(line.back(), line[line.size() - 2], lap);
    add_band(ground, line, road.width() / 2 + verge, id, slabs);
}

/// For each junction, the slope of the plane that best fits its roads: east and north. On flat
/// ground, they are all graded level.
std::vector<glm::vec2> tilts_of(const Streets& city) {
    constexpr float reluctance = 0.02f;  // to tilt across roads that all run one way
    const RoadPlan& plan = city.network.plan();
    std::vector<glm::vec2> tilts(plan.junctions.size());
    if (city.ground().is_flat()) return tilts;
    std::vector<glm::mat2> spreads(tilts.size(), glm::mat2(reluctance));
    for (const Road& road : plan.roads) {
        const float length = length_of(road.centre);
        const float reach = std::min(length, road.width() / 2);
        const auto add = [&](JunctionId end, const Polyline& arm) {
            const glm::vec3 way = (arm.back() - arm.front()) / std::max(reach, 1.0f);
            spreads[index_of(end)] += glm::outerProduct(glm::vec2(way), glm::vec2(way));
            tilts[index_of(end)] += glm::vec2(way) * way.z;
        };
        add(road.from, cut(road.centre, 0, reach));
        add(road.to, cut(road.centre, length - reach, length));
    }
    for (std::size_t i = 0; i < tilts.size(); ++i) tilts[i] = glm::inverse(spreads[i]) * tilts[i];
    return tilts;
}

/// A twelve-sided disc, in five slices that follow each other up its slope.
void add_landing(const Ground& ground, glm::vec3 middle, glm::vec2 tilt, float radius, RoadId road,
                 std::vector<Slab>& slabs) {
    const glm::vec3 uphill(tilt == glm::vec2() ? glm::vec2(1, 0) : glm::normalize(tilt),
                           glm::length(tilt));
    const auto corner = [&](int step, float side) {
        const float angle = (static_cast<float>(step) + 0.5f) * std::numbers::pi_v<float> / 6;
        return middle + (uphill * -std::cos(angle) +
                         glm::vec3(left_of(uphill), 0) * side * std::sin(angle)) *
                            radius;
    };
    for (int i = 0; i < 5; ++i)
        slabs.push_back(slab_with(
            ground, {corner(i, -1), corner(i + 1, -1), corner(i + 1, 1), corner(i, 1)}, road));
}

/// Among hills, the ground is only near the heights that roads were given, and so lanes are put on
/// it. A turn that is on it at neither end, or only at one, keeps its shape.
void seat_lanes(Roadworks& city) {
    constexpr float own_level = 1;   // metres
    constexpr float uneven = 0.45f;  // past which a lane keeps its height, and gets a slab
    const Ground& ground = city.ground();
    RoadNetwork& network = city.network;
    const auto is_carried = [&](RoadId road, glm::vec3 point) {
        return std::ranges::any_of(slabs_of(city, road), [&](const Slab& slab) {
            return slab.ground().contains(point) && slab.holds(point, lap / 2) &&
                   std::abs(slab.height_at(point) - point.z) < own_level;
        });
    };
    std::vector<std::array<float, 2>> ends;  // by road lane, which come first
    network.seat_lanes([&](LaneId id, std::span<LanePoint> points) {
        const Lane& lane = network.lane(id);
        if (!lane.is_turn) {
            for (LanePoint& point : points)
                if (glm::vec3& at = point.pose.position;
                    !is_carried(lane.road, at) && std::abs(ground.rise_of(at)) < uneven)
                    at.z = ground.at(at);
            ends.push_back({points.front().pose.position.z, points.back().pose.position.z});
            return;
        }
        const glm::vec3 first(glm::vec2(points.front().pose.position),
                              ends[index_of(network.entries(id).front())][1]);
        const glm::vec3 last(glm::vec2(points.back().pose.position),
                             ends[index_of(lane.first_exit)][0]);
        const glm::vec2 shifts(first.z - points.front().pose.position.z,
                               last.z - points.back().pose.position.z);
        for (LanePoint& point : points) {
            glm::vec3& at = point.pose.position;
            at.z += glm::mix(shifts.x, shifts.y, to_metres(point.distance) / lane.metres());
            const bool is_inner = &point != &points.front() && &point != &points.back();
            if (is_inner && !is_over_trench(city, at) && is_on(ground, first, last) &&
                std::abs(ground.rise_of(at)) < own_level)
                at.z = ground.at(at);
            else if (is_inner)
                at.z = floor_at(city, at).value_or(at.z);
        }
    });
}

/// Whether the ground or a slab is right under `point`.
bool rests(const Roadworks& city, glm::vec3 point) {
    constexpr float unnoticed = 0.22f;  // metres
    return (std::abs(city.ground().rise_of(point)) < unnoticed && !is_over_trench(city, point)) ||
           is_near_slab(city, point, 0, point.z - unnoticed, point.z + unnoticed);
}

/// For the part of one piece of a lane that nothing carries, if there is any.
std::optional<Slab> missing_slab(const Roadworks& city, const Lane& lane, glm::vec3 from,
                                 glm::vec3 to) {
    constexpr float stride = 0.7f;  // metres
    if (glm::vec2(from) == glm::vec2(to)) return std::nullopt;
    const float half_width = lane.is_turn ? 2.4f : city.network.road(lane.road).lane_width / 2;
    const glm::vec3 left(left_of(glm::normalize(glm::vec2(to - from))), 0);
    const bool may_overhang = lane.is_turn && !is_on(city.ground(), from, to);
    const int steps = 1 + static_cast<int>(glm::distance(from, to) / stride);
    const auto at = [&](int step) {
        return glm::mix(from, to, static_cast<float>(step) / static_cast<float>(steps));
    };
    const auto is_carried = [&](glm::vec3 point) {
        const glm::vec3 aside = left * (half_width - 0.4f);
        return rests(city, point) &&
               (!may_overhang || (floor_at(city, point + aside) && floor_at(city, point - aside)));
    };
    int first = 0;
    int last = steps;
    while (first <= steps && is_carried(at(first))) ++first;
    if (first > steps) return std::nullopt;
    while (is_carried(at(last))) --last;
    const glm::vec3 start = beyond(at(std::max(first - 2, 0)), to, lap);
    const glm::vec3 end = beyond(at(std::min(last + 2, steps)), from, lap);
    const glm::vec3 aside = left * half_width;
    return slab_with(city.ground(), {start - aside, end - aside, end + aside, start + aside},
                     lane.road);
}

/// For turns that swing off the slabs, streets that a map draws over the edge of a cutting, and
/// ground that two roads could not agree on. It looks `everywhere`, or only near slabs.
std::vector<Slab> missing_slabs(const Roadworks& city, bool everywhere) {
    std::vector<std::vector<Slab>> by_lane(city.network.lanes().size());
    tbb::parallel_for(
        std::uint32_t{0}, static_cast<std::uint32_t>(by_lane.size()), [&](std::uint32_t i) {
            bool may_lack = everywhere;
            city.slab_index.for_each_in(city.lane_index.rect(i).grown(grade_spacing),
                                        [&](std::uint32_t) { may_lack = true; });
            const std::span<const LanePoint> points = city.network.points(LaneId{i});
            for (std::size_t j = 1; may_lack && j < points.size(); ++j)
                if (const auto slab =
                        missing_slab(city, city.network.lane(LaneId{i}),
                                     points[j - 1].pose.position, points[j].pose.position))
                    by_lane[i].push_back(*slab);
        });
    std::vector<Slab> slabs;
    for (const std::vector<Slab>& some : by_lane)
        slabs.insert(slabs.end(), some.begin(), some.end());
    return slabs;
}

void index_slabs(Roadworks& city) {
    std::ranges::stable_sort(city.slabs, {}, &Slab::road);
    std::vector<Rect> bounds;
    for (const Slab& slab : city.slabs) bounds.push_back(slab.ground());
    city.slab_index = {city.grid, std::move(bounds)};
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

std::span<const Polygon> trenches_of(const Roadworks& city) {
    constexpr float hairline = 0.01f;  // metres, so that neighbours merge
    return city.trenches->get([&] {
        std::vector<Region> open;
        for (const Slab& slab : city.slabs)
            if (is_trench(slab)) open.push_back(region_of(slab).grown(hairline));
        return Region::union_of(std::move(open)).grown(-hairline).polygons();
    });
}

Roadworks lay_slabs(Streets streets) {
    Roadworks city{std::move(streets)};
    const RoadPlan& plan = city.network.plan();
    std::vector<float> landings = landing_radii(plan);
    const std::vector<glm::vec2> tilts = tilts_of(city);
    const Ground& ground = city.ground();
    for (std::uint32_t i = 0; i < plan.roads.size(); ++i) {
        const Road& road = plan.roads[i];
        if (std::ranges::all_of(road.centre, [&](glm::vec3 point) { return ground.holds(point); }))
            continue;
        add_road(ground, road, RoadId{i}, city.slabs);
        for (const JunctionId end : {road.from, road.to})
            if (const glm::vec3 middle = plan.junctions[index_of(end)].position;
                !ground.holds(middle) && landings[index_of(end)] > 0)
                add_landing(ground, middle, tilts[index_of(end)],
                            std::exchange(landings[index_of(end)], 0), RoadId{i}, city.slabs);
    }
    index_slabs(city);
    if (!ground.is_flat()) seat_lanes(city);
    // The first may open trenches under other lanes.
    for (int pass = 0; pass < 2 && !(ground.is_flat() && city.slabs.empty()); ++pass) {
        const std::vector<Slab> missing = missing_slabs(city, pass == 0 && !ground.is_flat());
        if (missing.empty()) break;
        std::ranges::copy(missing, std::back_inserter(city.slabs));
        index_slabs(city);
    }
    return city;
}

}  // namespace malecon
