// The awake cars, and all that they know of each other.
//
// A car goes from berth to berth. Before it leaves one, it claims the whole passage to the next,
// which it gets only if no other claim conflicts and that berth has room. So a car with a claim
// can always finish, none ever stops in another's way, and junctions cannot lock.
#pragma once

#include <malecon/traffic/guests.hpp>

#include "coast.hpp"
#include "conflicts.hpp"
#include "files.hpp"
#include "holds.hpp"

namespace malecon {

/// Ticks between two looks of one driver, which is also their reaction time.
constexpr Tick look_interval = 12;

/// Metres by which a real car may overshoot a place to stop.
constexpr float real_brakes = 0.7f;

/// In the street, ids from these on are of cyclists, and of walkers who hold a crossing.
constexpr std::uint32_t first_cyclist_id = 1U << 29;
constexpr std::uint32_t first_walker_id = 2 * first_cyclist_id;
constexpr bool is_a_cyclist(CarId id) { return index_of(id) / first_cyclist_id == 1; }
constexpr bool is_a_walker(CarId id) { return index_of(id) / first_cyclist_id == 2; }

/// One lane of a car's path.
struct Step {
    LaneId lane{};
    float start = 0;                   // metres along the path
    Route route;                       // as it is on entering the lane
    TicketId ticket = TicketId::none;  // none until it is claimed
};

/// A move from one lane to the next. The path is already the new lane's.
struct LaneChange {
    TicketId ticket = TicketId::none;  // in the old lane; none if no change is under way
    Berth* berth = nullptr;            // likewise
    float start = 0;                   // metres along the path
    float length = 0;
    glm::vec2 shift{};  // from the new lane to the old: forward and left
};

/// A swerve round a cyclist, or whatever is parked in the lane. Its stretches are of the path,
/// under the axles.
struct Pass {
    CarId obstacle{};  // the first, of perhaps several
    float shift = 0;   // metres to the left; 0 if no pass is under way
    Stretch out;
    Stretch back;
    float past = 0;   // metres along the path, where the last obstacle ends
    float speed = 0;  // at most
};

constexpr Slot no_slot = ~0U;

/// What a driver with orders has besides.
struct Guest {
    Orders orders;
    Slot slot = no_slot;
    bool is_carried = false;          // by a body, which decides where it really is
    std::vector<LaneId> way{};        // a road lane, a turn, and so on
    std::optional<RoadId> goal{};     // of that way
    std::optional<LaneId> shunned{};  // a turn that it has given up
    /// By carriageway, which is known by its lane along the kerb.
    std::map<std::size_t, float> seconds_lost{};
    std::size_t last_way = 0;
};

/// A car that something else moves.
struct Body {
    Car car;
    Tick moved_at = 0;
    bool is_wreck = false;
    Coast left{};  // of a wreck: where it left its course
};

struct Driver {
    static constexpr std::size_t longest_path = 24;

    CarId id{};
    Look look;
    std::uint8_t claimed = 0;  // steps: from the one that its tail is on to the one with its berth
    std::uint8_t planned = 0;  // steps, with those that lead on to the next berth
    std::int8_t lanes_to_go = 0;  // away from the kerb, for the turn that it wants
    std::uint8_t detours = 0;     // turns given up at this berth
    bool has_stopped = false;     // at the end of this berth
    bool has_barged = false;      // its claim was taken, not granted
    bool is_aside = false;        // in a cycle lane, so that it and the cars pass each other
    float length = 0;
    float eagerness = 1;
    Berth* berth = nullptr;
    Berth* next_berth = nullptr;  // null while it has no plan
    float rolled = 0;             // metres before the start of its path
    Tick moved_at = 0;
    Tick waiting_since = 0;   // first in line at the end of its berth; 0 if it is not
    Tick blocked_since = 0;   // by a next berth with no room
    Tick settled_at = 0;      // before which it keeps its lane
    Tick followed_since = 0;  // of a cyclist, by a car that cannot pass
    Guest* guest = nullptr;   // null in the fleet
    LaneChange change;
    Pass pass;
    std::array<Step, longest_path> path;
    Tick leaves_stop_at = 0;             // of a bus that is calling at one
    std::optional<LanePlace> last_stop;  // in this berth

