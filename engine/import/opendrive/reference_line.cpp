#include "reference_line.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <malecon/engine/city_plan.hpp>

#include <algorithm>
#include <numbers>

namespace malecon::xodr {
namespace {

constexpr double mark_spacing = 0.25;  // metres; on a radius of 5 m, a chord strays by 2 mm

int steps_in(double length) { return 1 + static_cast<int>(length / mark_spacing); }

template <class Value>
Value cubic_at(const std::array<Value, 4>& terms, double p) {
    return terms[0] + p * (terms[1] + p * (terms[2] + p * terms[3]));
}

}  // namespace

Cubics::Cubics(const XmlFile& file, pugi::xml_node parent, const char* name, const char* start,
               double origin) {
    for (const pugi::xml_node piece : parent.children(name))
        pieces_.push_back({origin + file.number(piece, start, 0),
                           {file.number(piece, "a", 0), file.number(piece, "b", 0),
                            file.number(piece, "c", 0), file.number(piece, "d", 0)}});
    std::ranges::stable_sort(pieces_, {}, &Piece::start);
}

double Cubics::at(double s) const {
    if (empty()) return 0;
    const Piece& piece =
        *(std::ranges::upper_bound(pieces_.begin() + 1, pieces_.end(), s, {}, &Piece::start) - 1);
    return cubic_at(piece.terms, std::max(s - piece.start, 0.0));
}

glm::dvec2 Bearing::at(double forward, double left) const {
    const glm::dvec2 ahead(std::cos(heading), std::sin(heading));
    return place + ahead * forward + glm::dvec2(-ahead.y, ahead.x) * left;
}

ReferenceLine::ReferenceLine(const XmlFile& file, pugi::xml_node road, glm::dvec2 origin) {
    double left = 2 * widest_city;  // metres
    for (const pugi::xml_node geometry : road.child("planView").children("geometry")) {
        const auto number = [&](const char* name) { return file.number(geometry, name); };
        const Mark start{number("s"),
                         {glm::dvec2(number("x"), number("y")) - origin, number("hdg")}};
        const double length = number("length");
        left -= length;
        if (length < 0 || left < 0)
            file.refuse(
                geometry,
                fmt::format("its length is {} m, and a road should be from 0 to 120 km long",
                            length));
        while (!marks_.empty() && marks_.back().s > start.s) marks_.pop_back();

        if (!geometry.child("line").empty() || length == 0) {
            marks_.insert(
                marks_.end(),
                {start, {start.s + length, {start.bearing.at(length, 0), start.bearing.heading}}});
        } else if (const pugi::xml_node arc = geometry.child("arc")) {
            add_turning(start, length, file.number(arc, "curvature"),
                        file.number(arc, "curvature"));
        } else if (const pugi::xml_node spiral = geometry.child("spiral")) {
            add_turning(start, length, file.number(spiral, "curvStart"),
                        file.number(spiral, "curvEnd"));
        } else if (const pugi::xml_node cubic = geometry.child("poly3")) {
            const auto term = [&](double u, const char* v) {
                return glm::dvec2(u, file.number(cubic, v));
            };
            add_cubic(start, length, {term(0, "a"), term(1, "b"), term(0, "c"), term(0, "d")},
                      std::nullopt);
        } else if (const pugi::xml_node curve = geometry.child("paramPoly3")) {
            const auto term = [&](const char* u, const char* v) {
                return glm::dvec2(file.number(curve, u), file.number(curve, v));
            };
            const bool is_by_length =
                std::string_view(curve.attribute("pRange").value()) == "arcLength";
            add_cubic(start, length,
                      {term("aU", "aV"), term("bU", "bV"), term("cU", "cV"), term("dU", "dV")},
                      is_by_length ? length : 1);
        } else {
            file.refuse(geometry, "it has no line, arc, spiral, poly3 or paramPoly3");
        }
    }
    if (marks_.empty()) file.refuse(road, "it has no geometry");
}

/// The curvature changes evenly. Each step is a chord at the mean of its headings.
void ReferenceLine::add_turning(const Mark& start, double length, double first_curvature,
                                double last_curvature) {
    const auto heading_at = [&](double metres) {
        return start.bearing.heading +
               metres * std::lerp(first_curvature, last_curvature, metres / length / 2);
    };
    const int steps = steps_in(length);
    const double step = length / steps;
    marks_.push_back(start);
    for (int i = 1; i <= steps; ++i) {
        const Bearing before = marks_.back().bearing;
        const double heading = heading_at(i * step);
        const Bearing chord{before.place,
                            (before.heading + 4 * heading_at((i - 0.5) * step) + heading) / 6};
        const double turn = heading - before.heading;
        marks_.push_back(
            {start.s + i * step, {chord.at(step * (1 - turn * turn / 24), 0), heading}});
    }
}

/// Its parameter runs up to `last`, or else until the curve has its length. s is by length of arc.
void ReferenceLine::add_cubic(const Mark& start, double length,
                              const std::array<glm::dvec2, 4>& terms, std::optional<double> last) {
    const int steps = steps_in(length);
    const std::size_t first = marks_.size();
    double arc = 0;
    for (int i = 0; i <= steps && (last || arc < length); ++i) {
        const double p = last.value_or(length) * i / steps;
        const glm::dvec2 local = cubic_at(terms, p);
        glm::dvec2 slope = terms[1] + p * (2.0 * terms[2] + 3 * p * terms[3]);
        if (slope == glm::dvec2())
            slope =
                cubic_at(terms, p + (i == 0 ? 1e-4 : 0)) - cubic_at(terms, p - (i == 0 ? 0 : 1e-4));
        const Bearing bearing{start.bearing.at(local.x, local.y),
                              start.bearing.heading + std::atan2(slope.y, slope.x)};
        if (i > 0) arc += glm::distance(marks_.back().bearing.place, bearing.place);
        marks_.push_back({arc, bearing});
    }
    for (std::size_t i = first; i < marks_.size(); ++i)
        marks_[i].s = start.s + marks_[i].s * (last && arc > 0 ? length / arc : 1);
}

Bearing ReferenceLine::at(double s) const {
    const auto after = std::ranges::upper_bound(marks_, s, {}, &Mark::s);
    if (after == marks_.begin() || after == marks_.end()) {
        const Mark& end = after == marks_.begin() ? marks_.front() : marks_.back();
        return {end.bearing.at(s - end.s, 0), end.bearing.heading};
    }
    const auto& [from, before] = after[-1];
    const double share = (s - from) / (after->s - from);
    return {glm::mix(before.place, after->bearing.place, share),
            before.heading + share * std::remainder(after->bearing.heading - before.heading,
                                                    2 * std::numbers::pi)};
}

}  // namespace malecon::xodr
