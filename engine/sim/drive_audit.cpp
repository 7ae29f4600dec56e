#include "drive_audit.hpp"

#include <set>

#include "people.hpp"
#include "sight/sight_lines.hpp"

namespace malecon {

void DriveAudit::watch(const Fleet& fleet, const Frame& frame) {
    constexpr float longest_step = 1;  // metres in a tick; farther is a jump
    std::set<std::pair<bool, CarId>> drawn;
    for (const std::vector<Car>* list : {&frame.cars, &frame.people})
        for (const Car& car : *list) drawn.emplace(car.look.is_person(), car.id);

    bodies_.resize(fleet.id_limit());
    for (std::uint32_t i = 0; i < bodies_.size(); ++i) {
        std::optional<Body> now;
        if (fleet.has(CarId{i})) now = {fleet.pose_of(CarId{i}), fleet.look_of(CarId{i})};
        const bool is_drawn =
            now && drawn.contains({now->look.is_person(), id_in_frame(CarId{i}, now->look)});
        tally_.drawn += is_drawn ? 1 : 0;
        if (now && is_in_sight(city_, frame.views, now->pose, now->look)) {
            ++tally_.in_sight;
            tally_.wrongly_hidden += is_drawn ? 0 : 1;
        }
        const std::optional<Body>& before = bodies_[i];
        const bool carries_on =
            before && now && before->look == now->look &&
            glm::distance(before->pose.position, now->pose.position) < longest_step;
        if (!carries_on && (is_watched(before, frame) || is_watched(now, frame))) ++tally_.popped;
        bodies_[i] = now;
    }
    views_ = frame.views;
}

bool DriveAudit::is_watched(const std::optional<Body>& body, const Frame& frame) const {
    return body && is_in_sight(city_, views_, body->pose, body->look) &&
           is_in_sight(city_, frame.views, body->pose, body->look);
}

}  // namespace malecon
