// A glTF 2.0 model, and the poses that its animations give it.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

#include <optional>
#include <span>
#include <string>

#include "bitmap.hpp"

namespace malecon {

struct Gltf {
    /// The triangles of one node that share a material.
    struct Piece {
        std::size_t node = 0;
        std::string material;  // its name, in small letters
        glm::vec3 colour{1};   // sRGB
        std::optional<std::size_t> image;
        std::vector<std::uint32_t> corners;
        // By vertex. The last four may be empty.
        std::vector<glm::vec4> positions;
        std::vector<glm::vec4> uvs;
        std::vector<glm::vec4> tints;  // linear
        std::vector<glm::vec4> joints;
        std::vector<glm::vec4> weights;
    };
    struct Node {
        std::string name;                   // in small letters
        std::optional<std::size_t> parent;  // which comes earlier
        glm::mat4 fixed{1};
        /// Its translation, its rotation and its scale.
        std::array<glm::vec4, 3> placing{{{0, 0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1, 0}}};
        /// Of its skin: each joint's node, and the inverse of its place at binding.
        std::vector<std::pair<std::size_t, glm::mat4>> joints;
    };
    struct Channel {
        std::size_t node;
        std::size_t target;  // in `Node::placing`
        bool is_stepped;
        std::vector<float> times;
        std::vector<glm::vec4> values;
    };
    struct Animation {
        std::string name;  // in small letters
        float seconds = 0;
        std::vector<Channel> channels{};
    };

    /// Of .gltf or .glb. Throws InputError.
    static Gltf read(const std::filesystem::path& path);

    /// That with the shortest name which holds the word; null if there is none.
    const Animation* animation_of(std::string_view word) const;
    /// For each piece, its vertices as x forward, y left and z up. With no animation, at rest.
    std::vector<std::vector<glm::vec3>> pose(const Animation* animation = nullptr,
                                             float seconds = 0) const;
    glm::vec3 colour_at(const Piece& piece, std::uint32_t vertex) const;

    std::vector<Piece> pieces;
    std::vector<Node> nodes;
    std::vector<Animation> animations;
    std::vector<Bitmap> images;
    std::vector<std::filesystem::path> files;  // beside it, that it names
};

bool is_gltf(const std::filesystem::path& path);
/// Throws InputError.
[[noreturn]] void refuse_model(const std::filesystem::path& path, std::string_view cause);

}  // namespace malecon
