#include "street.hpp"

#include <glm/common.hpp>

namespace malecon {

const Step& Street::step_at(const Driver& driver, float along) const {
    std::size_t step = 0;
    while (step + 1 < driver.claimed && driver.path[step + 1].start <= along) ++step;
    return driver.path[step];
}

Pose Street::pose_at(const Driver& driver, float along) const {
    const auto axle_at = [&](float place) {
        const Step& step = step_at(driver, place);
        const Pose pose = network.pose_at(network.place_at(step.lane, place - step.start));
        if (!driver.is_changing()) return pose.position;
        const LaneChange& change = driver.change;
        const glm::vec2 shift =
            change.shift * (1 - glm::smoothstep(change.start, change.start + change.length, place));
        const glm::vec2 forward = pose.forward();
        return pose.position +
               glm::vec3(forward * shift.x + glm::vec2(-forward.y, forward.x) * shift.y, 0);
    };
    const glm::vec3 rear = axle_at(along - driver.length * axle_share);
    const glm::vec3 front = axle_at(along + driver.length * axle_share);
    return {(rear + front) / 2.0f, std::atan2(front.y - rear.y, front.x - rear.x)};
}

Street::Neighbours Street::neighbours_at(LaneId lane, float station) const {
    Neighbours found{files.last(lane), TicketId::none};
    while (found.ahead != TicketId::none &&
           middle(files[found.ahead].slot) - files[found.ahead].start < station)
        found = {files[found.ahead].ahead, found.ahead};
    return found;
}

}  // namespace malecon
