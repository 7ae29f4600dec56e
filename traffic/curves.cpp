#include "curves.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>
#include <utility>

namespace malecon {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float arc_step = 0.2f;          // radians between the points of a curve
constexpr float shortest_segment = 0.1f;  // metres

glm::vec2 left_normal(glm::vec2 direction) { return {-direction.y, direction.x}; }
float cross(glm::vec2 a, glm::vec2 b) { return glm::dot(left_normal(a), b); }
float ground_distance(glm::vec2 a, glm::vec2 b) { return glm::distance(a, b); }
glm::vec2 direction(glm::vec2 from, glm::vec2 to) { return glm::normalize(to - from); }

/// Drops the points that crowd their neighbours, but not the ends.
Polyline spaced(Polyline line, float least_gap) {
    const glm::vec3 last = line.back();
    std::size_t kept = 1;
    for (const glm::vec3 point : line)
        if (ground_distance(point, line[kept - 1]) >= least_gap) line[kept++] = point;
    while (kept > 1 && ground_distance(line[kept - 1], last) < least_gap) --kept;
    line.resize(kept);
    line.push_back(last);
    return line;
}

/// The signed angle by which `line` turns at point `i`; 0 at its ends.
float corner_angle(const Polyline& line, std::size_t i) {
    if (i == 0 || i + 1 == line.size()) return 0;
    const glm::vec2 in = line[i] - line[i - 1];
    const glm::vec2 out = line[i + 1] - line[i];
    return std::atan2(cross(in, out), glm::dot(in, out));
}

/// How far from a corner an arc of radius 1 begins.
float tangent_length(const Polyline& line, std::size_t i) {
    return std::abs(std::tan(corner_angle(line, i) / 2));
}

/// The largest radius at which arcs fit at both ends of the segment that starts at point `i`.
float room_on_segment(const Polyline& line, std::size_t i) {
    const float length = ground_distance(line[i], line[i + 1]);
    const float needed = tangent_length(line, i) + tangent_length(line, i + 1);
    if (length < shortest_segment) return 0;
    return needed > 0 ? length / needed : std::numeric_limits<float>::max();
}

void drop_cramped_corners(Polyline& line, float least_radius) {
    const auto area_at = [&](std::size_t i) {
        if (i == 0 || i + 1 == line.size()) return std::numeric_limits<float>::max();
        return std::abs(cross(glm::vec2(line[i] - line[i - 1]), line[i + 1] - line[i]));
    };
    for (std::size_t i = 0; i + 1 < line.size() && line.size() > 2;) {
        if (room_on_segment(line, i) >= least_radius) {
            ++i;
            continue;
        }
        const std::size_t slighter = area_at(i) <= area_at(i + 1) ? i : i + 1;
        line.erase(line.begin() + static_cast<std::ptrdiff_t>(slighter));
        i = i > 2 ? i - 2 : 0;
    }
}

template <std::size_t Count>
Polyline bezier(const std::array<glm::vec3, Count>& controls, int steps) {
    Polyline curve(steps + 1);
    for (int step = 0; step <= steps; ++step) {
        const float share = static_cast<float>(step) / static_cast<float>(steps);
        std::array<glm::vec3, Count> work = controls;
        for (std::size_t size = Count; size > 1; --size)
            for (std::size_t i = 0; i + 1 < size; ++i)
                work[i] = glm::mix(work[i], work[i + 1], share);
        curve[step] = work.front();
    }
    return spaced(std::move(curve), shortest_segment);
}

/// Without the points that only give it heights.
Polyline flattened(const Polyline& line) {
    constexpr float no_corner = 1e-3f;  // radians
    Polyline flat;
    for (std::size_t i = 0; i < line.size(); ++i)
        if (i == 0 || i + 1 == line.size() || std::abs(corner_angle(line, i)) > no_corner)
            flat.emplace_back(glm::vec2(line[i]), 0);
    return flat;
}

/// `flat`, with the heights that `profile` has at the same share of its length.
Polyline draped(const Polyline& flat, const Polyline& profile) {
    const float scale = length_of(profile) / std::max(length_of(flat), shortest_segment);
    std::size_t next = 1;
    float passed = 0;  // metres of `profile`, up to the point before `next`
    const auto height_at = [&](float metres) {
        const auto step = [&] { return ground_distance(profile[next - 1], profile[next]); };
        for (; next + 1 < profile.size() && passed + step() <= metres; ++next) passed += step();
        return std::lerp(profile[next - 1].z, profile[next].z,
                         std::min((metres - passed) / std::max(step(), shortest_segment), 1.0f));
    };

    Polyline line;
    float start = 0;
    for (std::size_t i = 1; i < flat.size(); ++i) {
        const float length = ground_distance(flat[i - 1], flat[i]);
        const int count = 1 + static_cast<int>(length / grade_spacing);
        for (int j = 0; j < count; ++j) {
            const float share = static_cast<float>(j) / static_cast<float>(count);
            line.emplace_back(glm::vec2(glm::mix(flat[i - 1], flat[i], share)),
                              height_at((start + share * length) * scale));
        }
        start += length;
    }
    line.push_back(profile.back());
    return line;
}

}  // namespace

