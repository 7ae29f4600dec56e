// Vehicles from OBJ and glTF files, which have Y up and Z forward.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <malecon/traffic/car.hpp>

#include <filesystem>
#include <vector>

#include "gltf.hpp"

namespace malecon {

/// In metres from the middle of the footprint: x forward, y left, z up.
struct VehicleVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec3 colour;
    /// From 0 to 1: how much the car's paint tints it, how it shines, how it glows. Then its lamp:
    /// 0 none, 1 head, 2 tail, 3 left indicator, 4 right.
    glm::vec4 finish;
    glm::vec4 hub;  // of its wheel, and that wheel's radius; 0 on the body
    glm::vec2 uv;
};

/// Metres from which each level of detail is drawn.
constexpr std::array detail_distances{0.0f, 55.0f, 150.0f};

/// The faces of a vehicle that share a texture.
struct VehiclePart {
    Bitmap texture;
    std::vector<VehicleVertex> vertices;  // three to a triangle, those that matter most first
    std::array<int, detail_distances.size()> counts{};  // of the vertices at each level of detail
};

using VehicleMesh = std::vector<VehiclePart>;

/// The material "paint" takes each car's colour, and "headlamp", "tail-lamp", "left-indicator" and
/// "right-indicator" light up. Objects or groups whose names begin with "wheel" roll, and steer if
/// they are in front. Throws InputError.
VehicleMesh load_vehicle_mesh(const std::filesystem::path& path);

/// The same, of a model at rest. One that lies along X is turned, so that any node with "front" in
/// its name is in front. Any with "wheel" in its name rolls.
VehicleMesh vehicle_mesh_of(const Gltf& model, const std::filesystem::path& path);

/// Metres from corner to corner.
float size_of(const VehicleMesh& mesh);
/// Stretches the body a little if need be, but keeps the wheels round.
VehicleMesh fitted(VehicleMesh mesh, const VehicleModel& vehicle);

}  // namespace malecon
