#include "fixed_path.hpp"

#include <numbers>

#include "city/roads/structures.hpp"
#include "city/roads/surfaces.hpp"

namespace malecon {
namespace {

float footing_on(Surfaces& surfaces, const City& city, glm::vec3 point) {
    const float floor = floor_at(city, point).value_or(city.ground().at(point));
    return floor + surfaces.at({glm::vec2(point), floor}).step;
}

}  // namespace

float footing_at(const City& city, glm::vec3 point) {
    Surfaces surfaces(city);
    return footing_on(surfaces, city, point);
}

void FixedPath::go_through(const City& city, std::span<const glm::vec2> places, float rounding) {
    constexpr float stride = 0.3f;  // metres
    Surfaces surfaces(city);
    // Along a quadratic Bézier curve.
    const auto curve = [&](glm::vec2 corner, glm::vec2 to) {
        const glm::vec2 from = end().position;
        const float steps =
            std::ceil((glm::distance(from, corner) + glm::distance(corner, to)) / stride);
        for (int step = 1; static_cast<float>(step) <= steps; ++step) {
            const float share = static_cast<float>(step) / steps;
            const glm::vec2 place =
                glm::mix(glm::mix(from, corner, share), glm::mix(corner, to, share), share);
            const glm::vec2 way = place - glm::vec2(end().position);
            add({{place, footing_on(surfaces, city, {place, end().position.z})},
                 std::atan2(way.y, way.x)});
        }
    };
    const auto toward = [&](glm::vec2 corner, glm::vec2 other) {
        const float apart = glm::distance(corner, other);
        return glm::mix(corner, other, apart > 2 * rounding ? rounding / apart : 0.5f);
    };
    for (std::size_t i = 0; i < places.size(); ++i) {
        const bool is_last = i + 1 == places.size();
        const glm::vec2 from = end().position;
        const glm::vec2 straight_to = is_last ? places[i] : toward(places[i], from);
        curve((from + straight_to) / 2.0f, straight_to);
        if (!is_last) curve(places[i], toward(places[i], places[i + 1]));
    }
}

void FixedPath::add(Pose pose) {
    constexpr float shortest = 0.001f;  // metres
    const float step = glm::distance(glm::vec2(pose.position), glm::vec2(end().position));
    pose.heading =
        end().heading + std::remainder(pose.heading - end().heading, 2 * std::numbers::pi_v<float>);
    if (step > shortest) points_.push_back({pose, length() + step});
}

Pose FixedPath::pose_at(float metres) const {
    const auto next = std::ranges::upper_bound(points_, metres, {}, &Point::metres);
    if (next == points_.end()) return end();
    const Point& last = *(next - 1);
    const float share = (metres - last.metres) / (next->metres - last.metres);
    return {glm::mix(last.pose.position, next->pose.position, share),
            std::lerp(last.pose.heading, next->pose.heading, share)};
}

}  // namespace malecon
