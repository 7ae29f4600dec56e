// The lanes that cars follow: offsets of the roads' centre lines (§1.2.1), joined by turns.
#pragma once

#include <glm/vec2.hpp>
#include <malecon/traffic/car.hpp>
#include <malecon/traffic/memory.hpp>
#include <malecon/traffic/random.hpp>
#include <malecon/traffic/road_plan.hpp>
#include <malecon/traffic/signal.hpp>
#include <malecon/traffic/trails.hpp>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <functional>
#include <span>

namespace malecon {

/// A length along a lane, in 4096ths of a metre. Whole numbers add up the same in any order, so a
/// car that sleeps through a minute wakes exactly where 3,600 single steps would have taken it.
using Distance = std::uint32_t;
constexpr float distance_per_metre = 4096;
constexpr float to_metres(Distance distance) {
    return static_cast<float>(distance) / distance_per_metre;
}
constexpr Distance to_distance(float metres) {
    return static_cast<Distance>(metres * distance_per_metre);
}

struct LanePoint {
    Pose pose;             // headings do not wrap within a lane, so they can be interpolated
    Distance distance;     // from the lane's start
    float safe_speed = 0;  // at which a car can take this bend, and brake for the lane's later ones
};

using LanePoints = std::vector<LanePoint, Unfilled<LanePoint>>;

/// The pose between two neighbouring points of a lane.
inline Pose pose_between(const LanePoint& a, const LanePoint& b, Distance offset) {
    const float share =
        static_cast<float>(offset - a.distance) / static_cast<float>(b.distance - a.distance);
    return {a.pose.position + (b.pose.position - a.pose.position) * share,
            a.pose.heading + (b.pose.heading - a.pose.heading) * share};
}

/// Metres up for each metre forward.
inline float slope_between(const LanePoint& a, const LanePoint& b) {
    return (b.pose.position.z - a.pose.position.z) / to_metres(b.distance - a.distance);
}

struct LanePlace {
    LaneId lane{};
    Distance offset = 0;  // less than the lane's length
    auto operator<=>(const LanePlace&) const = default;
};

enum class Side : std::uint8_t { neither, left, right };

constexpr float cycle_lane_width = 1.4f;  // metres
/// Metres at each end of a lane, over which a cyclist moves between the traffic and the road's
/// edge.
constexpr float cycle_taper = 14;

/// A lane of a road, or a turn that leads across a junction from one such lane to another.
struct Lane {
    Distance length = 0;
    LaneId first_exit{};           // a road lane's turns are numbered in a row; a turn has one exit
    std::uint16_t exit_count = 0;  // 0 on a lane that traffic keeps out of
    std::uint16_t last_draw = 0;   // a turn is taken on draws up to this, if no earlier turn was
    std::uint32_t first_point = 0;
    std::uint32_t point_count = 0;
    RoadId road{};          // for a turn, the road that it leads to
    JunctionId junction{};  // where a road lane ends, or a turn begins
    bool is_turn = false;
    /// The largest part within which traffic can get everywhere: without leaving the map, unless
    /// that leaves little.
    bool in_main_network : 1 = false;
    bool admits_large : 1 = false;    // buses and lorries fit it, and can leave it
    bool is_for_buses : 1 = false;    // alone, which get onto such a lane from the one beside it
    bool begins_trail : 1 = false;    // a banned run of roads starts with this turn
    bool is_service : 1 = false;      // as its road is
    bool has_cycle_lane : 1 = false;  // beside it, beyond the road's edge
    bool has_stay : 1 = false;        // these two as its `Path` has them
    bool is_doorway : 1 = false;      //
    float flow = 0;                   // the traffic that it carries, against other lanes
    float speed_limit = 0;
    float bend_speed = 0;  // the mean of its points' safe speeds

    bool is_backward = false;  // on `road`

    // Of a road lane. The lanes of one direction are numbered in a row, from the kerb.
    std::uint8_t from_kerb = 0;
    std::uint8_t abreast = 1;

