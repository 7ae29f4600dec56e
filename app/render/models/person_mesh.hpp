// A person's model, with its animations worked out beforehand as rows of vertices. The graphics
// card then only blends rows, however the model was rigged.
#pragma once

#include <malecon/traffic/car.hpp>

#include "gltf.hpp"

namespace malecon {

enum class Gait : std::uint8_t { idle, walk, run };  // a cyclist rides in both of the last two

struct PersonMesh {
    static constexpr std::size_t steps = 24;  // in a cycle, which takes one more row
    static constexpr std::size_t rows = 3 * (steps + 1);
    /// Metres from which each level of detail is drawn.
    static constexpr std::array level_distances{0.0f, 20.0f, 50.0f, 120.0f};

    /// In metres from between the feet: x forward, y left, z up. Three to a triangle.
    glm::vec3 position(Gait gait, std::size_t step, std::size_t vertex) const {
        return poses[(static_cast<std::size_t>(gait) * (steps + 1) + step) * colours.size() +
                     vertex];
    }

    /// By row and then by vertex: a position, and its face's normal packed as three bytes.
    std::vector<glm::vec4> poses;
    /// By vertex. The fourth number, if not 0, says which of a person's own colours replaces it:
    /// that of their skin, hair, top, trousers or paint.
    std::vector<glm::vec4> colours;
    /// Where the vertices of each level begin, and the last end.
    std::array<int, level_distances.size() + 1> levels{};
    /// By gait, how long a cycle is: in seconds for the first, and in metres for the others.
    std::array<float, 3> cycles{};
};

/// Scaled to the height of `person`. It takes the animations whose names hold "idle", "walk", "run"
/// and "ride". Throws InputError, which names `path`.
PersonMesh person_mesh_of(const Gltf& model, Look person, const std::filesystem::path& path);

/// Whether it is shaped like somebody on foot, rather than like a vehicle.
bool is_upright(const Gltf& model);

}  // namespace malecon
