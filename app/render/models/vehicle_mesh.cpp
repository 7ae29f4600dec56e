#include "vehicle_mesh.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <malecon/culling/shapes.hpp>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <map>
#include <span>

namespace malecon {
namespace {

using Face = std::array<VehicleVertex, 3>;

struct Bounds {
    glm::vec3 min{std::numeric_limits<float>::max()};
    glm::vec3 max{std::numeric_limits<float>::lowest()};

    void add(std::span<const VehicleVertex> vertices) {
        for (const VehicleVertex& vertex : vertices) {
            min = glm::min(min, vertex.position);
            max = glm::max(max, vertex.position);
        }
    }
    glm::vec3 size() const { return max - min; }
};

Bounds bounds_of(const VehicleMesh& mesh) {
    Bounds bounds;
    for (const VehiclePart& part : mesh) bounds.add(part.vertices);
    return bounds;
}

glm::vec3 across(const Face& triangle) {
    return glm::cross(triangle[1].position - triangle[0].position,
                      triangle[2].position - triangle[0].position);
}

glm::vec4 finish_of(std::string_view material, float shine, float glow) {
    constexpr std::array<std::string_view, 4> lamps{"headlamp", "tail-lamp", "left-indicator",
                                                    "right-indicator"};
    return {material == "paint" ? 1 : 0, shine, glow,
            (std::ranges::find(lamps, material) - lamps.begin() + 1) % 5};
}

void make_wheel(std::span<VehicleVertex> vertices, const Bounds& bounds) {
    for (VehicleVertex& vertex : vertices)
        vertex.hub = {(bounds.min + bounds.max) / 2.0f, bounds.size().z / 2};
}

VehicleMesh checked(VehicleMesh mesh, const std::filesystem::path& path) {
    if (const glm::vec3 size = bounds_of(mesh).size(); !(size.x > 0 && size.y > 0 && size.z > 0))
        refuse_model(path, "it has no solid shape");
    return mesh;
}

Face triangle_of(const tinyobj::attrib_t& numbers, std::span<const tinyobj::index_t> corners,
                 const tinyobj::material_t& material, const std::filesystem::path& path) {
    const auto entry = [&](const std::vector<float>& list, int index, std::size_t size) {
        if (index < 0 || size * (index + 1) > list.size())
            refuse_model(path, "a face names a vertex that the file lacks");
        return std::span(list).subspan(size * index, size);
    };
    const auto vector_in = [&](const std::vector<float>& list, int index) {
        const std::span<const float> v = entry(list, index, 3);
        return glm::vec3(v[2], v[0], v[1]);
    };
    Face triangle{};
    for (std::size_t i = 0; i < 3; ++i) {
        triangle[i].position = vector_in(numbers.vertices, corners[i].vertex_index);
        triangle[i].colour = {material.diffuse[0], material.diffuse[1], material.diffuse[2]};
        triangle[i].finish = finish_of(material.name, material.specular[0], material.emission[0]);
        if (corners[i].texcoord_index < 0) continue;
        const std::span<const float> uv = entry(numbers.texcoords, corners[i].texcoord_index, 2);
        triangle[i].uv = {uv[0], 1 - uv[1]};
    }
    for (std::size_t i = 0; i < 3; ++i)
        triangle[i].normal = corners[i].normal_index < 0
                                 ? glm::normalize(across(triangle))
                                 : vector_in(numbers.normals, corners[i].normal_index);
    return triangle;
}

/// Farther levels leave out the smallest triangles, up to a share of the surface that goes
/// unnoticed.
VehiclePart part_of(Bitmap texture, std::vector<Face> triangles) {
    constexpr std::array kept{1.1f, 0.95f, 0.85f};
    const auto weight = [](const Face& triangle) { return glm::length(across(triangle)); };
    std::ranges::stable_sort(triangles, std::greater(), [&](const Face& some) {
        return std::pair(some[0].finish.w > 0, weight(some));
    });
    float total = 0;
    for (const Face& triangle : triangles) total += weight(triangle);

    VehiclePart part{std::move(texture), {}};
    float so_far = 0;
    for (const Face& triangle : triangles) {
        part.vertices.insert(part.vertices.end(), triangle.begin(), triangle.end());
        for (std::size_t level = 0; level < kept.size(); ++level)
            part.counts[level] += so_far < kept[level] * total ? 3 : 0;
        so_far += weight(triangle);
    }
    return part;
}

void turn_to_the_front(const Gltf& model, std::vector<std::vector<glm::vec3>>& posed) {
    Rect whole;
    Rect front;
    for (std::size_t i = 0; i < posed.size(); ++i)
        for (const glm::vec2 point : posed[i]) {
            whole.add(point);
            if (model.nodes[model.pieces[i].node].name.find("front") != std::string::npos)
                front.add(point);
        }
    if (whole.size().x >= whole.size().y) return;
    const float way = !front.empty() && front.centre().y < whole.centre().y ? -1 : 1;
    for (std::vector<glm::vec3>& piece : posed)
        for (glm::vec3& point : piece) point = {way * point.y, -way * point.x, point.z};
}

}  // namespace

float size_of(const VehicleMesh& mesh) { return glm::length(bounds_of(mesh).size()); }

VehicleMesh fitted(VehicleMesh mesh, const VehicleModel& vehicle) {
    constexpr float most_stretch = 1.45f;
    const Bounds bounds = bounds_of(mesh);
    const glm::vec3 exact =
        glm::vec3(vehicle.length, vehicle.width, vehicle.height) / bounds.size();
    const glm::vec3 scale = glm::min(exact, std::min({exact.x, exact.y, exact.z}) * most_stretch);
    const glm::vec3 foot{glm::vec2(bounds.min + bounds.max) / 2.0f, bounds.min.z};
    for (VehiclePart& part : mesh)
        for (VehicleVertex& vertex : part.vertices) {
            if (vertex.hub.w == 0) {
                vertex.position = (vertex.position - foot) * scale;
                continue;
            }
            const glm::vec3 spoke = vertex.position - glm::vec3(vertex.hub);
            vertex.hub = {(glm::vec3(vertex.hub) - foot) * scale, vertex.hub.w * scale.z};
            vertex.position = glm::vec3(vertex.hub) +
                              spoke * glm::vec3(std::min(scale.x, scale.z), scale.y, scale.z);
        }
    return mesh;
}

VehicleMesh load_vehicle_mesh(const std::filesystem::path& path) {
    tinyobj::ObjReader reader;
    if (!reader.ParseFromFile(path.string()))
        refuse_model(path, reader.Error().substr(0, reader.Error().find('\n')));
    tinyobj::material_t bare{};
    bare.name = "paint";
    std::ranges::fill(bare.diffuse, 1.0f);

    std::map<std::string, std::vector<Face>> by_texture;
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        std::vector<std::pair<Face, std::string>> faces;
        Bounds bounds;
        for (std::size_t face = 0; face < shape.mesh.material_ids.size(); ++face) {
            const int id = shape.mesh.material_ids[face];
            const tinyobj::material_t& material = id < 0 ? bare : reader.GetMaterials()[id];
            faces.emplace_back(
                triangle_of(reader.GetAttrib(), std::span(shape.mesh.indices).subspan(3 * face, 3),
                            material, path),
                material.diffuse_texname);
            bounds.add(faces.back().first);
        }
        for (auto& [triangle, texture] : faces) {
            if (shape.name.starts_with("wheel")) make_wheel(triangle, bounds);
            std::ranges::replace(texture, '\\', '/');
            by_texture[texture].push_back(triangle);
        }
    }

