// The awake cars, and all that they know of each other.
//
// A car goes from berth to berth. Before it leaves one, it claims the whole passage to the next,
// which it gets only if no other claim conflicts and that berth has room. So a car with a claim
// can always finish, none ever stops in another's way, and junctions cannot lock.
#pragma once

#include "coast.hpp"
#include "conflicts.hpp"
#include "files.hpp"

namespace malecon {

/// Ticks between two looks of one driver, which is also their reaction time.
constexpr Tick look_interval = 12;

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

struct Driver {
    static constexpr std::size_t longest_path = 24;

    CarId id{};
    Look look;
    std::uint8_t claimed = 0;  // steps: from the one that its tail is on to the one with its berth
    std::uint8_t planned = 0;  // steps, with those that lead on to the next berth
    std::int8_t lanes_to_go = 0;  // away from the kerb, for the turn that it wants
    std::uint8_t detours = 0;     // turns given up at this berth
    bool has_stopped = false;     // at the end of this berth
    float length = 0;
    float eagerness = 1;
    Berth* berth = nullptr;
    Berth* next_berth = nullptr;  // null while it has no plan
    float rolled = 0;             // metres before the start of its path
    Tick moved_at = 0;
    Tick waiting_since = 0;  // first in line at the end of its berth; 0 if it is not
    Tick blocked_since = 0;  // by a next berth with no room
    Tick settled_at = 0;     // before which it keeps its lane
    LaneChange change;
    std::array<Step, longest_path> path;

    std::span<const Step> claim() const { return std::span(path).first(claimed); }
    /// From the step with its berth to the step with the next.
    std::span<const Step> passage() const {
        return std::span(path).subspan(claimed - 1, planned - claimed + 1);
    }
    const Step& berth_step() const { return path[claimed - 1]; }
    /// Metres along its path, which its nose may not pass.
    float limit() const { return berth_step().start + berth->to; }
    /// Metres of a berth that it takes up.
    float booking() const { return length + jam_distance + 0.3f; }
    bool is_changing() const { return change.ticket != TicketId::none; }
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
        return {&network, seed, driver.id, driver.look.vehicle().is_large()};
    }
    Temperament temperament(Slot slot) const {
        return {drivers[slot].eagerness, motions(slot, Motions::headway),
                motions(slot, Motions::pull), motions(slot, Motions::braking)};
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
    /// Of the car's body, were its middle at `along`.
    Pose pose_at(const Driver& driver, float along) const;

    struct Neighbours {
        TicketId ahead;
        TicketId behind;
    };
    /// In a lane's file, of a car whose middle would be `station` metres along it.
    Neighbours neighbours_at(LaneId lane, float station) const;

    const RoadNetwork& network;
    std::uint64_t seed;
    Tick now = 0;
    std::vector<Car> outsiders;
    Conflicts conflicts;
    Files files;
    std::vector<Intent> intents;  // by lane
    Motions motions;
    std::vector<Driver> drivers;  // by slot
};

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
/// Starts a lane change if one is worth while and safe: lane_changes.cpp.
void consider_lane_change(Street& street, Slot slot, const Leader& leader);
void end_lane_change(Street& street, Slot slot);
/// The nearest outsider in the way of the car, or of where it would be `aside` metres left:
/// outsiders.cpp.
Leader find_outsider(const Street& street, Slot slot, float aside = 0);
/// Appends a car, where `coast` has it or at the nearest place behind with room: joining.cpp.
bool join_street(Street& street, CarId id, Look look, const Temperament& temperament, Coast coast,
                 const Fleet::MayAppear& may_appear);
/// Whether a car put there would have the road well to itself.
bool is_quiet(Street& street, const Placement& placement);
/// The last car takes its slot.
void leave_street(Street& street, Slot slot);

}  // namespace malecon
