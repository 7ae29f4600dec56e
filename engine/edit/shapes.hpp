// What the editor draws, picks and casts rays at. Shapes follow an edit at once, while the city
// takes a moment to build.
#pragma once

#include <malecon/culling/ground.hpp>

#include "scenario/scenario.hpp"
#include "toml_text.hpp"
#include "town/town.hpp"

namespace malecon {

/// Heights are from the ground.
struct Shape {
    /// Later ones are drawn over earlier ones, and picked before them.
    enum class Kind : std::uint8_t {
        area,
        stroke,
        road,
        wall,
        tree,
        building,
        model,
        junction,
        actor
    };

    /// A path in the document; or for a thing of the map, one such as "/map/building/7".
    std::string thing;
    Kind kind = Kind::area;
    Line points{};    // a ring, but for a stroke, a road or a wall
    float width = 0;  // of those three
    float bottom = 0;
    float top = 0;
    Colour colour{};
    // A model has these. Its thing is a copy, and each of its shapes one part.
    std::vector<Facet> facets{};
    std::vector<std::size_t> faces{};
    std::size_t part = 0;
    std::optional<std::size_t> planned{};  // its building's number in the plan
    // These follow from the rest.
    Rect bounds{};
    std::uint64_t stamp = 0;  // the same for two that look the same

    bool is_a_line() const {
        return kind == Kind::stroke || kind == Kind::road || kind == Kind::wall;
    }
    bool is_solid() const { return top > bottom; }
    /// The height of the ground that it stands on.
    float floor(const Ground& ground) const { return ground.at(bounds.centre()); }
    /// The share of `step` at which a line first meets it, if it is solid; and of a model, the
    /// face.
    std::optional<std::pair<float, std::size_t>> first_hit(glm::vec3 from, glm::vec3 step,
                                                           float floor) const;
};

std::string path_in_map(MapThing kind, std::size_t index);
/// Nothing unless it is such a path.
std::optional<std::pair<MapThing, std::size_t>> in_map(const std::string& thing);

std::vector<Shape> shapes_of(const CityPlan& map);
/// `replaced` gets the things of the map that it has removed or changed.
std::vector<Shape> shapes_of(const Town& town, const CityPlan& map,
                             std::vector<std::string>& replaced);
/// Of its actors, as they start.
std::vector<Shape> shapes_of(const Scenario& scenario, const Written& file, const City& city);

Pose start_of(const Actor& actor, const City& city);

struct Pick {
    const Shape* shape;
    std::size_t face = 0;
};
/// What a line of sight picks: a solid that it meets, or else what lies within `reach` of `spot`,
/// which is where it meets the ground.
std::optional<Pick> pick(std::span<const Shape* const> shapes, const Ground& ground, glm::vec3 from,
                         glm::vec3 step, std::optional<glm::vec2> spot, float reach);

}  // namespace malecon
