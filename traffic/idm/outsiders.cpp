// The player and scripted vehicles make no claims, so drivers look for the car itself: along their
// own path, at where it is and where it is about to be.
#include <malecon/traffic/footprint.hpp>

#include "street.hpp"

namespace malecon {
namespace {

constexpr float foresight = 2.5f;         // seconds
constexpr float outsider_margin = 0.25f;  // metres
constexpr float room_to_pull_out = 7;  // metres left behind a standing player, beside a second lane
constexpr float room_to_back_up = 3;   // metres left behind one otherwise
constexpr float stride = 1;            // metres

Leader look_for(const Car& outsider, const Street& street, Slot slot, float aside) {
    const Driver& driver = street.drivers[slot];
    const float speed = street.speed(slot);
    const float lookahead = std::min(20 + speed * (2 + speed / Motions::slowing),
                                     driver.limit() - street.nose(slot) + stride);
    const glm::vec2 place{street.motions(slot, Motions::x), street.motions(slot, Motions::y)};
    if (glm::distance(place, glm::vec2(outsider.pose.position)) >
        lookahead + std::abs(outsider.speed) * foresight + 3 * largest_radius)
        return {};

    const Footprint body = Footprint::of(outsider.pose, outsider.look, outsider_margin);
    const glm::vec2 velocity = body.forward * outsider.speed;
    Footprint course = body;
    course.middle += velocity * foresight / 2.0f;
    course.half_size.x += std::abs(outsider.speed) * foresight / 2;

    bool is_in_course = false;
    for (int step = 0; static_cast<float>(step) * stride <= lookahead; ++step) {
        const float gone = static_cast<float>(step) * stride;
        const Pose pose = street.pose_at(driver, street.middle(slot) + gone);
        Footprint own = Footprint::of(pose, driver.look);
        own.middle += own.left() * aside;
        if (std::abs(pose.position.z - outsider.pose.position.z) > traffic_height ||
            !own.way_off(course))
            continue;
        // A car that is already in the outsider's way does best to go on, but does not move into
        // it.
        if (step == 0 && aside != 0) return {0, 0};
        is_in_course = is_in_course || step == 0;
        const bool is_ahead = glm::dot(body.middle - own.middle, own.forward) > 0;
        const bool crosses = glm::dot(body.forward, own.forward) < 0.7f;
        if (own.way_off(body) ? !is_ahead : is_in_course || !crosses) continue;

        const float along = std::max(glm::dot(velocity, own.forward), 0.0f);
        const bool may_pass = aside == 0 && !driver.is_changing() && along < 1 &&
                              street.network.lane(driver.berth_step().lane).abreast > 1;
        if (may_pass) return {gone - stride - room_to_pull_out, along};
        const bool may_back_up = !crosses && along < 1;
        return {gone - stride - (may_back_up ? room_to_back_up : 0), along};
    }
    return {};
}

}  // namespace

Leader find_outsider(const Street& street, Slot slot, float aside) {
    Leader nearest;
    for (const Car& outsider : street.outsiders)
        if (const Leader found = look_for(outsider, street, slot, aside); found.gap < nearest.gap)
            nearest = found;
    return nearest;
}

}  // namespace malecon
