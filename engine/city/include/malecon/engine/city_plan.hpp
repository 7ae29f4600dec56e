// A city as plain data. Every source of a city, a map or a generator, yields one of these.
#pragma once

#include <malecon/culling/height_field.hpp>
#include <malecon/engine/style.hpp>
#include <malecon/traffic/car.hpp>
#include <malecon/traffic/road_plan.hpp>

#include <map>
#include <optional>

namespace malecon {

constexpr float widest_city = 60'000;       // metres, east to west and south to north
constexpr float longest_range = 5'000;      // metres; the ground reaches this far beyond the city
constexpr float farthest_horizon = 30'000;  // metres, to which hills can be drawn

struct Roof {
    RoofShape shape = RoofShape::flat;
    float height = 0;  // metres above the walls
    float facing = 0;  // radians from east: the way that a gabled, round or skillion roof falls
    Rooftop rooftop = Rooftop::none;
    std::optional<Colour> colour{};
};

/// What a map says of a solid. A style chooses the rest.
struct Mapped {
    enum class Height : std::uint8_t { of_walls, with_roof, guessed };

    Height height = Height::of_walls;
    std::optional<Colour> colour{};
    std::optional<Masonry> masonry{};
    std::optional<RoofShape> roof_shape{};
    std::optional<float> roof_height{};
    std::optional<float> roof_facing{};
    std::optional<Colour> roof_colour{};
};

/// An opaque upright piece of a building.
struct Solid {
    Polygon footprint;  // which does not cross itself
    float base = 0;     // metres above the ground
    float top = 0;      // of its walls
    Roof roof{};
    std::optional<Colour> colour{};  // by default, its building's
    std::optional<std::uint8_t>
        design{};  // among the style's; by default, by its building's facade
    Mapped mapped{};

    /// If not, one can see and drive beneath it.
    bool stands_on_ground() const { return base <= 0; }
};

enum class Facade : std::uint8_t { blank, colonial, terrace, modern, glass };

/// A triangle, anticlockwise from outside.
struct Facet {
    std::array<glm::vec3, 3> corners{};
    Colour colour{};
};

struct Building {
    std::vector<Solid> solids;
    Colour colour{};
    Facade facade = Facade::terrace;
    bool is_counted = true;  // false for walls and monuments, which figures leave out
    BuildingKind kind = BuildingKind::flats;
    /// If it has any, they alone are drawn. Its solids, which still hide things and stop cars, must
    /// then lie within them. It is left out if it is in the way of a lane.
    std::vector<Facet> facets{};

    bool empty() const { return solids.empty() && facets.empty(); }
};

/// A building that stands on an outline, which may run either way round, repeat its first point, or
/// cross itself. Throws InputError if it encloses nothing.
Building building_on(const Ring& outline, float height);

enum class Cover : std::uint8_t { water, park, square, sea, wood, field, sand, rock, car_park };

struct Area {
    Polygon shape;
    Cover cover = Cover::park;
};

struct Tree {
    glm::vec2 position{};
    float height = 8;
    TreeKind kind = TreeKind::broadleaf;
    bool is_of_any_kind = false;  // so that a style may choose
};

constexpr float widest_footway = 12;  // metres

/// A way for people alone, on the ground. Footways meet where they share a point.
struct Footway {
    std::vector<glm::vec2> centre;
    float width = 2;
    bool has_steps = false;
};

/// Where people cross the nearest road.
struct FootCrossing {
    glm::vec2 position{};
    bool is_marked = true;  // so that cars give way
};

/// Something that draws people to the streets round it.
struct Attraction {
    enum class Kind : std::uint8_t { shop, station };

    glm::vec2 position{};
    Kind kind = Kind::shop;
};

/// It gets a front in the building that it stands in.
struct Shop {
    glm::vec2 position{};
    std::string name{};
};

constexpr float tallest_prop = 6;  // metres

/// Something low, on the ground. It gives way to roads and footways, and hides nothing.
struct Prop {
    enum class Kind : std::uint8_t {
        wall,
        fence,
        hedge,
        guard_rail,
        bench,    // these two have one point, and face the nearest road
        shelter,  //
        railway,  // the rest lie flat
        tramway,
        stall_line,  // in a car park
    };

    Kind kind = Kind::wall;
    std::vector<glm::vec2> line{};
    float height = 0;
};

/// What the tunnels are faced with.
enum class Lining : std::uint8_t { tiles, rock };

/// Gear along the walls and the roof of a straight tunnel, clear of the traffic.
struct Fitting {
    enum class Kind : std::uint8_t { supports, fan, pipes };

    Kind kind = Kind::supports;
    RoadId road{};
    Pose pose{};       // of its middle, on the road's centre line
    float length = 0;  // metres
};

enum class CraftKind : std::uint8_t { boat, aeroplane };

/// A trajectory graph of its own (§1.2.1), for traffic that is not on the roads.
struct CraftRoutes {
    CraftKind kind = CraftKind::boat;
    std::uint32_t count = 0;
    RoadPlan lanes;
};

/// How the cells of a PVS are worked out.
enum class PvsMethod : std::uint8_t {
    fused,   // all buildings together
    prisms,  // one at a time, by supporting lines, as in §1.7.2
};

/// PVS cells that were worked out beforehand, as a .city file has them. To be passed on as it is.
struct BakedPvs {
    PvsMethod method = PvsMethod::fused;
    float range = 0;
    std::uint64_t fingerprint = 0;                // of the scene that they hold for
    std::map<std::uint32_t, std::string> chunks;  // compressed squares of cells, by number
};

/// How degrees become the city's metres: by the transverse Mercator projection of WGS 84, and a
/// shift.
struct Georeference {
    double meridian = 0;  // degrees east
    double scale = 1;
    glm::dvec2 shift{};
};

struct CityPlan {
    std::string name;
    std::string credit;  // to be shown with any picture of the city
    std::optional<Georeference> georeference;
    RoadPlan roads;
    std::vector<Building> buildings;
    std::vector<Area> areas;
    std::vector<Tree> trees;
    Lining lining = Lining::tiles;
    std::vector<Fitting> fittings;
    std::vector<CraftRoutes> craft;
    std::optional<Pose> start;          // where a drive should begin; by default, near the middle
    std::vector<std::string> warnings;  // what was guessed or dropped
    BakedPvs baked;
    /// The lie of the land, finest first; flat at height 0 without any. Every other height in the
    /// plan is from the ground, and says only what stands or passes over what.
    std::vector<HeightField> ground{};
    std::vector<Footway> footways{};
    std::vector<FootCrossing> crossings{};
    std::vector<Attraction> attractions{};
    bool has_parked_cars = false;
    Style style{};
    std::vector<Shop> shops{};
    std::vector<Prop> props{};
};

/// Whether it is `bahia`, `sierra`, `thesis` or `mine`, or begins with `grid:`.
bool is_built_in_city(std::string_view name);
/// Nothing for any other name. Throws InputError for a bad number of blocks.
std::optional<CityPlan> built_in_city(std::string_view name);

}  // namespace malecon
