#include "vehicle_mesh.hpp"

#include <fmt/core.h>
#include <tiny_obj_loader.h>
#include <malecon/engine/error.hpp>

namespace malecon {

std::vector<VehicleVertex> load_vehicle_mesh(const std::filesystem::path& path) {
    const auto refuse = [&](std::string_view cause) {
        return InputError(fmt::format(
            "{} is not a usable model: {}. Export it again, with normals and materials.",
            path.string(), cause));
    };
    tinyobj::ObjReader reader;
    if (!reader.ParseFromFile(path.string())) throw refuse(reader.Error());
    const auto vector_in = [&](const std::vector<float>& numbers, int index) {
        if (index < 0 || std::size_t{3} * index >= numbers.size())
            throw refuse("a face lacks a vertex or a normal");
        const std::size_t x = std::size_t{3} * index;
        return glm::vec3(numbers[x + 2], numbers[x], numbers[x + 1]);
    };

    std::vector<VehicleVertex> vertices;
    for (const tinyobj::shape_t& shape : reader.GetShapes())
        for (std::size_t i = 0; i < shape.mesh.indices.size(); ++i) {
            const int material_id = shape.mesh.material_ids[i / 3];
            if (material_id < 0) throw refuse("a face has no material");
            const tinyobj::material_t& material = reader.GetMaterials()[material_id];
            vertices.push_back(
                {vector_in(reader.GetAttrib().vertices, shape.mesh.indices[i].vertex_index),
                 vector_in(reader.GetAttrib().normals, shape.mesh.indices[i].normal_index),
                 {material.diffuse[0], material.diffuse[1], material.diffuse[2]},
                 {material.name == "paint" ? 1 : 0, material.specular[0], material.emission[0]}});
        }
    return vertices;
}

}  // namespace malecon
