// The road graph (GTE, §1.2) as a map or a generator gives it: junctions, and centre lines.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <malecon/traffic/signal.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace malecon {

enum class JunctionId : std::uint32_t {};
enum class RoadId : std::uint32_t {};

/// Where a typed id points in its flat array.
template <class Id>
requires std::is_enum_v<Id>
constexpr std::size_t index_of(Id id) { return static_cast<std::size_t>(id); }

constexpr float kilometres_per_hour = 1 / 3.6f;  // in metres a second

enum class RoadClass : std::uint8_t {
    motorway,
    primary,
    secondary,
    tertiary,
    residential,
    service
};
enum class DrivingSide : std::uint8_t { right, left };

enum class Sign : std::uint8_t { none, give_way, stop };

using Polyline = std::vector<glm::vec3>;

/// Metres between the points of a line, at most, wherever it is off the ground.
constexpr float grade_spacing = 4;

/// Measured on the ground.
float length_of(const Polyline& line);

struct Junction {
    glm::vec3 position{};
    float activity = 1;  // scales how many cars are relocated toward it (§2.5.3)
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
    Sign sign_at_end = Sign::none;    // faces the traffic that arrives there
    Sign sign_at_start = Sign::none;  //

    int lane_count() const { return lanes_forward + lanes_backward; }
    float width() const { return static_cast<float>(lane_count()) * lane_width; }
};

/// No car that reaches `via` on one road may go on to the other.
struct TurnBan {
    RoadId from{};
    JunctionId via{};
    RoadId to{};
    auto operator<=>(const TurnBan&) const = default;
};

/// The right of way, from least to most. A turn across oncoming traffic is a rank lower.
enum class Rank : std::uint8_t { minor_across, minor, major_across, major };

/// One of a road's forward lanes, counted from the kerb.
struct RoadLane {
    RoadId road{};
    int lane = 0;
    auto operator<=>(const RoadLane&) const = default;
};

/// A turn that a map spells out.
struct Connection {
    RoadLane from;
    RoadLane to;
    Rank rank = Rank::major;
    Signal signal{};
};

struct RoadPlan {
    std::vector<Junction> junctions;
    std::vector<Road> roads;
    DrivingSide side = DrivingSide::right;
    std::vector<glm::vec2> signals{};  // each puts lights on the nearest meeting of streets
    std::vector<TurnBan> bans{};
    /// If there are any, they are all the turns and all the lights, and each road's centre line
    /// already ends at the edge of its junctions.
    std::vector<Connection> connections{};
};

/// A plan of roads that have no junctions yet. They meet, and are split, wherever their centre
/// lines share a point, to the nearest centimetre; lines that merely cross do not meet.
RoadPlan join_roads(std::span<const Road> roads);

}  // namespace malecon
