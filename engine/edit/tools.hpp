// What each of the editor's tools makes of the points that it is given.
#pragma once

#include "edits.hpp"

namespace malecon {

enum class Tool : std::uint8_t {
    select,
    road,
    curve,
    junction,
    building,
    water,
    park,
    wall,
    raise,
    lower,
    smooth,
    tree,
    car,
    box,
    cylinder,
    roof,
    extrusion,
    paint,
    copy,
    start,
    route,
    vehicle,
    person,
    cyclist,
    prop,
    works,
    way,
    reveal,
    trigger,
    camera,
    sight,
};
constexpr std::size_t tool_count = index_of(Tool::sight) + 1;

enum class Gesture : std::uint8_t {
    none,     // it makes nothing by itself
    spot,     // one point, or two that give a direction or a size
    line,     // any number
    outline,  // three or more; or two, for a rectangle
    brush,
};
Gesture gesture_of(Tool tool);
/// Metres: that of the stroke that is `chosen`, or else the usual.
float brush_radius(const Value& document, const std::string& chosen);

/// Returns what it made or changed; nothing if it lacks points, or a `chosen` thing to work on.
/// A new part goes into the object that is opened, or else into a new one, whose copy is returned.
std::optional<std::string> use(Tool tool, Edits& edits, const Line& points,
                               const std::string& chosen);

/// Of its own, with one copy, whose path is returned. The name gets a number if it is taken.
std::string add_object(Edits& edits, const std::string& name, Value parts, glm::vec2 place);
/// A part that has those triangles, with the middle of its foot at the origin.
Value part_of(std::span<const Facet> facets);

}  // namespace malecon