float heading_of(glm::vec2 direction) { return std::atan2(direction.y, direction.x); }
float turn_between(float from, float to) {
    return std::abs(to - from) <= pi ? to - from : std::remainder(to - from, 2 * pi);
}

float length_of(const Polyline& line) {
    float length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) length += ground_distance(line[i - 1], line[i]);
    return length;
}

Polyline round_corners(Polyline line, float least_radius) {
    constexpr float corner_cut = 0.5f;  // metres by which an arc likes to miss its corner
    constexpr float straight = 0.01f;   // radians

    if (std::ranges::any_of(line, [](glm::vec3 point) { return point.z != 0; }))
        return draped(round_corners(flattened(line), least_radius), line);
    drop_cramped_corners(line, least_radius);
    if (line.size() == 2) return line;
    Polyline rounded{line.front()};
    for (std::size_t i = 1; i + 1 < line.size(); ++i) {
        const float angle = corner_angle(line, i);
        if (std::abs(angle) < straight) {
            rounded.push_back(line[i]);
            continue;
        }
        const float wish = std::max(corner_cut / (1 / std::cos(angle / 2) - 1), least_radius + 2);
        const float radius =
            std::min({wish, room_on_segment(line, i - 1), room_on_segment(line, i)});
        const glm::vec2 in = direction(line[i - 1], line[i]);
        const glm::vec2 start = glm::vec2(line[i]) - in * radius * tangent_length(line, i);
        const glm::vec2 inward = left_normal(in) * (angle > 0 ? 1.0f : -1.0f);
        const int steps = static_cast<int>(std::ceil(std::abs(angle) / arc_step));
        for (int step = 0; step <= steps; ++step) {
            const float swept =
                std::abs(angle) * static_cast<float>(step) / static_cast<float>(steps);
            const glm::vec2 on_arc = in * std::sin(swept) + inward * (1 - std::cos(swept));
            rounded.emplace_back(start + on_arc * radius, 0);
        }
    }
    rounded.push_back(line.back());
    return spaced(std::move(rounded), 3 * shortest_segment);
}

Polyline cut(const Polyline& line, float start, float end) {
    Polyline part;
    part.reserve(2);
    float from = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const float to = from + ground_distance(line[i - 1], line[i]);
        const auto at = [&](float place) {
            return glm::mix(line[i - 1], line[i], (place - from) / (to - from));
        };
        if (part.empty() && (to > start || i + 1 == line.size())) part.push_back(at(start));
        if (!part.empty()) part.push_back(to > end ? at(end) : line[i]);
        if (to > end) break;
        from = to;
    }
    return spaced(std::move(part), 4 * shortest_segment);
}

Polyline offset_left(const Polyline& line, float offset) {
    Polyline moved = line;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const std::size_t before = i > 0 ? i - 1 : i;
        const std::size_t after = i + 1 < line.size() ? i : i - 1;
        const glm::vec2 in = direction(line[before], line[before + 1]);
        const glm::vec2 out = direction(line[after], line[after + 1]);
        moved[i] += glm::vec3(left_normal(in + out) * offset / (1 + glm::dot(in, out)), 0);
    }
    return moved;
}

Polyline curve_between(const Pose& from, const Pose& to) {
    const glm::vec2 out = from.forward();
    const glm::vec2 in = to.forward();
    const glm::vec2 chord = to.position - from.position;
    const float span = glm::length(chord);
    const float angle = std::abs(turn_between(from.heading, to.heading));
    const auto ahead = [&](float metres) { return from.position + glm::vec3(out * metres, 0); };
    const auto behind = [&](float metres) { return to.position - glm::vec3(in * metres, 0); };

    constexpr float about_turn = 2.6f;      // radians
    constexpr float turning_circle = 7.0f;  // metres across
    if (angle > about_turn && span < turning_circle) {
        // The lanes are too close for a half circle, so the car swings wide of both.
        const float side = cross(out, chord) >= 0 ? 1.0f : -1.0f;
        const glm::vec3 wide(left_normal(out) * side * 2.0f * (turning_circle - span), 0);
        return bezier(std::array{from.position, ahead(3), ahead(11) - wide, behind(11) + wide,
                                 behind(3), to.position},
                      28);
    }

    const float swerve = std::abs(turn_between(from.heading, heading_of(chord))) +
                         std::abs(turn_between(heading_of(chord), to.heading));
    constexpr float unnoticed = 0.02f;  // radians
    if (swerve < unnoticed) return {from.position, to.position};

    // Handles that make a circular arc where one fits; at a corner, each in step with its leg.
    glm::vec2 handles(span / (3 * std::pow(std::cos(angle / 4), 2.0f)));
    if (angle > 0.5f && angle < 2.2f) {
        const glm::vec2 legs = glm::vec2(cross(chord, in), cross(out, chord)) / cross(out, in);
        if (legs.x > 1 && legs.y > 1) handles *= 2.0f * legs / (legs.x + legs.y);
    }
    return bezier(std::array{from.position, ahead(handles.x), behind(handles.y), to.position},
                  2 + static_cast<int>(swerve / arc_step));
}

