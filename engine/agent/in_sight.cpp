#include "in_sight.hpp"

#include "sight/scenery_rays.hpp"
#include "sight/sight_lines.hpp"

namespace malecon {
namespace {

bool blocks(const Obstacle& box, glm::vec3 from, glm::vec3 step) {
    const glm::vec3 offset = from - box.middle;
    const auto turned = [&](glm::vec3 way) {
        return glm::vec3(glm::dot(glm::vec2(way), box.forward), cross(box.forward, way), way.z);
    };
    const glm::vec3 start = turned(offset);
    const glm::vec3 along = turned(step);
    // Most lines are well to one side.
    if (glm::any(glm::greaterThan(glm::abs(start + along / 2.0f),
                                  box.half_size + glm::abs(along) / 2.0f)))
        return false;
    return share_to_box(-box.half_size, box.half_size, start, along).value_or(2) < 1;
}

}  // namespace

void find_those_in_sight(const City& city, const View& view, float all_round,
                         const Vicinity& vicinity, std::size_t most, std::vector<Car>& seen) {
    constexpr float lowest = 0.3f;  // metres up a body
    const std::span<const Car> users = vicinity.users();
    const std::span<const Obstacle> boxes = vicinity.boxes();
    const auto reaches = [&](glm::vec3 point, std::size_t target) {
        if (glm::distance(point, view.eye) > std::min(all_round, view.range) && !shows(view, point))
            return false;
        if (!is_clear_between(city, view.eye, point)) return false;
        for (std::size_t i = 0; i < boxes.size(); ++i)
            if (i != target && (i >= users.size() || !users[i].look.is_person()) &&
                blocks(boxes[i], view.eye, point - view.eye))
                return false;
        return true;
    };
    const auto is_seen = [&](std::size_t target) {
        const auto& [middle, forward, half] = boxes[target];
        for (const float height : {half.z, std::min(lowest - half.z, 0.0f)})
            for (const glm::vec2 corner : Rect{-glm::vec2(half), half}.corners())
                if (reaches(middle +
                                glm::vec3(forward * corner.x + left_of(forward) * corner.y, height),
                            target))
                    return true;
        return false;
    };
    seen.clear();
    for (std::size_t i = 0; i < users.size() && seen.size() < most; ++i)
        if (is_seen(i)) seen.push_back(users[i]);
}

}  // namespace malecon
