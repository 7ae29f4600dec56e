// Getting round a cyclist, or whatever is parked in the lane. The driver swerves out and back,
// having first taken a hold on the lanes that this crosses. It is all one whether those run its way
// or the other.
#include "bodies.hpp"

namespace malecon {
namespace {

constexpr float widest_shift = 4.2f;  // metres, as are the next three
constexpr float clearance = 0.7f;
constexpr float shortest_swerve = 4.5f;
constexpr float usual_swerve = 10;

/// Whether a car that is `left` of its lane's middle is still on the asphalt of that road.
bool is_on_its_road(const RoadNetwork& network, const Lane& lane, float left, float half_width,
                    float overhang) {
    const Road& road = network.road(lane.road);
    const float from_kerb = (static_cast<float>(lane.from_kerb) + 0.5f) * road.lane_width +
                            (network.plan().side == DrivingSide::right ? left : -left);
    return !road.is_single_track && from_kerb > half_width &&
           from_kerb < road.width() - half_width + overhang;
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

/// Takes the holds for the pass that the driver has in mind, if it can have them all. The obstacle
/// moves at `speed`.
bool reserve(Street& street, Slot slot, float speed) {
    constexpr float stride = 2;  // metres
    const Driver& driver = street.drivers[slot];
    const Pass& pass = driver.pass;
    const LaneId own = driver.path[0].lane;
    const Pose widest = street.pose_at(driver, (pass.out.to + pass.back.from) / 2);
    HoldMaker maker(street, widest.position, pass.back.to - pass.out.from);

    // A SUMO network has a road for each direction.
    maker.cover(widest, driver.look, Hold::Kind::body);
    const float lane_width = street.network.road(street.network.lane(own).road).lane_width;
    const float off_its_middle = speed > 0 ? lane_width - std::abs(pass.shift) + 0.3f : 1.25f;
    const bool is_on_a_lane = std::ranges::any_of(maker.holds(), [&](const Hold& hold) {
        return hold.lane != own && std::abs(hold.alignment) > 0.9f &&
               std::abs(hold.across.from + hold.across.to) < 2 * off_its_middle;
    });
    if (!is_on_a_lane && !is_on_its_road(street.network, street.network.lane(own), pass.shift,
                                         driver.look.vehicle().width / 2, speed > 0 ? -0.3f : 0.3f))
        return false;

    maker.holds().clear();
    const int steps =
        static_cast<int>((pass.back.to + driver.length / 2 - street.middle(slot)) / stride);
    for (int step = 1; step <= steps; ++step)
        maker.cover(street.pose_at(driver, street.middle(slot) + stride * static_cast<float>(step)),
                    driver.look, Hold::Kind::reserved);
    for (Hold& hold : maker.holds())
        if (hold.lane == own) {
            hold.stretch.from = pass.past + 0.1f;
            hold.speed = speed;  // so that a cyclist stays short of it without braking early
        }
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

/// Seconds in which a driver gains `metres` on one who does `speed`; nothing if that takes long.
std::optional<float> time_to_gain(const Street& street, Slot slot, float metres, float speed) {
    constexpr int most_seconds = 9;
    const float top_speed = 0.9f * std::min(street.motions(slot, Motions::desired_speed),
                                            street.motions(slot, Motions::bend_speed));
    float own = street.speed(slot);
    for (int seconds = 1; seconds <= most_seconds; ++seconds) {
        const float later = std::min(own + 0.6f * street.motions(slot, Motions::pull), top_speed);
        metres -= (std::exchange(own, later) + later) / 2 - speed;
        if (metres <= 0) return static_cast<float>(seconds);
    }
    return std::nullopt;
}

}  // namespace

/// Should it take longer than it thought, its hold keeps the cyclist from where it comes back in.
void consider_overtaking(Street& street, Slot slot) {
    constexpr float elbow_room = 1.2f;  // metres
    constexpr float lead = 5;           // metres, by which it is ahead when it comes back in
    constexpr float riding = 2;         // metres a second
    Driver& driver = street.drivers[slot];
    const TicketId ahead = street.files[driver.path[0].ticket].ahead;
    if (ahead == TicketId::none || driver.look.is_cyclist()) return;
    const Ticket& ticket = street.files[ahead];
    const Driver& cyclist = street.drivers[ticket.slot];
    if (!cyclist.look.is_cyclist() || cyclist.is_aside || cyclist.is_passing() ||
        cyclist.berth != driver.berth || street.speed(ticket.slot) < riding)
        return;
    const float gap = street.tail(ticket) - street.nose(slot);
    const float speed = street.speed(slot);
    if (gap < std::max(shortest_swerve, 1.2f * speed) || gap > usual_swerve + 2.5f * speed) return;
    const float pace = street.motions(ticket.slot, Motions::desired_speed);
    const std::optional<float> seconds =
        time_to_gain(street, slot, gap + cyclist.length + driver.length / 2 + lead, pace);
    if (!seconds) return;

    const float past = street.nose(ticket) + pace * *seconds + lead;
    const float back = past + driver.length * axle_share;
    const Stretch returning{back, back + 1.4f * usual_swerve};
    if (returning.to + driver.length + usual_swerve > driver.limit() ||
        (ticket.ahead != TicketId::none && street.tail(street.files[ticket.ahead]) < returning.to))
        return;
    const RoadNetwork& network = street.network;
    const auto from_middle = [&](float station) {
        return std::abs(cycling_offset(network, ticket.lane, station));
    };
    const float shift = (driver.look.vehicle().width + cyclist.look.vehicle().width) / 2 +
                        elbow_room - std::min(from_middle(street.tail(ticket)), from_middle(past));
    const float front_axle = street.middle(slot) + driver.length * axle_share;
    driver.pass = {cyclist.id,
                   -network.kerb_side() * std::max(shift, 0.1f),
                   {front_axle, front_axle + gap + 1},
                   returning,
                   past,
                   Leader::nobody};
    if (!reserve(street, slot, pace)) driver.pass = {};
}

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
        const Stretch out{front_axle, front_axle + gap + 1};
        driver.pass = {obstacle->owner, shift, out, returning, past, out.length() / 2};
        if (std::abs(shift) <= widest_shift && reserve(street, slot, 0)) return;
    }
    driver.pass = {};
}

void refile(Street& street, Slot slot) {
    Step& step = street.drivers[slot].path[0];
    street.files.leave(step.ticket);
    step.ticket = street.files.join(step.lane, slot, step.start,
                                    street.neighbours_at(step.lane, street.middle(slot)).behind);
}

void go_on_passing(Street& street, Slot slot) {
    Driver& driver = street.drivers[slot];
    refile(street, slot);
    if (street.middle(slot) - driver.length * axle_share < driver.pass.back.to) return;
    driver.pass = {};
    street.holds.set(driver.id, {});
}

}  // namespace malecon
