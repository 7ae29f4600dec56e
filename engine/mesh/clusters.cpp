#include "clusters.hpp"

#include <algorithm>

namespace malecon {
namespace {

constexpr std::size_t size_classes = Cluster().small_counts.size();

/// 0 for what is under `smallest`, and then one more for each doubling.
std::size_t size_class_of(float square_metres) {
    const float doublings = std::log2(square_metres / Cluster::smallest) + 1;
    return static_cast<std::size_t>(std::clamp(doublings, 0.0f, static_cast<float>(size_classes)));
}

struct Sliver {
    std::array<Vertex, 3> corners;
    Box bounds;
    std::size_t size_class;
};

/// Halves them across their longer side, until each part is small.
void halve(std::span<Sliver*> triangles, std::vector<Cluster>& clusters) {
    constexpr std::size_t most = 100;
    Cluster cluster{.bounds = {}, .count = static_cast<int>(triangles.size())};
    Rect middles;
    for (const Sliver* triangle : triangles) {
        cluster.bounds.add(triangle->bounds);
        middles.add(triangle->bounds.ground.centre());
        for (int& count : std::span(cluster.small_counts).subspan(triangle->size_class)) ++count;
    }
    if (triangles.size() <= most) {
        std::ranges::stable_sort(triangles, std::greater(), &Sliver::size_class);
        return clusters.push_back(cluster);
    }
    const int axis = middles.size().x > middles.size().y ? 0 : 1;
    const auto half = std::ssize(triangles) / 2;
    std::ranges::nth_element(triangles, triangles.begin() + half, {},
                             [&](const Sliver* one) { return one->bounds.ground.centre()[axis]; });
    std::ranges::sort(triangles.first(half));  // the order in which they were made
    std::ranges::sort(triangles.subspan(half));
    halve(triangles.first(half), clusters);
    halve(triangles.subspan(half), clusters);
}

}  // namespace

int Cluster::count_under(float square_metres) const {
    return square_metres < smallest ? 0 : small_counts[size_class_of(square_metres) - 1];
}

std::vector<Cluster> sort_into_clusters(std::vector<Vertex>& vertices, bool puts_small_last) {
    std::vector<Sliver> triangles;
    triangles.reserve(vertices.size() / 3);
    std::vector<Sliver*> order;
    for (std::size_t i = 0; i < vertices.size(); i += 3) {
        const std::array corners{vertices[i], vertices[i + 1], vertices[i + 2]};
        Box box;
        for (const Vertex& corner : corners)
            box.add({Rect::around(corner.position, 0), corner.position.z, corner.position.z});
        const glm::vec3 first = corners[0].position;
        const float area =
            glm::length(glm::cross(corners[1].position - first, corners[2].position - first)) / 2;
        triangles.push_back({corners, box, puts_small_last ? size_class_of(area) : size_classes});
        order.push_back(&triangles.back());
    }
    std::vector<Cluster> clusters;
    if (!order.empty()) halve(order, clusters);
    auto out = vertices.begin();
    for (const Sliver* triangle : order) out = std::ranges::copy(triangle->corners, out).out;
    return clusters;
}

}  // namespace malecon
