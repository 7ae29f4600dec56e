// The triangle test is from Möller and Trumbore, "Fast, Minimum Storage Ray-Triangle Intersection".
#include "scenery_rays.hpp"

#include <algorithm>
#include <utility>

#include "mesh/scenery.hpp"

namespace malecon {
namespace {

std::vector<Rect> grounds_of_objects(const City& city) {
    std::vector<Rect> grounds;
    for (const StaticObject& object : city.objects) grounds.push_back(object.bounds.ground);
    return grounds;
}

}  // namespace

std::optional<float> share_to_triangle(const std::array<glm::vec3, 3>& corners, glm::vec3 from,
                                       glm::vec3 step) {
    const glm::vec3 one = corners[1] - corners[0];
    const glm::vec3 other = corners[2] - corners[0];
    const glm::vec3 across = glm::cross(step, other);
    const float volume = glm::dot(one, across);
    if (volume == 0) return std::nullopt;
    const glm::vec3 offset = from - corners[0];
    const glm::vec3 beside = glm::cross(offset, one);
    const float u = glm::dot(offset, across) / volume;
    const float v = glm::dot(step, beside) / volume;
    const float share = glm::dot(other, beside) / volume;
    return u >= 0 && v >= 0 && u + v <= 1 && share >= 0 ? std::optional(share) : std::nullopt;
}

std::optional<float> share_to_box(glm::vec3 least, glm::vec3 most, glm::vec3 from, glm::vec3 step) {
    float first = 0;
    float last = 1;
    for (int axis = 0; axis < 3; ++axis) {
        if (step[axis] == 0) {
            if (from[axis] < least[axis] || from[axis] > most[axis]) return std::nullopt;
            continue;
        }
        const float one = (least[axis] - from[axis]) / step[axis];
        const float other = (most[axis] - from[axis]) / step[axis];
        first = std::max(first, std::min(one, other));
        last = std::min(last, std::max(one, other));
    }
    return first <= last ? std::optional(first) : std::nullopt;
}

SceneryRays::SceneryRays(const City& city)
    : city_(city), index_(city.grid, grounds_of_objects(city)) {}

/// It goes a stretch at a time, so that nothing far behind the hit is meshed.
std::optional<SceneryRays::Hit> SceneryRays::first_hit(glm::vec3 from, glm::vec3 to) {
    const glm::vec3 step = to - from;
    const int stretches = 1 + static_cast<int>(glm::length(step) / grid_cell_size);
    const auto share_at = [&](int stretch) {
        return static_cast<float>(stretch) / static_cast<float>(stretches);
    };
    std::optional<Hit> hit;
    float nearest = 1;
    for (int i = 0; i < stretches && nearest > share_at(i); ++i) {
        Rect stretch;
        stretch.add(from + step * share_at(i));
        stretch.add(from + step * share_at(i + 1));
        index_.for_each_in(stretch, [&](std::uint32_t object) {
            const auto& [ground, bottom, top] = city_.objects[object].bounds;
            if (!share_to_box({ground.min, bottom}, {ground.max, top}, from, step * nearest))
                return;
            const float share = hierarchy_of(object).first_share(from, step, nearest);
            if (share < std::exchange(nearest, share))
                hit = {from + step * share, ObjectId{object}};
        });
    }
    return hit;
}

const SceneryRays::Hierarchy& SceneryRays::hierarchy_of(std::uint32_t object) {
    constexpr std::size_t most_known = 2000;
    if (const auto found = known_.find(object); found != known_.end()) return found->second;
    if (known_.size() == most_known) known_.clear();
    Hierarchy& made = known_[object];
    for (const std::vector<Vertex>& vertices : mesh_of(city_, ObjectId{object}).vertices)
        for (std::size_t i = 0; i < vertices.size(); i += 3)
            made.triangles.push_back(
                {vertices[i].position, vertices[i + 1].position, vertices[i + 2].position});
    if (!made.triangles.empty()) made.add_node(made.triangles);
    return made;
}

void SceneryRays::Hierarchy::add_node(std::span<Triangle> some) {
    constexpr std::size_t in_a_leaf = 6;
    constexpr float padding = 0.001f;  // metres, lest rounding let a ray past a flat box
    Node node{some[0][0], some[0][0], static_cast<std::uint32_t>(some.data() - triangles.data()),
              some.size() > in_a_leaf ? 0 : static_cast<std::uint32_t>(some.size()), 0};
    for (const Triangle& triangle : some)
        for (const glm::vec3 corner : triangle) {
            node.least = glm::min(node.least, corner - padding);
            node.most = glm::max(node.most, corner + padding);
        }
    const std::size_t number = nodes.size();
    nodes.push_back(node);
    if (node.count == 0) {
        const glm::vec3 size = node.most - node.least;
        const int level_axis = size.x > size.y ? 0 : 1;
        const int axis = size.z > size[level_axis] ? 2 : level_axis;
        std::ranges::nth_element(some, some.begin() + std::ssize(some) / 2, {},
                                 [&](const Triangle& t) { return (t[0] + t[1] + t[2])[axis]; });
        add_node(some.first(some.size() / 2));
        add_node(some.subspan(some.size() / 2));
    }
    nodes[number].next = static_cast<std::uint32_t>(nodes.size());
}

float SceneryRays::Hierarchy::first_share(glm::vec3 from, glm::vec3 step, float limit) const {
    for (std::size_t i = 0; i < nodes.size();) {
        const Node& node = nodes[i];
        if (!share_to_box(node.least, node.most, from, step * limit)) {
            i = node.next;
            continue;
        }
        for (const Triangle& triangle : std::span(triangles).subspan(node.first, node.count))
            limit = std::min(limit, share_to_triangle(triangle, from, step).value_or(limit));
        ++i;
    }
    return limit;
}

}  // namespace malecon
