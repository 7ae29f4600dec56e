// Small made-up places that the tests share.
#pragma once

#include <malecon/engine/city.hpp>

namespace malecon {

/// Lays roads between points. Roads that end at the same point meet there.
class RoadSketch {
public:
    /// A two-way street, which the caller may restyle until the next is added.
    Road& add(std::initializer_list<glm::vec2> points);
    /// `blocks` by `blocks`, from the origin toward the north-east.
    void add_grid(int blocks, float spacing);
    JunctionId junction_at(glm::vec2 point);

    RoadPlan plan;
};

Building house(const Rect& footprint, float height);
/// The buildings within a ring road that runs 300 m from the origin.
City city_of(std::vector<Building> buildings);

/// Five by five crooked blocks of about 80 m, with houses, gaps, towers, canopies and empty lots.
CityPlan random_town(std::uint64_t seed);

/// Anywhere within `area` and 40 m of the ground, looking any way at all.
View random_view(Random& random, const Rect& area);
/// A point that `view` shows, often at its very edge.
glm::vec3 point_in(const View& view, Random& random);

}  // namespace malecon
