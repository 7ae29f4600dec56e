#include "indexed_mesh.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <unordered_map>

namespace malecon {
namespace {

using VertexBytes = std::array<char, sizeof(PackedVertex)>;

VertexBytes packed(const Vertex& vertex) {
    const auto byte = [](float share) {
        return static_cast<std::int8_t>(std::lround(127 * share));
    };
    const auto& [position, normal, colour, is_indoors, detail, paint] = vertex;
    return std::bit_cast<VertexBytes>(
        PackedVertex{position,
                     {byte(normal.x), byte(normal.y), byte(normal.z), byte(is_indoors ? 1 : 0)},
                     colour,
                     paint.bare,
                     std::bit_cast<std::array<float, 4>>(detail),
                     paint.trim,
                     paint.upper,
                     paint.joinery,
                     paint.ground});
}

constexpr std::size_t size_classes = Cluster().small_counts.size();

/// 0 for what is under `smallest`, and then one more for each doubling.
std::size_t size_class_of(float square_metres) {
    const float doublings = std::log2(square_metres / Cluster::smallest) + 1;
    return static_cast<std::size_t>(std::clamp(doublings, 0.0f, static_cast<float>(size_classes)));
}

struct Facet {
    std::array<Vertex, 3> corners;
    Box bounds;
    std::size_t size_class;
};

/// Halves them across their longer side, until each part is small.
void sort_into_clusters(std::span<Facet*> triangles, std::vector<Cluster>& clusters) {
    constexpr std::size_t most = 100;
    Cluster cluster{.bounds = {}, .count = static_cast<int>(triangles.size())};
    Rect middles;
    for (const Facet* triangle : triangles) {
        cluster.bounds.add(triangle->bounds);
        middles.add(triangle->bounds.ground.centre());
        for (int& count : std::span(cluster.small_counts).subspan(triangle->size_class)) ++count;
    }
    if (triangles.size() <= most) {
        std::ranges::stable_sort(triangles, std::greater(), &Facet::size_class);
        return clusters.push_back(cluster);
    }
    const int axis = middles.size().x > middles.size().y ? 0 : 1;
    const auto half = std::ssize(triangles) / 2;
    std::ranges::nth_element(triangles, triangles.begin() + half, {},
                             [&](const Facet* one) { return one->bounds.ground.centre()[axis]; });
    std::ranges::sort(triangles.first(half));  // the order in which they were made
    std::ranges::sort(triangles.subspan(half));
    sort_into_clusters(triangles.first(half), clusters);
    sort_into_clusters(triangles.subspan(half), clusters);
}

std::vector<Cluster> sort_into_clusters(std::vector<Vertex>& vertices, bool puts_small_last) {
    std::vector<Facet> triangles;
    triangles.reserve(vertices.size() / 3);
    std::vector<Facet*> order;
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
    if (!order.empty()) sort_into_clusters(order, clusters);
    auto out = vertices.begin();
    for (const Facet* triangle : order) out = std::ranges::copy(triangle->corners, out).out;
    return clusters;
}

/// A triangle of one colour and one normal takes both from its last corner. So its other two may be
/// any vertices at those places, which leaves about one vertex to each face.
void share_corners(std::vector<Vertex>& vertices) {
    using Place = std::array<float, 3>;
    const auto place_of = [](const Vertex& vertex) {
        return Place{vertex.position.x, vertex.position.y, vertex.position.z};
    };
    std::map<Place, Vertex> lasts;
    for (std::size_t i = 0; i < vertices.size(); i += 3) {
        const std::span corners = std::span(vertices).subspan(i, 3);
        const auto cost = [&](const Vertex& corner) {
            const auto last = lasts.find(place_of(corner));
            if (last == lasts.end()) return 1;
            return last->second.normal == corner.normal && last->second.colour == corner.colour ? 0
                                                                                                : 2;
        };
        std::ranges::rotate(corners, std::ranges::min_element(corners, {}, cost) + 1);
        lasts.try_emplace(place_of(corners[2]), corners[2]);
    }
    for (std::size_t i = 0; i < vertices.size(); ++i)
        if (i % 3 != 2)
            vertices[i] = lasts.try_emplace(place_of(vertices[i]), vertices[i]).first->second;
}

}  // namespace

int Cluster::count_under(float square_metres) const {
    return square_metres < smallest ? 0 : small_counts[size_class_of(square_metres) - 1];
}

IndexedMesh indexed_mesh_of(const City& city, ObjectId object) {
    Mesh mesh = mesh_of(city, object);
    IndexedMesh shared{{}, std::move(mesh.letterings)};
    const bool is_street = city.objects[index_of(object)].kind == StaticObject::Kind::street_tile;
    for (std::size_t material = 0; material < material_count; ++material) {
        auto& [vertices, corners, clusters] = shared.triangles[material];
        const bool is_furniture = is_street && material == index_of(Material::plain);
        clusters = sort_into_clusters(mesh.vertices[material], is_furniture);
        if (is_furniture) share_corners(mesh.vertices[material]);
        std::vector<VertexBytes> all(mesh.vertices[material].size());
        std::ranges::transform(mesh.vertices[material], all.begin(), packed);
        std::unordered_map<std::string_view, std::uint32_t> numbers(all.size());
        for (const VertexBytes& vertex : all) {
            const std::string_view bytes(vertex.data(), stride_of(static_cast<Material>(material)));
            const auto [known, is_new] = numbers.try_emplace(bytes, numbers.size());
            if (is_new) vertices += bytes;
            corners.push_back(known->second);
        }
    }
    return shared;
}

}  // namespace malecon