    std::span<const Step> claim() const { return std::span(path).first(claimed); }
    /// From the step with its berth to the step with the next.
    std::span<const Step> passage() const {
        return std::span(path).subspan(claimed - 1, planned - claimed + 1);
    }
    const Step& berth_step() const { return path[claimed - 1]; }
    /// Metres along its path, which its nose may not pass.
    float limit() const { return berth_step().start + berth->to; }
    /// Metres of a berth that it takes up.
    float booking() const {
        return length + jam_distance + 0.3f + (guest != nullptr ? real_brakes : 0);
    }
    bool is_changing() const { return change.ticket != TicketId::none; }
    bool is_passing() const { return pass.shift != 0; }
    bool breaks_rules() const { return guest != nullptr && guest->orders.breaks_rules; }
    bool is_carried() const { return guest != nullptr && guest->is_carried; }
    /// A real car does not keep to its lane as a model does.
    bool swings_wide() const { return look.vehicle().is_large() || is_carried(); }
};

/// Whether a berth, of which `booked` metres are taken, has room for `driver` as well.
inline bool has_room_for(const Driver& driver, const Berth& berth, float booked) {
    return booked + driver.booking() <= berth.length() + jam_distance;
}

/// What a driver follows.
struct Leader {
    static constexpr float nobody = 1e4f;
    float gap = nobody;
    float speed = 0;
};

struct Street {
    Street(const RoadNetwork& roads, std::uint64_t route_seed)
        : network(roads),
          seed(route_seed),
          conflicts(roads),
          files(roads.lanes().size()),
          intents(roads.lanes().size()) {}

    Navigator navigator(const Driver& driver) const {
        return {&network, seed, driver.id, driver.look, &cycling_lanes};
    }
    Temperament temperament(Slot slot) const {
        return {drivers[slot].eagerness, motions(slot, Motions::headway),
                motions(slot, Motions::pull), motions(slot, Motions::braking)};
    }
    Signal signal_of(const Lane& turn) const {
        return network.signal_of(turn, light_shifts, held_lights, now);
    }
    float speed(Slot slot) const { return motions(slot, Motions::speed); }
    /// Metres along its path.
    float middle(Slot slot) const { return motions(slot, Motions::along); }
    float nose(Slot slot) const { return middle(slot) + drivers[slot].length / 2; }
    float tail(Slot slot) const { return middle(slot) - drivers[slot].length / 2; }
    /// Metres along the ticket's lane.
    float nose(const Ticket& ticket) const { return nose(ticket.slot) - ticket.start; }
    float tail(const Ticket& ticket) const { return tail(ticket.slot) - ticket.start; }
    /// Whether the ticket's car will not go past `berth` without asking.
    bool waits_in(const Ticket& ticket, const Berth* berth) const {
        const Driver& driver = drivers[ticket.slot];
        if (driver.berth == berth) return true;
        // One that has claimed its way on while changing lanes waits in neither.
        return driver.is_changing() && driver.change.berth == berth &&
               driver.berth_step().start + driver.berth->from <= driver.change.start;
    }

    /// The step that holds a place on the car's path.
    const Step& step_at(const Driver& driver, float along) const;
    /// Where an axle would be, `along` the path or its plan.
    glm::vec3 point_at(const Driver& driver, float along) const;
    /// Of the car's body, were its middle at `along`.
    Pose pose_at(const Driver& driver, float along) const;

    /// As it is to be drawn.
    Car car(Slot slot) const;
    /// For a sleep that began now.
    Coast coast_of(Slot slot) const;
    bool is_held(LaneId lane, Stretch stretch) const;

    /// `no_slot` for a car that is asleep, or has no course.
    Slot slot_of(CarId id) const {
        if (index_of(id) < slots.size()) return slots[index_of(id)];
        if (is_a_cyclist(id)) return cyclist_slots[index_of(id) - first_cyclist_id];
        const auto guest = guests.find(id);
        return guest == guests.end() ? no_slot : guest->second.slot;
    }
    Slot& slot_of(const Driver& driver) {
        if (is_a_cyclist(driver.id)) return cyclist_slots[index_of(driver.id) - first_cyclist_id];
        return driver.guest != nullptr ? driver.guest->slot : slots[index_of(driver.id)];
    }

    struct Neighbours {
        TicketId ahead;
        TicketId behind;
    };
    /// In a lane's file, of a car whose middle would be `station` metres along it.
    Neighbours neighbours_at(LaneId lane, float station) const;

