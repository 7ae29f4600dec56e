#include "ways_out.hpp"

#include <malecon/traffic/road_network.hpp>

#include <numbers>

#include "streets.hpp"
#include "structures.hpp"

namespace malecon {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;

float bearing_of(glm::vec2 direction) { return std::atan2(direction.y, direction.x); }
glm::vec2 toward(float bearing) { return Pose{{}, bearing}.forward(); }

/// Chaikin, "An Algorithm for High-Speed Curve Generation". The ends and their directions stay.
Polyline smoothed(Polyline line) {
    for (int pass = 0; pass < 3; ++pass) {
        Polyline finer{line.front()};
        for (std::size_t i = 1; i < line.size(); ++i) {
            if (i > 1) finer.push_back(glm::mix(line[i - 1], line[i], 0.25f));
            if (i + 1 < line.size()) finer.push_back(glm::mix(line[i - 1], line[i], 0.75f));
        }
        finer.push_back(line.back());
        line = std::move(finer);
    }
    return line;
}

/// Leaves `start` along one direction, and bends into another. A bridge or a tunnel keeps its
/// height for a while, to get clear of the town.
Polyline way_from(glm::vec3 start, glm::vec2 first, glm::vec2 then) {
    constexpr float lead = 12;   // metres, straight on
    constexpr float bend = 100;  // by which it has turned
    constexpr float ramp_start = 350;
    constexpr float ramp_end = 550;
    const glm::vec2 corner = glm::vec2(start) + first * lead;
    const auto at = [&](float metres) { return glm::vec3(corner + then * metres, start.z); };
    Polyline line{start};
    if (cross(first, then) != 0) line = smoothed({start, at(0), at(bend)});
    if (start.z != 0) line.insert(line.end(), {at(ramp_start), {glm::vec2(at(ramp_end)), 0}});
    line.emplace_back(glm::vec2(at(way_out_length)), 0);
    return line;
}

/// How far along the first segment, as a share of it, the second crosses it.
std::optional<float> share_where_crossed(glm::vec2 a, glm::vec2 b, glm::vec2 c, glm::vec2 d) {
    const float across = cross(b - a, d - c);
    if (across == 0) return std::nullopt;
    const glm::vec2 shares = glm::vec2(cross(c - a, d - c), cross(c - a, b - a)) / across;
    return std::min(shares.x, shares.y) >= 0 && std::max(shares.x, shares.y) <= 1
               ? std::optional(shares.x)
               : std::nullopt;
}

/// Two that cross squarely make a plain crossroads.
bool cross_at_a_slant(const Polyline& one, const Polyline& other) {
    constexpr float square = 0.5f;  // a cosine
    const auto is_flat = [](const Polyline& line) { return line.front().z == 0; };
    if (is_flat(one) && is_flat(other) &&
        std::abs(glm::dot(final_direction(one, 1), final_direction(other, 1))) < square)
        return false;
    if (!bounds_of(line_of(one)).overlaps(bounds_of(line_of(other)))) return false;
    for (std::size_t i = 1; i < one.size(); ++i)
        for (std::size_t j = 1; j < other.size(); ++j)
            if (share_where_crossed(one[i - 1], one[i], other[j - 1], other[j])) return true;
    return false;
}

float distance_between(glm::vec2 point, const Polyline& line) {
    float least = std::numeric_limits<float>::max();
    for (std::size_t i = 1; i < line.size(); ++i)
        least =
            std::min(least, glm::distance(point, nearest_on_segment(line[i - 1], line[i], point)));
    return least;
}

}  // namespace

glm::vec2 final_direction(const Polyline& line, float metres) {
    const float length = length_of(line);
    return glm::normalize(
        glm::vec2(line.back() - cut(line, std::max(length - metres, 0.0f), length).front()));
}

WaysOut::WaysOut(const CityPlan& plan) {
    for (const Road& road : plan.roads.roads)
        for (std::size_t i = 1; i < road.centre.size(); ++i)
            obstacles_.push_back({road.centre[i - 1], road.centre[i], Obstacle::Kind::road});
    for (const Building& building : plan.buildings)
        for (const Solid& solid : building.solids)
            add_outline(solid.footprint, Obstacle::Kind::wall);
    Rect extent;
    for (const Obstacle& obstacle : obstacles_)
        extent.add(bounds_of(std::array<glm::vec2, 2>{obstacle.from, obstacle.to}));
    middle_ = extent.centre();
    for (const Obstacle& obstacle : obstacles_) {
        float& reach = reach_[sector_of(obstacle.to)];
        reach = std::max(reach, glm::distance(glm::vec2(obstacle.to), middle_));
    }

    for (const Area& area : plan.areas)
        if (is_water(area.cover)) add_outline(area.shape, Obstacle::Kind::shore);
    std::vector<Rect> bounds;
    for (const Obstacle& obstacle : obstacles_)
        bounds.push_back(bounds_of(std::array<glm::vec2, 2>{obstacle.from, obstacle.to}));
    index_ = {Grid::covering(extent.grown(way_out_length), 4 * grid_cell_size), std::move(bounds)};
}

void WaysOut::add_outline(const Polygon& polygon, Obstacle::Kind kind) {
    for_each_edge(polygon, [&](glm::vec2 from, glm::vec2 to) {
        obstacles_.push_back({{from, 0}, {to, 0}, kind});
    });
}

int WaysOut::sector_of(glm::vec2 point) const {
    return static_cast<int>((bearing_of(point - middle_) / full_turn + 1) * sectors) % sectors;
}