    // Of a turn.
    Side side = Side::neither;
    Rank rank = Rank::major;
    bool must_stop = false;
    Signal signal{};

    float metres() const { return to_metres(length); }
    /// Has the processor fetch it, which may take two lines of the cache.
    void prefetch() const {
        __builtin_prefetch(&length);
        __builtin_prefetch(&signal.green);
    }
    Signal signal_under(std::span<const LightShift> shifts) const {
        Signal shifted = signal;
        for (const LightShift& shift : shifts)
            if (shift.junction == junction && signal.exists())
                shifted.offset = static_cast<std::uint16_t>(signal.phase_at(shift.ticks));
        return shifted;
    }
    float cycle_width() const { return has_cycle_lane ? cycle_lane_width : 0; }
    /// Any traffic, and not just buses.
    bool carries_traffic() const { return exit_count > 0 && !is_for_buses; }
    /// On a road lane, were `flow` in cars a second.
    float cars_at_unit_flow() const {
        constexpr float lost_at_a_junction = 4;  // seconds
        const float seconds = metres() / speed_limit;
        return flow * (seconds + std::min(seconds, lost_at_a_junction));
    }
    LaneId exit(std::size_t choice) const {
        return static_cast<LaneId>(index_of(first_exit) + choice);
    }
};

/// The stretch of a road's centre line that lies clear of its junctions, in metres from its start.
struct RoadSpan {
    float start = 0;
    float end = 0;  // equal to `start` if the road is so short that turns pass right over it
};

constexpr float crossing_depth = 2.6f;  // metres

/// A way for people, between two junctions.
struct Path {
    JunctionId from{};
    JunctionId to{};
    Polyline line{};
    float appeal = 1;  // how likely it is to be taken, against the others
    float crowd = 1;   // how many people are on a metre of it, likewise
    /// If above 0, people stay for a while at its far end: its last piece, which should be tiny,
    /// counts for this many metres. So one who waits sleeps just as one who walks does.
    float stay = 0;
    bool is_doorway = false;  // that end is indoors, where nobody can see it
};

class LaneSurvey;

class RoadNetwork {
public:
    RoadNetwork() = default;
    explicit RoadNetwork(RoadPlan plan);
    /// For people. Path n has one lane each way along its very line, numbered 2n and 2n + 1, and
    /// turns have no length to speak of. The plan keeps only the junctions.
    static RoadNetwork of_paths(std::vector<Junction> junctions, std::span<const Path> paths);

    /// As given, but with the corners of the centre lines rounded.
    const RoadPlan& plan() const { return plan_; }
    const Road& road(RoadId id) const { return plan_.roads[index_of(id)]; }
    const Junction& junction(JunctionId id) const { return plan_.junctions[index_of(id)]; }
    const RoadSpan& span(RoadId id) const { return spans_[index_of(id)]; }

