// A city ready to be driven through. Nothing changes it once it is built.
#pragma once

#include <malecon/culling/pvs.hpp>
#include <malecon/engine/city_plan.hpp>
#include <malecon/traffic/road_network.hpp>

#include "city/ground/landscape.hpp"
#include "known_cells.hpp"

namespace malecon {

constexpr float grid_cell_size = 32;  // metres; its patches are 4 m

/// The unit by which still things are culled and drawn.
struct StaticObject {
    enum class Kind : std::uint8_t {
        building,
        street_tile,
        structure,
        area,    // these two on flat ground
        ground,  //
        fitting,
        land,  // a square of hills, with its woods, fields and water
    };

    Kind kind;
    std::uint32_t index;  // among the city's buildings, street tiles, roads, areas and so on
    Box bounds;
};

/// A short piece of roadway above or below the ground.
struct Slab {
    std::array<glm::vec3, 4> corners;  // anticlockwise; the first edge runs along the road
    RoadId road;
    HeightRange rise{};  // above the ground

    std::array<glm::vec2, 4> outline() const {
        return {corners[0], corners[1], corners[2], corners[3]};
    }
    Rect ground() const { return bounds_of(outline()); }
    float bottom() const { return std::min(corners[0].z, corners[1].z); }
    float top() const { return std::max(corners[0].z, corners[1].z); }
    float height_at(glm::vec2 place) const;
    /// Whether `place` is on it, or within `margin` of it, seen from above.
    bool holds(glm::vec2 place, float margin = 0) const;
};

/// One straight piece of a footway, short enough to belong to one street tile.
struct FootwayPiece {
    glm::vec2 from;
    glm::vec2 to;
    float width;
    bool has_steps;
};

/// One straight piece of a prop, short enough to belong to one street tile. A bench or a shelter
/// has its back along it, and faces to its left.
struct PropPiece {
    Prop::Kind kind;
    glm::vec2 from;
    glm::vec2 to;
    float height;

    bool is_solid() const { return kind < Prop::Kind::railway; }
    glm::vec2 middle() const { return (from + to) / 2.0f; }
};

/// One of the map's crossings, on its road.
struct RoadCrossing {
    RoadId road;
    float metres;  // along it
    bool is_marked;
};

// A city is built in layers. The function that adds one takes the layer below it, and a question
// takes the lowest layer that can answer it.

/// Layer 1: the ground, and the roads and their lanes. From here on, heights are above the sea.
struct Streets {
    const Ground& ground() const { return *land.ground; }

    Landscape land;
    RoadNetwork network;
    Grid grid;             // over the whole city
    RectIndex road_index;  // with their pavements
    RectIndex lane_index;
};

/// Layer 2: with the bridges, ramps and tunnels that carry them.
struct Roadworks : Streets {
    std::vector<Slab> slabs{};  // by road
    RectIndex slab_index{};
    /// For `trenches_of`.
    std::unique_ptr<Lazy<std::vector<Polygon>>> trenches =
        std::make_unique<Lazy<std::vector<Polygon>>>();
};

/// Layer 3: with all that stands beside them and gives way to them.
struct Townscape : Roadworks {
    std::vector<Building> buildings{};        // opened wherever a road passes; then the piers
    std::vector<std::uint32_t> planned_as{};  // the place in the plan of each, but for the piers
    std::vector<Area> areas{};
    RectIndex area_index{};
    std::vector<Tree> trees{};
    RectIndex tree_index{};
    Lining lining = Lining::tiles;
    std::vector<Fitting> fittings{};
    std::vector<FootwayPiece> footways{};
    RectIndex footway_index{};
    std::vector<RoadCrossing> crossings{};  // by road
    std::vector<Attraction> attractions{};
    bool has_parked_cars = false;
    Style style{};  // in which each solid that has windows has its design
    std::vector<Shop> shops{};
    RectIndex shop_index{};
    std::vector<PropPiece> props{};
    RectIndex prop_index{};
};

/// Layer 4: with all that divided into the objects that are culled and drawn.
struct Catalogue : Townscape {
    std::vector<StaticObject> objects{};  // by ObjectId; the buildings come first, in their order
    std::vector<Rect> street_tiles{};     // the squares that hold any road or tree
    std::vector<Rect> land_tiles{};
    RectIndex building_index{};
};

struct Walkways;

/// The top layer: with what hides what.
struct City : Catalogue {
    PvsScene pvs_scene{};
    BakedPvs baked{};
    Pose start{};
    bool has_limits_in_miles = false;

    std::string name{};
    std::string credit{};
    std::optional<Georeference> georeference{};
    std::vector<CraftRoutes> craft{};
    std::vector<std::string> warnings{};

    // What its simulations work out as they need it, and share.
    std::unique_ptr<KnownCells> known_cells = std::make_unique<KnownCells>();
    std::unique_ptr<Lazy<std::shared_ptr<const Walkways>>> walkways =
        std::make_unique<Lazy<std::shared_ptr<const Walkways>>>();
};

/// Throws InputError if the plan has no road, is wider than `widest_city`, or has hundreds of roads
/// at one junction.
City build_city(CityPlan plan);

/// A number of cars that makes the streets look alive.
std::uint32_t default_fleet_size(const City& city);

/// The same for people. It is 0 for a city so large that its walkways would take long to lay.
std::uint32_t default_crowd_size(const City& city);

/// Whether `point` is within `margin` metres of being inside a building.
bool is_in_building(const City& city, glm::vec3 point, float margin = 0);

/// Whether one area, by its number, covers another where they overlap: the smaller does.
bool lies_over(const Townscape& city, std::uint32_t area, std::uint32_t other);

/// Whether a road lane passes within `margin` metres of `point`, or a turn within `turn_margin`,
/// and not far beneath it. A cycle lane widens its lane.
bool is_near_lane(const Streets& city, glm::vec3 point, float margin, float turn_margin);

enum class LaneKind : std::uint8_t { any_road_lane, with_traffic, road_lane_with_traffic };

/// The place on a lane that best fits a car at `pose`: near, and heading much the same way.
std::optional<LanePlace> nearest_lane(const Streets& city, const Pose& pose, LaneKind kind,
                                      float within);

}  // namespace malecon
