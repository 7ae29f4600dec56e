// The line along which OpenDRIVE measures a road: s is metres along it, and t metres to its left.
#pragma once

#include <glm/vec2.hpp>

#include <array>
#include <vector>

#include "import/xml_file.hpp"

namespace malecon::xodr {

/// A function of s, in cubic pieces. It is 0 where there are none.
class Cubics {
public:
    Cubics() = default;
    /// Of the children of `parent` that have the `name`. Each begins `origin` beyond its attribute
    /// `start`.
    Cubics(const XmlFile& file, pugi::xml_node parent, const char* name, const char* start,
           double origin = 0);

    bool empty() const { return pieces_.empty(); }
    double at(double s) const;

private:
    struct Piece {
        double start;
        std::array<double, 4> terms;
    };
    std::vector<Piece> pieces_;
};

struct Bearing {
    glm::dvec2 place{};
    double heading = 0;

    glm::dvec2 at(double forward, double left) const;
};

class ReferenceLine {
public:
    /// Of a <road>, in metres from `origin`. Throws InputError.
    ReferenceLine(const XmlFile& file, pugi::xml_node road, glm::dvec2 origin);

    /// Beyond its ends, it goes straight on.
    Bearing at(double s) const;

private:
    struct Mark {
        double s;
        Bearing bearing;
    };

    void add_turning(const Mark& start, double length, double first_curvature,
                     double last_curvature);
    void add_cubic(const Mark& start, double length, const std::array<glm::dvec2, 4>& terms,
                   std::optional<double> last);

    std::vector<Mark> marks_;  // so close that it is all but straight between them
};

}  // namespace malecon::xodr
