// A built city, and what can be asked of it: lanes, lights, routes, meshes and lines of sight.
// Metres, seconds and radians; x is east, y north and z up.
#pragma once

#include <malecon/culling/culler.hpp>
#include <malecon/engine/city_plan.hpp>
#include <malecon/engine/error.hpp>

#include <memory>

namespace malecon {

struct City;

/// A lane of a road, or a turn that leads across a junction from one such lane to another.
struct LaneInfo {
    bool is_turn = false;
    bool has_traffic = false;  // a lane that leads nowhere has none, and no exits
    float length = 0;
    float width = 0;
    float speed_limit = 0;
    float stop_line = 0;    // metres along it, where cars wait for its junction; a turn's length
    JunctionId junction{};  // where it ends, or that it crosses
    std::optional<LaneId> left{};   // beside it, going the same way
    std::optional<LaneId> right{};  //
    std::vector<LaneId> exits{};
    Polyline centre{};
    std::string road_name{};
};

struct LanePosition {
    LaneId lane{};
    float along = 0;  // metres from its start
    float left = 0;   // metres from its middle
    Pose pose{};      // of its middle there
};

/// Each turn at a junction with lights has one of its own.
struct TrafficLight {
    LaneId turn{};  // by which it is known
    LaneId from{};
    JunctionId junction{};
    Pose stop_line{};  // of the middle of that
};

struct MeshVertex {
    glm::vec3 position{};
    glm::vec3 normal{};
    Colour colour{};
};

/// It never changes. Copies share one city and its PVS, and any thread may use them. Whatever
/// cannot be used throws InputError.
class CityMap {
public:
    explicit CityMap(CityPlan plan);

    /// What was guessed or dropped.
    std::span<const std::string> warnings() const;
    /// To be shown with any picture of it.
    const std::string& credit() const;
    Rect bounds() const;
    DrivingSide side() const;
    /// A number of cars that makes its streets look alive.
    std::uint32_t usual_cars() const;

    /// On a lane: near the plan's start, or else on a main road near the middle.
    Pose start() const;
    /// On a lane with traffic, by chance.
    Pose start(std::uint64_t seed) const;

    /// Lanes are numbered from 0.
    std::size_t lane_count() const;
    LaneInfo lane(LaneId id) const;
    /// Past either end of the lane, that of the end.
    Pose pose_on(LaneId id, float metres) const;
    /// That which best fits a car at `pose`: near, and heading much the same way.
    std::optional<LanePosition> nearest_lane(const Pose& pose, float within = 50) const;
    /// The quickest, with both ends; empty if there is none. Where it changes lane, the lane that
    /// it leaves is left out.
    std::vector<LaneId> route(LaneId from, LaneId to) const;
    /// By turn.
    std::span<const TrafficLight> lights() const;

    /// All that stands still, the ground included, is divided into objects, numbered from 0. A tick
    /// says which of them to draw.
    std::size_t object_count() const;
    Box bounds_of(ObjectId object) const;
    /// Three to a triangle, anticlockwise from outside. It is made afresh, so keep it.
    std::vector<MeshVertex> mesh_of(ObjectId object) const;
    float ground_at(glm::vec2 place) const;
    /// Where a line first meets any of those triangles. Road users are not in its way.
    std::optional<glm::vec3> first_hit(glm::vec3 from, glm::vec3 to) const;

    /// A look inside, for the engine. This type is not installed.
    explicit CityMap(std::shared_ptr<const City> city);
    const City& city() const;

private:
    struct Parts;
    std::shared_ptr<Parts> parts_;
};

}  // namespace malecon
