#include "lidar.hpp"

#include <numbers>

namespace malecon {
namespace {

constexpr float whole_turn = 2 * std::numbers::pi_v<float>;

bool is_on_another_level(const Obstacle& box, float floor, float distance) {
    constexpr float steepest = 0.15f;
    constexpr float headroom = 2;  // metres
    return box.middle.z + box.half_size.z < floor - steepest * distance ||
           box.middle.z - box.half_size.z > floor + steepest * distance + headroom;
}

}  // namespace

Lidar::Lidar(int beams, float range) : range_(range) {
    for (int i = 0; i < beams; ++i)
        directions_.push_back(
            Pose{{}, whole_turn * static_cast<float>(i) / static_cast<float>(beams)}.forward());
}

/// Each box is tried only against the beams that meet a circle round it.
void Lidar::scan(const Pose& pose, std::span<const Obstacle> boxes, std::span<float> metres) const {
    std::ranges::fill(metres, range_);
    const CarFrame frame(pose);
    const auto beams = static_cast<int>(directions_.size());
    const float beams_a_radian = static_cast<float>(beams) / whole_turn;
    for (const Obstacle& box : boxes) {
        const glm::vec2 middle = frame.place_of(box.middle);
        const glm::vec2 half = box.half_size;
        const float distance = glm::length(middle);
        const float radius = glm::length(half);
        if (is_on_another_level(box, pose.position.z, distance)) continue;
        int first = 0;
        int last = beams - 1;
        if (distance > 1.5f * radius) {
            const float bearing = (std::atan2(middle.y, middle.x) + whole_turn) * beams_a_radian;
            const float spread =
                radius / std::sqrt(distance * distance - radius * radius) * beams_a_radian;
            first = static_cast<int>(bearing - spread) + 1;
            last = static_cast<int>(bearing + spread);
        }
        const glm::vec2 axis = frame.direction_of(box.forward);
        const glm::vec2 start(-glm::dot(middle, axis), -cross(axis, middle));
        for (int i = first; i <= last; ++i) {
            const glm::vec2 beam = directions_[i % beams];
            const glm::vec2 step = 1.0f / glm::vec2(glm::dot(beam, axis), cross(axis, beam));
            const glm::vec2 one = (-half - start) * step;
            const glm::vec2 other = (half - start) * step;
            const float entry =
                std::max({std::min(one.x, other.x), std::min(one.y, other.y), 0.0f});
            const float exit = std::min(std::max(one.x, other.x), std::max(one.y, other.y));
            if (entry <= exit) metres[i % beams] = std::min(metres[i % beams], entry);
        }
    }
}

}  // namespace malecon
