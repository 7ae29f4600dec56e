// A binary space partition of convex polygons, after Fuchs, Kedem and Naylor, "On Visible Surface
// Generation by A Priori Tree Structures".
#pragma once

#include <glm/vec4.hpp>
#include <malecon/culling/shapes.hpp>

namespace malecon {

struct BspVertex {
    glm::vec3 position;
    glm::vec4 attributes{};  // such as a colour; a split interpolates them
};

/// Flat and convex, anticlockwise from its front.
using BspPolygon = std::vector<BspVertex>;

/// The parts in front of `plane` and behind it; one may be empty. What lies in it is in front.
std::array<BspPolygon, 2> split(const BspPolygon& polygon, const Plane& plane);
Plane plane_of(const BspPolygon& polygon);
/// The sides of the prisms, facing out, from the height `floor` up.
std::vector<BspPolygon> walls_of(std::span<const Prism> prisms, float floor);

class BspTree {
public:
    using Link = std::uint32_t;
    static constexpr Link none = ~Link{0};

    struct Node {
        Plane plane;
        std::array<Link, 2> sides;    // front and back; they come after it in the list
        std::uint32_t first_polygon;  // of those in the plane
        std::uint32_t polygon_count;
    };
    enum class Order : std::uint8_t { near_to_far, far_to_near };

    explicit BspTree(std::vector<BspPolygon> polygons);

    /// The root first. There is one even if there are no polygons.
    std::span<const Node> nodes() const { return nodes_; }
    std::span<const BspPolygon> polygons_of(const Node& node) const {
        return std::span(polygons_).subspan(node.first_polygon, node.polygon_count);
    }
    std::size_t bytes() const;

    /// Calls `visit(polygon)` so that none hides an earlier one from `eye`, or a later one if the
    /// order is far to near. Skips each subtree for which `enter(link)` is false.
    template <class Enter, class Visit>
    void walk(glm::vec3 eye, Order order, Enter&& enter, Visit&& visit, Link link = 0) const {
        if (link == none || !enter(link)) return;
        const Node& node = nodes_[link];
        const bool front_first =
            (node.plane.distance_to(eye) >= 0) == (order == Order::near_to_far);
        walk(eye, order, enter, visit, node.sides[front_first ? 0 : 1]);
        for (const BspPolygon& polygon : polygons_of(node)) visit(polygon);
        walk(eye, order, enter, visit, node.sides[front_first ? 1 : 0]);
    }

private:
    struct Face;
    Link grow(std::vector<Face> faces);

    std::vector<Node> nodes_;
    std::vector<BspPolygon> polygons_;
};

}  // namespace malecon