std::optional<Polyline> WaysOut::carry_on(const Polyline& road, float half_width) {
    constexpr float beside = 60;      // metres from another, within which it keeps parallel to that
    constexpr float fan_step = 0.1f;  // radians
    constexpr int fan_steps = 16;
    const glm::vec2 first = final_direction(road, 2);
    std::vector<glm::vec2> directions;
    for (const Way& other : laid_)
        if (const glm::vec2 theirs = final_direction(other.line, 1);
            glm::distance(other.line.front(), road.back()) < beside &&
            glm::dot(theirs, first) > 0.8f)
            directions.push_back(theirs);
    directions.push_back(first);
    for (int step = 1; step <= fan_steps; ++step)
        for (const float side : {1.0f, -1.0f})
            directions.push_back(
                toward(bearing_of(first) + side * fan_step * static_cast<float>(step)));

    // Only a bridge or a tunnel that a map cuts off is likely to have crossed any water.
    const bool is_off_the_ground = std::abs(road.back().z) >= roof_depth / 2;
    for (const bool may_cross_water : {false, is_off_the_ground})
        for (const bool may_crowd : {false, true})
            for (const glm::vec2 direction : directions)
                if (Way way{way_from(road.back(), first, direction), half_width};
                    (may_crowd || has_room(way)) && is_clear(way.line, half_width, may_cross_water))
                    return laid_.emplace_back(std::move(way)).line;
    return std::nullopt;
}

bool WaysOut::has_room(const Way& way) const {
    constexpr float for_a_link = 70;      // metres
    constexpr float parallel = 0.99999f;  // a cosine
    return std::ranges::all_of(laid_, [&](const Way& other) {
        const bool is_parallel =
            glm::dot(final_direction(way.line, 1), final_direction(other.line, 1)) > parallel;
        const float needed = is_parallel ? way.half_width + other.half_width : for_a_link;
        return distance_between(way.line.back(), other.line) >= needed &&
               distance_between(other.line.back(), way.line) >= needed;
    });
}

bool WaysOut::is_clear(const Polyline& line, float half_width, bool may_cross_water) const {
    constexpr float own_junction = 1;  // metres
    const auto blocks = [&](const Obstacle& obstacle, float height, bool is_middle) {
        if (obstacle.kind == Obstacle::Kind::road)
            return is_middle && std::abs(height - obstacle.from.z) < roof_depth;
        return height > -roof_depth && (obstacle.kind == Obstacle::Kind::wall || !may_cross_water);
    };
    const Polyline middle = cut(line, own_junction, length_of(line));
    bool is_blocked = std::ranges::any_of(
        laid_, [&](const Way& other) { return cross_at_a_slant(middle, other.line); });
    for (const float aside : {0.0f, half_width, -half_width}) {
        const Polyline edge = offset_left(middle, aside);
        for (std::size_t i = 1; i < edge.size() && !is_blocked; ++i)
            index_.for_each_in(
                bounds_of(std::array<glm::vec2, 2>{edge[i - 1], edge[i]}), [&](std::uint32_t item) {
                    const Obstacle& obstacle = obstacles_[item];
                    const std::optional<float> share =
                        share_where_crossed(edge[i - 1], edge[i], obstacle.from, obstacle.to);
                    if (share &&
                        blocks(obstacle, std::lerp(edge[i - 1].z, edge[i].z, *share), aside == 0))
                        is_blocked = true;
                });
    }
    return !is_blocked;
}

Polyline WaysOut::link(const Polyline& from, const Polyline& to, float speed) const {
    constexpr float clear_of_the_map = 300;  // metres
    const float radius = std::clamp(1.6f * speed, 16.0f, 50.0f);
    // Ends that are far apart turn straight toward each other, so that links to one end meet only
    // there. Close ones go out as far as the farther, and swing wide enough for the bend.
    const auto swing = [&](const Polyline& own, glm::vec3 other) {
        const glm::vec2 out = final_direction(own, 1);
        const glm::vec2 gap = other - own.back();
        const float aside = cross(out, gap);
        const glm::vec2 across = left_of(out) * std::copysign(1.0f, aside);
        const bool is_far = std::abs(aside) > 5 * radius;
        const float level = is_far ? 0 : std::max(glm::dot(gap, out), 0.0f);
        const auto at = [&](float radii, float metres_across) {
            return own.back() +
                   glm::vec3(out * (level + radii * radius) + across * metres_across, 0);
        };
        if (is_far)
            return Polyline{own.back(), at(0.7f, 0), at(2, 0.7f * radius), at(2.5f, 2 * radius)};
        const float wide = std::min(std::abs(aside) / 2 - radius, 0.0f);
        return Polyline{own.back(), at(0.7f, 0), at(2, wide), at(3.5f, wide)};
    };
    Polyline line = swing(from, to.back());
    const Polyline ending = swing(to, from.back());

    const glm::vec2 first = glm::vec2(line.back()) - middle_;
    const glm::vec2 last = glm::vec2(ending.back()) - middle_;
    const float sweep = std::remainder(bearing_of(last) - bearing_of(first), full_turn);
    const int steps = static_cast<int>(std::abs(sweep) / full_turn * sectors / 2);
    for (int step = 1; step < steps; ++step) {
        const float share = static_cast<float>(step) / static_cast<float>(steps);
        const glm::vec2 outward = toward(bearing_of(first) + share * sweep);
        float distance = std::lerp(glm::length(first), glm::length(last), share);
        for (int near = -2; near <= 2; ++near)
            distance = std::max(distance,
                                reach_[(sector_of(middle_ + outward) + sectors + near) % sectors] +
                                    clear_of_the_map);
        line.emplace_back(middle_ + outward * distance, 0);
    }
    line.insert(line.end(), ending.rbegin(), ending.rend());
    return smoothed(std::move(line));
}

}  // namespace malecon