    VehicleMesh mesh;
    for (auto& [texture, triangles] : by_texture)
        mesh.push_back(
            part_of(texture.empty() ? Bitmap() : load_bitmap(path.parent_path() / texture),
                    std::move(triangles)));
    return checked(std::move(mesh), path);
}

VehicleMesh vehicle_mesh_of(const Gltf& model, const std::filesystem::path& path) {
    constexpr float shine = 0.4f;
    std::vector<std::vector<glm::vec3>> posed = model.pose();
    turn_to_the_front(model, posed);
    std::vector<std::vector<Face>> faces(posed.size());
    std::vector<Bounds> by_node(model.nodes.size());
    for (std::size_t i = 0; i < posed.size(); ++i) {
        const Gltf::Piece& piece = model.pieces[i];
        for (std::size_t first = 0; first < piece.corners.size(); first += 3) {
            Face triangle{};
            for (std::size_t k = 0; k < 3; ++k) {
                const std::uint32_t vertex = piece.corners[first + k];
                triangle[k] = {posed[i][vertex],
                               {},
                               model.colour_at(piece, vertex),
                               finish_of(piece.material, shine, 0),
                               {},
                               piece.image ? glm::vec2(piece.uvs[vertex]) : glm::vec2()};
            }
            if (!(glm::length(across(triangle)) > 0)) continue;
            for (VehicleVertex& vertex : triangle) vertex.normal = glm::normalize(across(triangle));
            by_node[piece.node].add(faces[i].emplace_back(triangle));
        }
    }

    std::map<std::optional<std::size_t>, std::vector<Face>> by_image;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const Gltf::Piece& piece = model.pieces[i];
        for (Face& triangle : faces[i]) {
            if (model.nodes[piece.node].name.find("wheel") != std::string::npos)
                make_wheel(triangle, by_node[piece.node]);
            by_image[piece.image].push_back(triangle);
        }
    }
    VehicleMesh mesh;
    for (auto& [image, triangles] : by_image)
        mesh.push_back(part_of(image ? model.images[*image] : Bitmap(), std::move(triangles)));
    return checked(std::move(mesh), path);
}

}  // namespace malecon