    std::span<const Lane> lanes() const { return lanes_; }
    const Lane& lane(LaneId id) const { return lanes_[index_of(id)]; }
    /// Without the turns.
    std::span<const Lane> lanes_of(RoadId id) const;
    LaneId id_of(const Lane& lane) const { return static_cast<LaneId>(&lane - lanes_.data()); }
    /// As it is `now`. The `held` lights are in the order of their turns.
    Signal signal_of(const Lane& turn, std::span<const LightShift> shifts,
                     std::span<const HeldLight> held, Tick now) const {
        const auto own = std::ranges::lower_bound(held, id_of(turn), {}, &HeldLight::turn);
        return own != held.end() && own->turn == id_of(turn)
                   ? Signal::showing(own->light, now - own->since, now)
                   : turn.signal_under(shifts);
    }
    /// Of a road lane.
    LaneRule rule(const Lane& lane) const {
        return road(lane.road).rule(lane.is_backward, lane.from_kerb, plan_.side);
    }
    /// Whether no traffic drives between a road lane and the kerb, though some does on it.
    bool is_outermost_in_use(LaneId id) const;
    /// Most points are those of turns, and each turn gets its own only when they are first asked
    /// for, on whichever thread asks.
    std::uint32_t first_point_of(LaneId id) const {
        const std::size_t batch = index_of(id) / lanes_shaped_at_once;
        if (std::atomic_ref(is_shaped_[batch]).load(std::memory_order_acquire) == 0) [[unlikely]]
            shape(batch);
        return lane(id).first_point;
    }
    /// `index` must have come from that, or from `point_before`.
    const LanePoint& point(std::uint32_t index) const { return points_[index]; }
    std::span<const LanePoint> points(LaneId id) const {
        return std::span(points_).subspan(first_point_of(id), lane(id).point_count);
    }
    /// What is known of a turn without its points, seen from above.
    struct Chord {
        glm::vec2 from;
        glm::vec2 to;
        float bulge;  // metres from this line, within which it keeps
    };
    Chord chord_of(LaneId turn) const;
    /// The lanes that have `id` as an exit.
    std::span<const LaneId> entries(LaneId id) const { return entries_.of(index_of(id)); }
    /// The road lanes on which traffic reaches a junction.
    std::span<const LaneId> arrivals(JunctionId id) const { return arrivals_.of(index_of(id)); }

    /// In order along the lane.
    std::span<const LanePlace> bus_stops_on(LaneId id) const {
        const auto stops = std::ranges::equal_range(bus_stops_, id, {}, &LanePlace::lane);
        return {stops.begin(), stops.end()};
    }
    void set_bus_stops(std::vector<LanePlace> stops);
    void add_cycle_lane(LaneId beside) { lanes_[index_of(beside)].has_cycle_lane = true; }
    /// 1 if a road lane has its kerb on the left, and -1 if on the right.
    float kerb_side() const { return plan_.side == DrivingSide::left ? 1 : -1; }

    /// Of a place on a path.
    bool is_stay(LanePlace place) const;
    bool is_indoors(LanePlace place) const { return lane(place.lane).is_doorway && is_stay(place); }

    /// These two put roads and lanes on what carries them, which says their height at each point.
    /// Lanes get points no farther apart than `grade_spacing`. `height` is called on all cores.
    void seat_roads(const std::function<float(RoadId, glm::vec3)>& height);
    void seat_lanes(const std::function<void(LaneId, std::span<LanePoint>)>& seat);

    /// For a replay, whose lights must show what they showed, however lights are timed now.
    void retime(LaneId turn, Signal signal) { lanes_[index_of(turn)].signal = signal; }

    /// The place that is nearest to `metres` along a lane.
    LanePlace place_at(LaneId id, float metres) const {
        return {id, std::min(to_distance(std::max(metres, 0.0f)), lane(id).length - 1)};
    }
    /// Whether a road has a pedestrian crossing just before one of its junctions.
    bool has_crossing(RoadId id, JunctionId end) const;
    /// Metres along a road lane at which cars wait for its junction.
    float stop_line(LaneId id) const;
    /// The index of the last point at or before `place`.
    std::uint32_t point_before(LanePlace place) const;
    Pose pose_at(LanePlace place) const;

    /// The exit that random `bits` pick. Straight on and main roads are likelier.
    LaneId choose_exit(const Lane& from, std::uint64_t bits) const {
        std::size_t choice = 0;
        const auto draw = static_cast<std::uint16_t>(bits);
        // They are counted, since a branch that chance decides is slow.
        for (std::size_t i = 0; i + 1 < from.exit_count; ++i)
            choice += draw > lane(from.exit(i)).last_draw ? 1 : 0;
        return from.exit(choice);
    }
    LaneId likeliest_exit(const Lane& from) const;
    /// The exit `wish` if it is `wanted`, or else the next one that is. `wish` again if none is.
    template <class Wanted>
    LaneId exit_from(const Lane& from, LaneId wish, Wanted wanted) const {
        const std::size_t first = index_of(wish) - index_of(from.first_exit);
        for (std::size_t i = 0; i < from.exit_count; ++i)
            if (const LaneId exit = from.exit((first + i) % from.exit_count); wanted(exit))
                return exit;
        return wish;
    }
    /// As `choose_exit`, for one who would rather stay in the main network.
    LaneId choose_main_exit(const Lane& from, std::uint64_t bits) const;

