// The road graph (GTE, §1.2) as a map or a generator gives it: junctions, and centre lines.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <malecon/traffic/signal.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace malecon {

enum class JunctionId : std::uint32_t {};
enum class RoadId : std::uint32_t {};
/// Of a lane of a road, or of a turn that leads across a junction from one such lane to another.
enum class LaneId : std::uint32_t {};

/// Where a typed id points in its flat array.
template <class Id>
requires std::is_enum_v<Id>
constexpr std::size_t index_of(Id id) { return static_cast<std::size_t>(id); }

constexpr float kilometres_per_hour = 1 / 3.6f;  // in metres a second
constexpr float mile_per_hour = 0.44704f;

enum class RoadClass : std::uint8_t {
    motorway,
    primary,
    secondary,
    tertiary,
    residential,
    service
};
enum class DrivingSide : std::uint8_t { right, left };

enum class Paving : std::uint8_t { asphalt, cobbles, gravel, ice };

enum class Structure : std::uint8_t { none, bridge, tunnel };

enum class Sign : std::uint8_t { none, give_way, stop };

using Polyline = std::vector<glm::vec3>;

/// Metres between the points of a line, at most, wherever it is off the ground.
constexpr float grade_spacing = 4;

/// Measured on the ground.
float length_of(const Polyline& line);

/// A scenario sets a junction's lights by putting their clock forward, so they still agree.
struct LightShift {
    JunctionId junction{};
    Tick ticks = 0;
    bool operator==(const LightShift&) const = default;
};
constexpr std::size_t most_light_shifts = 16;

/// Another program has set the light of one turn.
struct HeldLight {
    LaneId turn{};
    Light light = Light::red;
    Tick since = 0;
};

struct Junction {
    glm::vec3 position{};
    float activity = 1;  // scales how many cars are relocated toward it (§2.5.3)
    bool is_mini_roundabout = false;
    /// If it has lights: the seconds of green of each phase, the main road's first. The last serves
    /// for any further phases. With none, they suit the roads.
    std::vector<float> greens{};
    float first_green = 0;  // the second at which the first of those begins
};

enum class LaneUse : std::uint8_t { any, buses, closed };

enum class Arrow : std::uint8_t { reverse, left, slight_left, through, slight_right, right };

/// A set of them.
struct Arrows {
    std::uint8_t bits = 0;

    void add(Arrow arrow) { bits |= 1U << index_of(arrow); }
    bool has(Arrow arrow) const { return (bits >> index_of(arrow) & 1U) != 0; }
    bool meets(Arrows others) const { return (bits & others.bits) != 0; }
    bool empty() const { return bits == 0; }
    bool operator==(const Arrows&) const = default;
};

/// Who may drive in a lane, and where to.
struct LaneRule {
    LaneUse use = LaneUse::any;
    Arrows arrows{};  // at the lane's end; with none, it leads where its place on the road suggests
    bool operator==(const LaneRule&) const = default;
};

enum class Parking : std::uint8_t { unknown, none, allowed };

/// What lies along one side of a road.
struct Kerbside {
    Parking parking = Parking::unknown;
    bool has_cycle_lane = false;
    bool is_walked = true;  // if the road has pavements
    bool operator==(const Kerbside&) const = default;
};

