// Getting round whatever is parked in the lane. The driver swerves out and back, having first taken
// a hold on the lanes that this crosses. It is all one whether those run its way or the other.
#include "bodies.hpp"

namespace malecon {
namespace {

constexpr float widest_shift = 4.2f;  // metres, as are the next three
constexpr float clearance = 0.7f;
constexpr float shortest_swerve = 4.5f;
constexpr float usual_swerve = 10;

/// Whether a car that is `left` of its lane's middle is still on the asphalt of that road.
bool is_on_its_road(const RoadNetwork& network, const Lane& lane, float left, float half_width) {
    const Road& road = network.road(lane.road);
    const float from_kerb = (static_cast<float>(lane.from_kerb) + 0.5f) * road.lane_width +
                            (network.plan().side == DrivingSide::right ? left : -left);
    return !road.is_single_track && from_kerb > half_width &&
           from_kerb < road.width() - half_width + 0.3f;
}

/// Nobody is on the stretch, or would get there before the pass is well under way.
bool is_clear(const Street& street, Slot slot, const Hold& wanted) {
    constexpr float notice = 7;  // seconds
    constexpr float margin = 1.5f;
    for (const Hold& hold : street.holds.on(wanted.lane))
        if (hold.owner != street.drivers[slot].pass.obstacle &&
            hold.owner != street.drivers[slot].id &&
            wanted.stretch.overlaps(
                {hold.stretch.from - margin, hold.until + std::max(hold.speed, 0.0f) * notice}))
            return false;
    for (TicketId id = street.files.last(wanted.lane); id != TicketId::none;
         id = street.files[id].ahead) {
        const Ticket& ticket = street.files[id];
        const Driver& other = street.drivers[ticket.slot];
        if (ticket.slot != slot && other.id != street.drivers[slot].pass.obstacle &&
            wanted.stretch.overlaps(
                {street.tail(ticket) - margin,
                 street.nose(ticket) + margin + street.speed(ticket.slot) * notice}))
            return false;
    }
    return true;
}

/// Takes the holds for the pass that the driver has in mind, if it can have them all.
bool reserve(Street& street, Slot slot) {
    constexpr float stride = 2;  // metres
    const Driver& driver = street.drivers[slot];
    const Pass& pass = driver.pass;
    const LaneId own = driver.path[0].lane;
    const Pose widest = street.pose_at(driver, (pass.out.to + pass.back.from) / 2);
    HoldMaker maker(street, widest.position, pass.back.to - pass.out.from);

    // A SUMO network has a road for each direction.
    maker.cover(widest, driver.look, Hold::Kind::body);
    const bool is_on_a_lane = std::ranges::any_of(maker.holds(), [&](const Hold& hold) {
        return hold.lane != own && std::abs(hold.alignment) > 0.9f &&
               std::abs(hold.across.from + hold.across.to) < 2.5f;
    });
    if (!is_on_a_lane && !is_on_its_road(street.network, street.network.lane(own), pass.shift,
                                         driver.look.vehicle().width / 2))
        return false;

    maker.holds().clear();
    const int steps =
        static_cast<int>((pass.back.to + driver.length / 2 - street.middle(slot)) / stride);
    for (int step = 1; step <= steps; ++step)
        maker.cover(street.pose_at(driver, street.middle(slot) + stride * static_cast<float>(step)),
                    driver.look, Hold::Kind::reserved);
    for (Hold& hold : maker.holds())
        if (hold.lane == own) hold.stretch.from = pass.past + 0.1f;
    if (!std::ranges::all_of(maker.holds(),
                             [&](const Hold& hold) { return is_clear(street, slot, hold); }))
        return false;
    maker.give_to(driver.id, false);
    return true;
}

/// The nearest hold ahead in the driver's lane, if it is parked there and no car is between.
const Hold* obstacle_before(const Street& street, Slot slot) {
    const Driver& driver = street.drivers[slot];
    const Hold* nearest = nullptr;
    for (const Hold& hold : street.holds.on(driver.path[0].lane))
        if (hold.owner != driver.id && hold.stretch.from > street.middle(slot) &&
            (nearest == nullptr || hold.stretch.from < nearest->stretch.from))
            nearest = &hold;
    if (nearest == nullptr || !nearest->is_parked) return nullptr;
    const TicketId ahead = street.files[driver.path[0].ticket].ahead;
    const bool is_next =
        ahead == TicketId::none || street.tail(street.files[ahead]) > nearest->stretch.from - 1;
    return is_next ? nearest : nullptr;
}

}  // namespace

void consider_passing(Street& street, Slot slot) {
    constexpr float slow = 4;  // metres a second
    Driver& driver = street.drivers[slot];
    const Hold* obstacle = obstacle_before(street, slot);
    if (obstacle == nullptr || street.speed(slot) > slow) return;
    const float gap = obstacle->stretch.from - street.nose(slot);
    if (gap < shortest_swerve - 1 || gap > 1.5f * usual_swerve) return;

    // Whatever is parked close behind one another is passed in one go.
    const float half_width = driver.look.vehicle().width / 2;
    Stretch across = obstacle->across;
    float past = obstacle->stretch.to;
    for (bool has_grown = true; std::exchange(has_grown, false);)
        for (const Hold& hold : street.holds.on(obstacle->lane))
            if (hold.is_parked && hold.stretch.to > obstacle->stretch.from &&
                hold.stretch.from < past + 2 * usual_swerve) {
                across = {std::min(across.from, hold.across.from),
                          std::max(across.to, hold.across.to)};
                has_grown = has_grown || hold.stretch.to > past;
                past = std::max(past, hold.stretch.to);
            }

    const float front_axle = street.middle(slot) + driver.length * axle_share;
    const float back = past + driver.length * axle_share;
    const Stretch returning{back, std::min(back + usual_swerve, driver.limit() - driver.length)};
    if (returning.length() < 0.7f * usual_swerve) return;
    const float to_the_left = across.to + half_width + clearance;
    const float to_the_right = across.from - half_width - clearance;
    const bool keeps_right = street.network.plan().side == DrivingSide::right;
    for (const float shift :
         {keeps_right ? to_the_left : to_the_right, keeps_right ? to_the_right : to_the_left}) {
        driver.pass = {obstacle->owner, shift, {front_axle, front_axle + gap + 1}, returning, past};
        if (std::abs(shift) <= widest_shift && reserve(street, slot)) return;
    }
    driver.pass = {};
}

void go_on_passing(Street& street, Slot slot) {
    Driver& driver = street.drivers[slot];
    Step& step = driver.path[0];
    street.files.leave(step.ticket);
    step.ticket = street.files.join(step.lane, slot, step.start,
                                    street.neighbours_at(step.lane, street.middle(slot)).behind);
    if (street.middle(slot) - driver.length * axle_share < driver.pass.back.to) return;
    driver.pass = {};
    street.holds.set(driver.id, {});
}

}  // namespace malecon