Polyline line_through(glm::vec3 from, std::span<const glm::vec2> path, glm::vec3 to) {
    Polyline line{from};
    for (const glm::vec2 point : path) line.emplace_back(point, 0);
    line.push_back(to);
    const float length = std::max(length_of(line), shortest_segment);
    float passed = 0;
    for (std::size_t i = 1; i + 1 < line.size(); ++i) {
        passed += ground_distance(line[i - 1], line[i]);
        line[i].z = std::lerp(from.z, to.z, passed / length);
    }
    return spaced(std::move(line), 3 * shortest_segment);
}

Polyline curve_round(const Pose& from, const Pose& to, glm::vec3 island, DrivingSide side) {
    constexpr float clear_of_it = 2;  // radians round the island, within which a turn cuts inside
    constexpr float joining = 1.3f;   // radians in which a car gets onto the circle, or off it
    const float spin = side == DrivingSide::right ? 1 : -1;
    const float start = heading_of(from.position - island);
    const float sweep = pi + turn_between(pi, spin * (heading_of(to.position - island) - start));
    if (sweep < clear_of_it) return curve_between(from, to);

    // Going straight on is only a swerve.
    const float on_circle = std::max(sweep - 2 * joining, 0.0f);
    const float radius = on_circle > 1 ? 4.2f : 3;  // metres
    const auto at = [&](float swept) {
        const float angle = start + spin * swept;
        return Pose{island + glm::vec3(Pose{{}, angle}.forward() * radius, 0),
                    angle + spin * pi / 2};
    };
    const float first = (sweep - on_circle) / 2;
    Polyline curve = curve_between(from, at(first));
    const int steps = static_cast<int>(on_circle / arc_step);
    for (int i = 1; i < steps; ++i)
        curve.push_back(
            at(first + on_circle * static_cast<float>(i) / static_cast<float>(steps)).position);
    std::ranges::copy(curve_between(at(first + on_circle), to), std::back_inserter(curve));
    return spaced(std::move(curve), shortest_segment);
}

bool is_drivable(const Pose& from, const Pose& to) {
    constexpr float stretch = 3;      // metres
    constexpr float sharpest = 1.7f;  // radians within that
    const glm::vec2 chord = to.position - from.position;
    if (std::min(glm::dot(chord, from.forward()), glm::dot(chord, to.forward())) >
        0.68f * glm::length(chord))
        return true;

    std::vector<LanePoint> points;
    append_lane_points(curve_between(from, to), points);
    points.front().pose.heading += turn_between(points.front().pose.heading, from.heading);
    points.back().pose.heading += turn_between(points.back().pose.heading, to.heading);
    for (std::size_t first = 0, last = 1; last < points.size(); ++last) {
        while (first + 1 < last &&
               to_metres(points[last].distance - points[first].distance) > stretch)
            ++first;
        if (std::abs(points[last].pose.heading - points[first].pose.heading) > sharpest)
            return false;
    }
    return true;
}

void append_lane_points(const Polyline& line, std::vector<LanePoint>& points) {
    float heading_in = heading_of(line[1] - line[0]);
    float length_in = 0;
    Distance distance = 0;
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
        const float turn = i == 0 ? 0 : turn_between(heading_in, heading_of(line[i + 1] - line[i]));
        const float length_out = std::max(ground_distance(line[i], line[i + 1]), to_metres(1));
        // The longer segment has more say, so that a car on a straight points straight along it.
        points.push_back(
            {{line[i], heading_in + turn * length_out / (length_in + length_out)}, distance});
        heading_in += turn;
        length_in = length_out;
        distance += to_distance(length_out);
    }
    points.push_back({{line.back(), heading_in}, distance});
}

}  // namespace malecon
