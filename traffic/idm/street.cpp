#include "street.hpp"

#include <glm/common.hpp>

#include <numbers>

namespace malecon {
namespace {

Lamps lamps_of(const Street& street, Slot slot) {
    constexpr float notice = 35;  // metres before a turn
    const Driver& driver = street.drivers[slot];
    Side side = Side::neither;
    for (const Step& step : std::span(driver.path).first(driver.planned)) {
        const Lane& lane = street.network.lane(step.lane);
        if (side == Side::neither && step.start < street.nose(slot) + notice &&
            step.start + lane.metres() > street.middle(slot))
            side = lane.side;
    }
    if (driver.is_changing()) side = driver.change.shift.y > 0 ? Side::right : Side::left;
    if (driver.is_passing())
        side = (driver.pass.shift > 0) == (street.middle(slot) < driver.pass.past) ? Side::left
                                                                                   : Side::right;
    if (driver.leaves_stop_at != 0)
        side = street.network.plan().side == DrivingSide::right ? Side::right : Side::left;
    const float acceleration = street.motions(slot, Motions::acceleration);
    return {acceleration < -0.7f || (street.speed(slot) < 0.5f && acceleration < 0.2f),
            side == Side::left, side == Side::right};
}

}  // namespace

const Step& Street::step_at(const Driver& driver, float along) const {
    std::size_t step = 0;
    while (step + 1 < driver.planned && driver.path[step + 1].start <= along) ++step;
    return driver.path[step];
}

glm::vec3 Street::point_at(const Driver& driver, float along) const {
    const Step& step = step_at(driver, along);
    const Pose pose = network.pose_at(network.place_at(step.lane, along - step.start));
    const bool is_cyclist = driver.look.is_cyclist();
    if (!driver.is_changing() && !driver.is_passing() && !is_cyclist) return pose.position;
    const auto share_of = [&](Stretch stretch) {
        return glm::smoothstep(stretch.from, stretch.to, along);
    };
    const LaneChange& change = driver.change;
    glm::vec2 shift(0, is_cyclist ? cycling_offset(network, step.lane, along - step.start) : 0);
    if (driver.is_changing())
        shift = change.shift * (1 - share_of({change.start, change.start + change.length}));
    else if (driver.is_passing())
        shift.y += (driver.pass.shift - shift.y) *
                   (share_of(driver.pass.out) - share_of(driver.pass.back));
    const glm::vec2 forward = pose.forward();
    return pose.position +
           glm::vec3(forward * shift.x + glm::vec2(-forward.y, forward.x) * shift.y, 0);
}

Pose Street::pose_at(const Driver& driver, float along) const {
    const glm::vec3 rear = point_at(driver, along - driver.length * axle_share);
    const glm::vec3 front = point_at(driver, along + driver.length * axle_share);
    return {(rear + front) / 2.0f, std::atan2(front.y - rear.y, front.x - rear.x)};
}

Car Street::car(Slot slot) const {
    const Driver& driver = drivers[slot];
    const float middle = this->middle(slot);
    const Pose pose = pose_at(driver, middle);
    const Step& step = step_at(driver, middle + driver.length * axle_share);
    const Pose wheels = network.pose_at(
        network.place_at(step.lane, middle + driver.length * axle_share - step.start));
    const float curvature =
        std::remainder(wheels.heading - pose.heading, 2 * std::numbers::pi_v<float>) /
        (driver.length * axle_share);
    return {driver.id,
            pose,
            speed(slot),
            driver.look,
            lamps_of(*this, slot),
            curvature,
            driver.rolled + middle,
            (wheels.position.z - pose.position.z) / (driver.length * axle_share)};
}

Coast Street::coast_of(Slot slot) const {
    const Step& step = step_at(drivers[slot], middle(slot));
    return {step.lane, middle(slot) - step.start, speed(slot), now, step.route};
}

bool Street::is_held(LaneId lane, Stretch stretch) const {
    return !holds.empty() && std::ranges::any_of(holds.on(lane), [&](const Hold& hold) {
        return stretch.overlaps({hold.stretch.from, hold.until});
    });
}

Street::Neighbours Street::neighbours_at(LaneId lane, float station) const {
    Neighbours found{files.last(lane), TicketId::none};
    while (found.ahead != TicketId::none &&
           middle(files[found.ahead].slot) - files[found.ahead].start < station)
        found = {files[found.ahead].ahead, found.ahead};
    return found;
}

}  // namespace malecon
