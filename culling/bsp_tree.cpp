#include <malecon/culling/bsp.hpp>
#include <malecon/culling/culler.hpp>

#include <algorithm>

namespace malecon {
namespace {

constexpr float thickness = 0.01f;  // metres within which a point is in a plane

enum Sides : std::uint8_t { within = 0, in_front = 1, behind = 2, across = 3 };

Sides side_of(glm::vec3 point, const Plane& plane) {
    const float distance = plane.distance_to(point);
    return distance > thickness ? in_front : (distance < -thickness ? behind : within);
}

Sides sides_of(const BspPolygon& polygon, const Plane& plane) {
    int sides = within;
    for (const BspVertex& vertex : polygon) sides |= side_of(vertex.position, plane);
    return static_cast<Sides>(sides);
}

}  // namespace

/// A piece keeps the plane of its whole, since a sliver's own would be inexact.
struct BspTree::Face {
    BspPolygon polygon;
    Plane plane;

    /// Of a few faces' planes, the one that splits fewest and parts the rest most evenly, judged
    /// on a sample. Among many faces, upright planes through the middle compete too.
    static Plane best_splitter(std::span<const Face> faces) {
        constexpr std::size_t candidates = 6;
        constexpr std::size_t samples = 48;
        constexpr int split_cost = 4;  // against 1 for each face of imbalance
        const std::size_t stride = 1 + faces.size() / samples;

        Plane best = faces.front().plane;
        int least_cost = std::numeric_limits<int>::max();
        const auto consider = [&](const Plane& plane, bool holds_a_face) {
            std::array<int, 4> counts{};
            for (std::size_t i = 0; i < faces.size(); i += stride)
                ++counts[sides_of(faces[i].polygon, plane)];
            const int cost =
                split_cost * counts[across] + std::abs(counts[in_front] - counts[behind]);
            if (cost >= least_cost ||
                (!holds_a_face && std::min(counts[in_front], counts[behind]) == 0))
                return;
            least_cost = cost;
            best = plane;
        };
        if (faces.size() > samples) {
            Rect area;
            glm::dvec2 sum{};
            for (const Face& face : faces) {
                area.add(face.polygon.front().position);
                sum += glm::dvec2(face.polygon.front().position);
            }
            const glm::vec2 middle = sum / static_cast<double>(faces.size());
            consider(area.size().x > area.size().y ? Plane{{1, 0, 0}, -middle.x}
                                                   : Plane{{0, 1, 0}, -middle.y},
                     false);
        }
        for (std::size_t i = 0; i < faces.size(); i += 1 + faces.size() / candidates)
            consider(faces[i].plane, true);
        return best;
    }
};

std::array<BspPolygon, 2> split(const BspPolygon& polygon, const Plane& plane) {
    if (const Sides sides = sides_of(polygon, plane); sides != across)
        return sides == behind ? std::array{BspPolygon(), polygon}
                               : std::array{polygon, BspPolygon()};
    std::array<BspPolygon, 2> parts;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const BspVertex& from = polygon[i];
        const BspVertex& to = polygon[(i + 1) % polygon.size()];
        const Sides side = side_of(from.position, plane);
        if (side != behind) parts[0].push_back(from);
        if (side != in_front) parts[1].push_back(from);
        if ((side | side_of(to.position, plane)) != across) continue;
        // Always from the front, so that faces which share an edge cut it at the very same point.
        const BspVertex& a = side == in_front ? from : to;
        const BspVertex& b = side == in_front ? to : from;
        const float share = plane.distance_to(a.position) /
                            (plane.distance_to(a.position) - plane.distance_to(b.position));
        for (BspPolygon& part : parts)
            part.push_back({a.position + (b.position - a.position) * share,
                            a.attributes + (b.attributes - a.attributes) * share});
    }
    return parts;
}

Plane plane_of(const BspPolygon& polygon) {
    const glm::vec3 corner = polygon.front().position;
    glm::vec3 normal{};
    for (std::size_t i = 2; i < polygon.size(); ++i)
        normal += glm::cross(polygon[i - 1].position - corner, polygon[i].position - corner);
    normal = glm::normalize(normal);
    return {normal, -glm::dot(normal, corner)};
}

std::vector<BspPolygon> walls_of(std::span<const Prism> prisms, float floor) {
    std::vector<BspPolygon> walls;
    for (const Prism& prism : prisms)
        for_each_edge(prism.footprint, [&](glm::vec2 from, glm::vec2 to) {
            if (from != to && prism.height > floor)
                walls.push_back(
                    {{{from, floor}}, {{to, floor}}, {{to, prism.height}}, {{from, prism.height}}});
        });
    return walls;
}

BspTree::BspTree(std::vector<BspPolygon> polygons) {
    std::vector<Face> faces;
    for (BspPolygon& polygon : polygons) {
        const Plane plane = plane_of(polygon);
        faces.push_back({std::move(polygon), plane});
    }
    if (grow(std::move(faces)) == none) nodes_.push_back({{{1, 0, 0}, 0}, {none, none}, 0, 0});
}

std::size_t BspTree::bytes() const {
    std::size_t total = bytes_in(nodes_, polygons_);
    for (const BspPolygon& polygon : polygons_) total += bytes_in(polygon);
    return total;
}

BspTree::Link BspTree::grow(std::vector<Face> faces) {
    if (faces.empty()) return none;
    const Plane plane = Face::best_splitter(faces);
    const auto first = static_cast<std::uint32_t>(polygons_.size());
    std::array<std::vector<Face>, 2> sides;
    for (Face& face : faces) {
        const bool is_the_splitter =
            face.plane.normal == plane.normal && face.plane.offset == plane.offset;
        const Sides side = is_the_splitter ? within : sides_of(face.polygon, plane);
        if (side == within) {
            polygons_.push_back(std::move(face.polygon));
        } else if (side != across) {
            sides[side == in_front ? 0 : 1].push_back(std::move(face));
        } else {
            std::array<BspPolygon, 2> parts = split(face.polygon, plane);
            for (const int i : {0, 1}) sides[i].push_back({std::move(parts[i]), face.plane});
        }
    }
    faces = std::vector<Face>();

    const auto link = static_cast<Link>(nodes_.size());
    nodes_.push_back(
        {plane, {none, none}, first, static_cast<std::uint32_t>(polygons_.size()) - first});
    for (const int i : {0, 1}) {
        const Link child = grow(std::move(sides[i]));
        nodes_[link].sides[i] = child;
    }
    return link;
}

}  // namespace malecon