    /// Of a car that had `trail`, and has taken a turn.
    Trail trail_after(Trail trail, LaneId turn) const {
        return trail == no_trail && !lane(turn).begins_trail ? trail : follow(trail, turn);
    }
    /// False if the turn would complete a banned run of roads, or leave no choice but to.
    bool may_take(Trail trail, LaneId turn) const {
        const Trail after = trail_after(trail, turn);
        return after == no_trail || leads_on(after, turn);
    }

    /// What drivers who heed each other need to know of the lanes. Once it has been asked for, the
    /// network must neither change nor move.
    LaneSurvey& survey() const;
    /// Has that ready for a box on the ground. Any thread may call it, and it changes no result.
    void prepare_for_drivers(glm::vec2 min, glm::vec2 max) const;

    /// How many of the plan's signals have lights that traffic obeys.
    std::size_t signals_in_use() const { return signals_in_use_; }
    /// The length of the road lanes that carry traffic, of which a single track counts for less. It
    /// is 0 if there is no way to drive in a circuit.
    double traffic_metres() const { return traffic_metres_; }
    /// The number of cars at which each lane's flow is roughly in cars a second.
    double cars_at_unit_flow() const { return cumulative_cars_.back(); }
    /// A place for a car, as likely as traffic is to be there. There must be traffic lanes.
    LanePlace random_place(Random& random) const;
    /// That it would be on.
    LaneId random_lane(Random& random) const;

private:
    static constexpr std::size_t lanes_shaped_at_once = 32;

    void shape(std::size_t batch) const;
    void index_cars();
    Trail follow(Trail trail, LaneId turn) const;
    bool leads_on(Trail after, LaneId turn) const;
    void find_trails();
    void index_lanes();

    /// A list of lanes for each of a run of numbers.
    class LaneLists {
    public:
        using Add = std::function<void(std::size_t owner, LaneId lane)>;

        LaneLists() = default;
        /// It calls `add_all` twice, which must add the same each time, from the last to the first.
        LaneLists(std::size_t count, const std::function<void(const Add&)>& add_all);
        std::span<const LaneId> of(std::size_t owner) const {
            return std::span(lanes_).subspan(starts_[owner], starts_[owner + 1] - starts_[owner]);
        }

    private:
        std::vector<std::uint32_t> starts_;
        std::vector<LaneId> lanes_;
    };

    RoadPlan plan_;
    std::vector<RoadSpan> spans_;
    std::vector<Lane> lanes_;
    mutable LanePoints points_;
    mutable std::vector<std::uint8_t> is_shaped_;  // by batch of lanes
    LaneLists entries_;
    LaneLists arrivals_;
    std::vector<double> cumulative_cars_;        // over the road lanes, which come first
    std::vector<std::uint32_t> lanes_by_share_;  // the first that reaches each even share of those
    double traffic_metres_ = 0;
    std::size_t signals_in_use_ = 0;
    Trails trails_;
    mutable std::shared_ptr<LaneSurvey> survey_;
    std::vector<LanePlace> bus_stops_;
};

/// For each of a plan's signals, the junction that it puts lights on, if there is one.
std::vector<std::optional<JunctionId>> sites_of_signals(const RoadPlan& plan);

/// The stretches of a single-track road between its passing places, in metres from its start. Each
/// begins and ends with a taper.
std::vector<RoadSpan> narrows_of(const RoadSpan& span);
constexpr float narrows_taper = 10;  // metres

/// The part of `line` from `start` to `end`, in metres along it.
Polyline cut(const Polyline& line, float start, float end);
/// `line` moved sideways. Sound wherever its radius exceeds the offset.
Polyline offset_left(const Polyline& line, float offset);

}  // namespace malecon
