#pragma once

#include <filesystem>
#include <glm/vec3.hpp>
#include <vector>

namespace malecon {

/// In metres from the middle of the footprint: x forward, y left, z up.
struct VehicleVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec3 colour;
    glm::vec3
        finish;  // from 0 to 1: how much the car's paint tints it, how it shines, how it glows
};

/// Reads an OBJ file with Y up and Z forward. Its material "paint" takes each car's colour.
/// Three vertices to a triangle. Throws InputError.
std::vector<VehicleVertex> load_vehicle_mesh(const std::filesystem::path& path);

}  // namespace malecon
