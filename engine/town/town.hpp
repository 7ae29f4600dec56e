// What a .town file says, as plain data: things of its own, and changes to any map beneath.
// docs/town-file.md has the file.
#pragma once

#include <malecon/engine/city_plan.hpp>

#include "city/region.hpp"

namespace malecon {

/// Scales, then turns, then moves.
struct Siting {
    glm::vec2 at{};
    float heading = 0;
    float scale = 1;

    glm::vec2 of(glm::vec2 point) const {
        const glm::vec2 forward = Pose{{}, heading}.forward();
        return at + (forward * point.x + left_of(forward) * point.y) * scale;
    }
    glm::vec3 of(glm::vec3 point) const { return {of(glm::vec2(point)), point.z * scale}; }
    Siting inverse() const {
        const Siting back{{}, -heading, 1 / scale};
        return {back.of(-at), back.heading, back.scale};
    }
};

/// A piece of an object, in that object's own metres.
struct Part {
    enum class Form : std::uint8_t { box, cylinder, roof, extrusion, mesh };

    Form form = Form::box;
    glm::vec3 at{};  // the middle of its foot; of an extrusion, only the height counts
    glm::vec3 size{1};
    float heading = 0;
    int sides = 12;                     // of a cylinder
    Ring outline{};                     // of an extrusion
    std::vector<glm::vec3> vertices{};  // these two of a mesh
    std::vector<std::vector<std::uint32_t>> faces{};
    Colour colour{};
    std::vector<Colour> colours{};  // of its first so many faces
};

enum class MapThing : std::uint8_t { building, road, tree, area, prop };

/// Finds a thing of a map again, also in a later download of it.
struct Anchor {
    MapThing kind = MapThing::building;
    glm::vec2 at{};
    float size = 0;     // square metres, of a building or an area
    float heading = 0;  // of a road or a prop there
};

struct Town {
    /// What a road is like. Whatever is not given stays as it was.
    struct Traits {
        std::optional<std::string> name{};
        std::optional<glm::ivec2> lanes{};  // forward and backward
        std::optional<float> lane_width{};
        std::optional<float> speed_limit{};
        std::optional<RoadClass> road_class{};
        std::optional<Paving> paving{};
        std::optional<bool> is_rural{};
    };
    struct Street {
        Line points;
        Traits traits{};
        bool is_curved = false;
        bool is_roundabout = false;
        Structure structure = Structure::none;
        bool leads_on = false;  // beyond any end that joins nothing
    };
    /// A junction's arms go by their headings away from it.
    struct Crossroads {
        glm::vec2 at{};
        std::optional<bool> has_lights{};
        std::vector<float> greens{};
        float first_green = 0;
        std::vector<float> priority{};
        Sign sign = Sign::give_way;     // on the other arms
        std::vector<glm::vec2> bans{};  // from one arm to another
    };
    /// Of a brush along a line.
    struct Stroke {
        Line points;
        float radius = 0;
        float rise = 0;
        bool smooths = false;
    };
    struct Parked {
        Pose pose;
        Look look;
    };
    struct Object {
        std::string name;
        bool is_solid = true;
        std::vector<Part> parts{};
    };
    struct Copy {
        std::size_t object;
        Siting siting;
    };
    struct ChangedBuilding {
        Anchor anchor;
        Siting siting;  // of its offsets from the anchor
        std::optional<float> height{};
        std::optional<Colour> colour{};
    };
    struct ChangedRoad {
        Anchor anchor;
        Traits traits;
    };

    std::optional<Style> style;  // nothing to leave it as it is
    std::vector<Street> roads;
    std::vector<Crossroads> junctions;
    std::vector<Building> buildings;
    std::vector<Area> areas;
    std::vector<Tree> trees;
    std::vector<Prop> props;
    std::vector<Parked> cars;
    std::vector<Stroke> ground;
    std::vector<Object> objects;
    std::vector<Copy> copies;
    std::vector<ChangedBuilding> changed_buildings;
    std::vector<ChangedRoad> changed_roads;
    std::vector<Anchor> removed;
};

/// Something in a town that does not do what it was surely meant to.
struct Flaw {
    enum class Kind : std::uint8_t {
        joins_nothing,
        stops_short,
        crosses_unjoined,
        no_junction,
        no_arm,
        not_in_map,
        turns_are_fixed,
    };

    Kind kind;
    std::string_view list;  // its key in the file
    std::size_t index;
    glm::vec2 place;
};

}  // namespace malecon