struct Road {
    JunctionId from{};
    JunctionId to{};
    Polyline centre{};  // from the one junction's position to the other's
    int lanes_forward = 1;
    int lanes_backward = 1;  // 0 on a one-way road
    float lane_width = 3.2f;
    float speed_limit = 50 * kilometres_per_hour;
    RoadClass road_class = RoadClass::residential;
    bool is_roundabout = false;
    std::string name{};
    Sign sign_at_end = Sign::none;                // faces the traffic that arrives there
    Sign sign_at_start = Sign::none;              //
    std::optional<float> speed_limit_backward{};  // where it differs
    /// One for each lane, from left to right as its drivers see them; or none.
    std::vector<LaneRule> rules_forward{};
    std::vector<LaneRule> rules_backward{};
    int lanes_both_ways = 0;  // in the middle, and left empty by the traffic
    /// Its one lane each way is the same strip of road, which widens into passing places.
    bool is_single_track = false;
    Paving paving = Paving::asphalt;
    bool is_beyond_map = false;  // it was made up, to carry an open end on
    /// Among hills, a bridge or a tunnel goes straight between its ends.
    Structure structure = Structure::none;
    bool is_rural = false;                // it has no pavements and no lamps
    std::array<Kerbside, 2> kerbsides{};  // on the right of one who goes forward, and on the left

    /// Side by side, where the road is widest.
    int lane_count() const { return lanes_forward + lanes_backward + lanes_both_ways; }
    float width() const { return static_cast<float>(lane_count()) * lane_width; }
    float limit(bool is_backward) const {
        return is_backward ? speed_limit_backward.value_or(speed_limit) : speed_limit;
    }
    LaneRule rule(bool is_backward, int from_kerb, DrivingSide side) const;
    /// Whether it has a lane for cars in that direction.
    bool is_open(bool is_backward) const;
};

/// No car that reaches `via` on one road may go on to the other.
struct TurnBan {
    RoadId from{};
    JunctionId via{};
    RoadId to{};
    auto operator<=>(const TurnBan&) const = default;
};

/// No car may drive three or more roads one after the other.
struct RouteBan {
    std::vector<RoadId> roads;
    bool operator==(const RouteBan&) const = default;
};

/// Posts across a road. The rules of its lanes are what keeps the traffic out.
struct Barrier {
    RoadId road{};
    float metres = 0;  // from the road's start
};

/// Where a map cuts off a road that goes on in the world.
struct OpenEnd {
    RoadId road{};
    bool is_at_end = true;  // or else at its start
};

/// The right of way, from least to most. A turn across oncoming traffic is a rank lower.
enum class Rank : std::uint8_t { minor_across, minor, major_across, major };

/// One of a road's lanes, counted from the kerb.
struct RoadLane {
    RoadId road{};
    int lane = 0;
    bool is_backward = false;
    auto operator<=>(const RoadLane&) const = default;
};

/// A turn that a map spells out.
struct Connection {
    RoadLane from;
    RoadLane to;
    Rank rank = Rank::major;
    Signal signal{};
    std::vector<glm::vec2> path{};  // through the junction; with none, it is a smooth curve
};

struct RoadPlan {
    std::vector<Junction> junctions;
    std::vector<Road> roads;
    DrivingSide side = DrivingSide::right;
    /// Each puts lights on the nearest meeting of streets, or else on a junction that it stands on.
    std::vector<glm::vec2> signals{};
    std::vector<TurnBan> bans{};
    /// If there are any, they are all the turns and all the lights, and each road's centre line
    /// already ends at the edge of its junctions.
    std::vector<Connection> connections{};
    std::vector<RouteBan> route_bans{};
    std::vector<Barrier> barriers{};
    /// A city carries these on out of sight, so that traffic can leave and enter by them.
    std::vector<OpenEnd> open_ends{};
    std::vector<glm::vec2> bus_stops{};  // each on the nearest lane along a kerb
    /// The lines and the heights of its roads are a survey's, so they are not smoothed. Its
    /// connections are all its turns, even if there are none.
    bool is_exact = false;

    bool spells_out_turns() const { return is_exact || !connections.empty(); }
};

/// Whether a good share of its limits are round in miles an hour, and not in kilometres.
bool has_limits_in_miles(const RoadPlan& plan);

/// A plan of roads that have no junctions yet. They meet, and are split, wherever their centre
/// lines share a point, to the nearest centimetre; lines that merely cross do not meet.
RoadPlan join_roads(std::span<const Road> roads);

}  // namespace malecon
