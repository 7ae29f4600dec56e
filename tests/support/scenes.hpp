// Small made-up places that the tests share.
#pragma once

#include <malecon/engine/settings.hpp>
#include <malecon/traffic/fleet.hpp>

#include "city/city.hpp"

namespace malecon {

constexpr Algorithm basic{false, false};
constexpr Algorithm tbv{true, false};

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

/// Samples of `height`, 16 m apart, to 1.6 km from the origin.
std::vector<HeightField> ground_of(const std::function<float(glm::vec2)>& height);
/// The same town on rough hills, whose slopes reach 40% or so.
CityPlan random_hill_town(std::uint64_t seed);

/// A figure of eight whose two straights cross at the origin: the one along the x axis has `tags`,
/// as OpenStreetMap XML, for `half_length` metres each way.
std::string figure_of_eight(std::string_view tags, float half_length);

/// Whether a line meets any of the city's triangles, by brute force.
class Scenery {
public:
    Scenery() = default;
    /// Of the objects that touch `area`.
    explicit Scenery(const City& city, const Rect& area = Rect::around({}, 2 * widest_city));
    /// Three corners to a triangle.
    void add(std::span<const glm::vec3> all, ObjectId object = {});
    bool blocks(glm::vec3 from, glm::vec3 to) const { return first_met(from, to).has_value(); }
    std::optional<ObjectId> first_met(glm::vec3 from, glm::vec3 to) const;
    /// Whether a line within `view` reaches any of a lattice of points through the car's box.
    bool shows(const View& view, const Car& car) const;

private:
    /// A few triangles of one object, which a line that misses their box need not be tried on.
    struct Batch {
        ObjectId object;
        std::vector<glm::vec3> corners;
        std::array<float, 3> least;
        std::array<float, 3> most;

        bool may_be_met(const std::array<float, 3>& from, const std::array<float, 3>& step) const;
    };
    std::vector<Batch> batches_;
};

/// Anywhere within `area` and 40 m of the ground, looking any way at all.
View random_view(Random& random, const Rect& area);
/// A point that `view` shows, often at its very edge.
glm::vec3 point_in(const View& view, Random& random);

}  // namespace malecon
