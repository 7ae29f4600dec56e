#include "vehicle_mesh.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <malecon/engine/error.hpp>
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

[[noreturn]] void refuse(const std::filesystem::path& path, std::string_view cause) {
    throw InputError(
        fmt::format("{} is not a usable model: {}. Export it again as OBJ.", path.string(), cause));
}

glm::vec3 across(const Face& triangle) {
    return glm::cross(triangle[1].position - triangle[0].position,
                      triangle[2].position - triangle[0].position);
}

Face triangle_of(const tinyobj::attrib_t& numbers, std::span<const tinyobj::index_t> corners,
                 const tinyobj::material_t& material, const std::filesystem::path& path) {
    constexpr std::array<std::string_view, 4> lamps{"headlamp", "tail-lamp", "left-indicator",
                                                    "right-indicator"};
    const auto lamp =
        static_cast<float>((std::ranges::find(lamps, material.name) - lamps.begin() + 1) % 5);
    const auto entry = [&](const std::vector<float>& list, int index, std::size_t size) {
        if (index < 0 || size * (index + 1) > list.size())
            refuse(path, "a face names a vertex that the file lacks");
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
        triangle[i].finish = {material.name == "paint" ? 1 : 0, material.specular[0],
                              material.emission[0], lamp};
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
VehiclePart part_of(std::filesystem::path texture, std::vector<Face> triangles) {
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

/// Stretches the body a little if need be, but keeps the wheels round.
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

}  // namespace

VehicleMesh load_vehicle_mesh(const std::filesystem::path& path) {
    tinyobj::ObjReader reader;
    if (!reader.ParseFromFile(path.string()))
        refuse(path, reader.Error().substr(0, reader.Error().find('\n')));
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
            for (VehicleVertex& vertex : triangle)
                if (shape.name.starts_with("wheel"))
                    vertex.hub = {(bounds.min + bounds.max) / 2.0f, bounds.size().z / 2};
            std::ranges::replace(texture, '\\', '/');
            by_texture[texture].push_back(triangle);
        }
    }

    VehicleMesh mesh;
    for (auto& [texture, triangles] : by_texture)
        mesh.push_back(
            part_of(texture.empty() ? std::filesystem::path() : path.parent_path() / texture,
                    std::move(triangles)));
    if (const glm::vec3 size = bounds_of(mesh).size(); !(size.x > 0 && size.y > 0 && size.z > 0))
        refuse(path, "it has no solid shape");
    return mesh;
}

std::vector<VehicleMesh> load_vehicle_meshes(const std::filesystem::path& folder) {
    std::error_code error;
    std::map<std::string, VehicleMesh> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error))
        if (entry.path().extension() == ".obj" || entry.path().extension() == ".OBJ")
            files[entry.path().stem().string()] = load_vehicle_mesh(entry.path());
    if (files.empty())
        throw InputError(
            fmt::format("{} {}. Give a folder of OBJ files.", folder.string(),
                        error ? "cannot be opened: " + error.message() : "holds no model"));

    // The files and the kinds are paired off in order of size.
    std::vector<const VehicleMesh*> by_size;
    for (const auto& [name, mesh] : files) by_size.push_back(&mesh);
    std::ranges::stable_sort(
        by_size, {}, [](const VehicleMesh* mesh) { return glm::length(bounds_of(*mesh).size()); });
    std::vector<VehicleMesh> meshes;
    for (const VehicleModel& vehicle : vehicle_models) {
        const auto smaller = static_cast<std::size_t>(std::ranges::count_if(
            vehicle_models,
            [&](const VehicleModel& other) { return other.height < vehicle.height; }));
        const auto namesake = files.find(std::string(vehicle.name));
        meshes.push_back(fitted(namesake != files.end()
                                    ? namesake->second
                                    : *by_size[smaller * by_size.size() / vehicle_models.size()],
                                vehicle));
    }
    return meshes;
}

}  // namespace malecon
