#include "speeds.hpp"

namespace malecon {
namespace {

constexpr float cornering = 3.0f;  // metres a second squared, sideways
constexpr float braking = 2.0f;
constexpr float fastest = 60;  // metres a second
constexpr float slowest_in_a_bend = 2;
constexpr float shortest_bend = 2.5f;  // metres; a car's length evens out any kink in less

}  // namespace

float set_safe_speeds(std::span<LanePoint> points) {
    float seconds = 0;
    points.back().safe_speed = fastest;
    for (std::size_t i = points.size() - 1; i > 0; --i) {
        std::size_t first = i - 1;
        while (first > 0 && to_metres(points[i].distance - points[first].distance) < shortest_bend)
            --first;
        const float stretch =
            std::max(to_metres(points[i].distance - points[first].distance), shortest_bend);
        const float turn = std::abs(points[i].pose.heading - points[first].pose.heading);
        const float here =
            turn > 0 ? std::clamp(std::sqrt(cornering * stretch / turn), slowest_in_a_bend, fastest)
                     : fastest;

        const float metres = to_metres(points[i].distance - points[i - 1].distance);
        float& after = points[i].safe_speed;
        after = std::min(after, here);
        points[i - 1].safe_speed = std::min(std::sqrt(after * after + 2 * braking * metres), here);
        seconds += 2 * metres / (after + points[i - 1].safe_speed);
    }
    return to_metres(points.back().distance) / seconds;
}

}  // namespace malecon
