// What the built-in towns are laid out with.
#pragma once

#include "city/region.hpp"
#include "generators.hpp"

namespace malecon {

/// With no line yet.
Road road_style(std::string name, RoadClass road_class, int forward, int backward,
                float km_per_hour);
/// A Catmull-Rom spline through all but the first and last of `knots`.
Line spline(std::span<const glm::vec2> knots);
/// A one-way oval, as two halves.
void add_circuit(RoadPlan& plan, glm::vec3 middle, glm::vec2 radii);

/// The holes that the streets leave, `setback` metres from their kerbs.
std::vector<Polygon> blocks_between(std::span<const Road> roads, float (*setback)(const Road&));
/// The ring of lots around a block's edge. Neighbours share their walls exactly.
std::vector<Polygon> lots_of(const Polygon& block, float depth, float frontage, Random& random);

/// Of stone, for towers to stand on. Its roof is theirs.
Building hall_on(Polygon footprint, float height, Colour colour, BuildingKind kind);
/// Puts a shop in that share of the terraces.
void open_shops(CityPlan& plan, float share);
/// A round tower that narrows in steps. Each tier is a radius and the height that it reaches.
Building round_tower(glm::vec2 centre, std::initializer_list<glm::vec2> tiers, Colour colour);
/// Trees along a line, about `spacing` metres apart.
void plant_row(CityPlan& plan, const Line& line, float spacing, TreeKind kind, Random& random);

}  // namespace malecon