    const RoadNetwork& network;
    float pace = 1;  // the share of their usual speed that drivers keep; their gaps grow to match
    std::uint64_t seed;
    Tick now = 0;
    Conflicts conflicts;
    Files files;
    SparseArray<Intent> intents;  // by lane
    Motions motions;
    std::vector<Driver> drivers;  // by slot
    std::vector<Slot> slots;      // by the id of a car of the fleet
    std::vector<Slot> cyclist_slots;
    std::map<CarId, Guest> guests;
    std::map<CarId, Body> bodies;
    Holds holds;
    std::vector<LightShift> light_shifts;
    std::vector<HeldLight> held_lights;
    std::vector<bool> cycling_lanes;  // once there are cyclists
    std::vector<bool> easy_lanes;     // once a guest has roamed
    Tick longest_wait = 0;            // of the fleet, in this round of looks
    Tick longest_wait_before = 0;
    std::vector<Hold> scratch_holds;
    std::vector<LaneId> scratch_lanes;
};

/// Has some of the drivers look about them, and moves them all: ticks.cpp.
void advance_street(Street& street, Tick now);
/// All that a driver decides at one look: driving.cpp.
void look_about(Street& street, Slot slot);
/// Its two halves. The first may change anything. The second changes only what no other car reads,
/// so many drivers can do it at once.
void decide(Street& street, Slot slot);
void watch_the_road(Street& street, Slot slot);
/// Has the processor fetch what the drivers from `first` up to `last` are about to look at.
void prefetch(const Street& street, Slot first, Slot last);
/// Plans the way to the next berth, and claims it if the time has come and it is free:
/// passages.cpp.
void plan_passage(Street& street, Slot slot);
void approach_passage(Street& street, Slot slot);
/// If it can still stop gently in the berth that it is in.
void give_up_claim(Street& street, Slot slot);
/// Claims it, free or not.
void take_passage(Street& street, Slot slot, bool is_barging);
/// Starts a lane change if one is worth while and safe: lane_changes.cpp.
void consider_lane_change(Street& street, Slot slot, const Leader& leader);
void end_lane_change(Street& street, Slot slot);
/// What a driver would follow of the holds on a lane, on which its middle is at `station`:
/// driving.cpp.
Leader leader_among_holds(const Street& street, Slot slot, LaneId lane, float station);
/// passing.cpp.
void consider_passing(Street& street, Slot slot);
void consider_overtaking(Street& street, Slot slot);
void go_on_passing(Street& street, Slot slot);
/// Moves a driver who may pass others, or be passed, to its place in its lane's file.
void refile(Street& street, Slot slot);
/// By lane, whether cyclists use it: cyclists.cpp.
std::vector<bool> cycling_lanes_of(const RoadNetwork& network);
/// Metres to the left of a lane's middle at which a cyclist rides.
float cycling_offset(const RoadNetwork& network, LaneId id, float station);
/// Has a cyclist leave the traffic for a cycle lane, or join it again.
void use_cycle_lane(Street& street, Slot slot);
/// Has one who has held a car up for a while take another turn than that car.
void let_traffic_by(Street& street, Slot slot);
/// Metres along its path, by which one who is aside must have joined the traffic.
float end_of_cycle_lane(const Street& street, const Driver& driver);
/// Metres from its nose to the stop that it is to call at, before its berth ends: bus_stops.cpp.
std::optional<float> stop_ahead(const Street& street, Slot slot);
void call_at_stop(Street& street, Slot slot);
/// At the end of the last step that a guest has planned. Advances `route`: orders.cpp.
Navigator::Choice choose_by_orders(Street& street, const Driver& driver, const Step& from,
                                   Route& route);
void follow_orders(Street& street, Slot slot);
float room_to_red_light(const Street& street, Slot slot);
/// Lets others know that it is stopping, and not just queueing.
void hold_as_parked(Street& street, Slot slot);
/// Appends a car, where `coast` has it or at the nearest place behind with room: joining.cpp.
bool join_street(Street& street, CarId id, Look look, const Temperament& temperament, Coast coast,
                 const Fleet::MayAppear& may_appear);
/// Appends a guest just there, with a claim as far as the next berth. False if there is none.
bool barge_into_street(Street& street, CarId id, Look look, LanePlace place, float speed,
                       Guest& guest);
/// Whether a car put there would have the road well to itself.
bool is_quiet(Street& street, const Placement& placement);
/// The last car takes its slot.
void leave_street(Street& street, Slot slot);

}  // namespace malecon
