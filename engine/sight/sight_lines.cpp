#include "sight_lines.hpp"

#include <algorithm>

#include "city/roads/structures.hpp"

namespace malecon {
namespace {

/// The share of the way along the line at which it first touches `solid`.
std::optional<double> entry_into(const Solid& solid, glm::dvec3 from, glm::dvec3 to) {
    const glm::dvec3 step = to - from;
    double first = 0;
    double last = 1;
    if (step.z != 0) {
        const double at_base = (solid.base - from.z) / step.z;
        const double at_top = (solid.top - from.z) / step.z;
        first = std::max(first, std::min(at_base, at_top));
        last = std::min(last, std::max(at_base, at_top));
    }
    if (first > last || (step.z == 0 && (from.z < solid.base || from.z > solid.top)))
        return std::nullopt;
    if (glm::dvec2(step) == glm::dvec2())
        return contains(solid.footprint, glm::dvec2(from)) ? std::optional(first) : std::nullopt;

    // One set of crossings decides for the walls and the roof, so nothing slips in between them.
    bool begins_inside = false;
    std::optional<double> entry;
    const auto wedge = [](glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; };
    for_each_edge(solid.footprint, [&](glm::dvec2 a, glm::dvec2 b) {
        const double side_a = wedge(step, a - glm::dvec2(from));
        const double side_b = wedge(step, b - glm::dvec2(from));
        if ((side_a > 0) == (side_b > 0)) return;
        const double share = wedge(a - glm::dvec2(from), b - a) / (side_b - side_a);
        if (share < first)
            begins_inside = !begins_inside;
        else if (share <= entry.value_or(last))
            entry = share;
    });
    return begins_inside ? first : entry;
}

/// Below the ground, a line must keep to the trenches and the tunnels.
bool meets_earth(const City& city, glm::vec3 from, glm::vec3 to) {
    constexpr float stride = 0.5f;  // metres
    const Ground& ground = city.ground();
    const std::optional<float> first = ground.first_hit(from, to);
    if (!first) return false;
    const int steps = 1 + static_cast<int>(glm::distance(from, to) / stride);
    const auto at = [&](int step) {
        return glm::mix(from, to, static_cast<float>(step) / static_cast<float>(steps));
    };
    const int start = static_cast<int>(*first * static_cast<float>(steps));
    float before = ground.rise_of(at(start));
    for (int i = start; i <= steps; ++i) {
        const float rise = ground.rise_of(at(i));
        if (rise < 0 && !is_hollow(city, at(i))) return true;
        if ((before < 0) != (rise < 0) &&
            !is_over_trench(city, glm::mix(at(i - 1), at(i), before / (before - rise))))
            return true;
        before = rise;
    }
    return false;
}

}  // namespace

bool shows(const View& view, glm::vec3 point) {
    const glm::vec3 right = glm::normalize(glm::cross(view.forward, view.up));
    const glm::vec3 offset = point - view.eye;
    const float half_height = glm::dot(offset, view.forward) * std::tan(view.fov_y / 2);
    return std::abs(glm::dot(offset, glm::cross(right, view.forward))) < half_height &&
           std::abs(glm::dot(offset, right)) < half_height * view.aspect &&
           glm::length(offset) < view.range;
}

std::optional<Hit> first_hit(const City& city, glm::vec3 from, glm::vec3 to) {
    const int stretches = 1 + static_cast<int>(glm::distance(from, to) / grid_cell_size);
    const auto share_at = [&](int stretch) {
        return static_cast<float>(stretch) / static_cast<float>(stretches);
    };
    std::optional<Hit> hit;
    for (int i = 0; i < stretches && !(hit && hit->share < share_at(i)); ++i) {
        Rect stretch;
        stretch.add(glm::mix(from, to, share_at(i)));
        stretch.add(glm::mix(from, to, share_at(i + 1)));
        city.building_index.for_each_in(stretch, [&](std::uint32_t building) {
            for (const Solid& solid : city.buildings[building].solids)
                if (const auto share = entry_into(solid, from, to);
                    share && (!hit || *share < hit->share))
                    hit = {static_cast<float>(*share), ObjectId{building}};
        });
    }
    return hit;
}

bool is_clear_between(const City& city, glm::vec3 from, glm::vec3 to) {
    return !first_hit(city, from, to) && !meets_earth(city, from, to);
}

bool is_in_sight(const City& city, std::span<const View> views, const Pose& pose, Look look) {
    const VehicleModel& body = look.vehicle();
    const glm::vec2 along = pose.forward() * body.length / 2.0f;
    const glm::vec2 across = left_of(pose.forward()) * body.width / 2.0f;
    for (const View& view : views) {
        if (glm::distance(view.eye, pose.position) > view.range + body.length) continue;
        for (const float height : {body.height, 0.2f})
            for (const glm::vec2 corner :
                 {along + across, along - across, -along + across, -along - across}) {
                const glm::vec3 point = pose.position + glm::vec3(corner, height);
                if (shows(view, point) && is_clear_between(city, view.eye, point)) return true;
            }
    }
    return false;
}

std::size_t count_in_sight(const City& city, std::span<const View> views,
                           std::span<const Car> cars) {
    return std::ranges::count_if(
        cars, [&](const Car& car) { return is_in_sight(city, views, car.pose, car.look); });
}

}  // namespace malecon
