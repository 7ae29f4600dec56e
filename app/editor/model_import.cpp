#include "model_import.hpp"

#include <fmt/format.h>

#include "edit/tools.hpp"
#include "render/models/vehicle_mesh.hpp"

namespace malecon {

Value part_from(const std::filesystem::path& path) {
    constexpr std::size_t most_triangles = 10'000;
    constexpr float largest = 300;  // metres; one that is larger is surely in other units
    constexpr float handy = 10;
    const VehicleMesh mesh =
        is_gltf(path) ? vehicle_mesh_of(Gltf::read(path), path) : load_vehicle_mesh(path);
    const float scale = size_of(mesh) > largest ? handy / size_of(mesh) : 1;
    std::vector<Facet> facets;
    for (const VehiclePart& part : mesh)
        for (std::size_t i = 0; i < part.vertices.size(); i += 3) {
            const std::span<const VehicleVertex> corners = std::span(part.vertices).subspan(i, 3);
            const glm::u8vec3 rgb =
                255.0f * glm::clamp(corners[0].colour *
                                        part.texture.at(
                                            (corners[0].uv + corners[1].uv + corners[2].uv) / 3.0f),
                                    0.0f, 1.0f);
            facets.push_back({{corners[0].position * scale, corners[1].position * scale,
                               corners[2].position * scale},
                              {rgb.r, rgb.g, rgb.b}});
        }
    if (facets.size() > most_triangles)
        refuse_model(path, fmt::format("it has {} triangles, and an object may have {}",
                                       facets.size(), most_triangles));
    return part_of(facets);
}

}  // namespace malecon
