// Set operations on shapes in the plane, by GEOS.
#pragma once

#include <malecon/culling/shapes.hpp>

#include <memory>

struct GEOSGeom_t;

namespace malecon {

/// An open line on the ground.
using Line = std::vector<glm::vec2>;

/// Any number of polygons with holes. Different regions may be used on different threads.
class Region {
public:
    enum class Corners : std::uint8_t { mitred, round };

    Region();
    /// A polygon that crosses itself, or runs the wrong way round, is repaired.
    explicit Region(const Polygon& polygon);
    /// What closed chains of `lines` surround; a chain within another is a hole.
    static Region enclosed_by(std::span<const Line> lines);
    /// A band around `line`, with square ends at its ends or round ones beyond them.
    static Region along(const Line& line, float half_width, Corners ends);
    static Region union_of(std::vector<Region> regions);

    Region operator|(const Region& other) const;
    Region operator&(const Region& other) const;
    Region operator-(const Region& other) const;
    /// Shrinks it if `metres` is negative.
    Region grown(float metres, Corners corners = Corners::mitred) const;
    /// With fewer corners, and no edge moved by more than `metres`.
    Region simplified(float metres) const;

    bool empty() const;
    float area() const;
    std::vector<Polygon> polygons() const;
    /// The pieces into which `cuts` divide it. Neighbours share their corners exactly.
    std::vector<Polygon> split_by(std::span<const Line> cuts) const;
    /// Three corners to a triangle, anticlockwise.
    std::vector<glm::vec2> triangles() const;

private:
    struct Destroy {
        void operator()(GEOSGeom_t* geometry) const;
    };
    explicit Region(GEOSGeom_t* geometry);
    static Region lines(std::span<const Line> lines);

    std::unique_ptr<GEOSGeom_t, Destroy> geometry_;
};

}  // namespace malecon
