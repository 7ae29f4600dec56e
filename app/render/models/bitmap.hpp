#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <filesystem>
#include <vector>

namespace malecon {

/// By default, one white pixel.
struct Bitmap {
    glm::ivec2 size{1, 1};
    std::vector<std::uint8_t> pixels{255, 255, 255, 255};  // red, green, blue, alpha; top row first
    std::filesystem::path file{};  // that it came from, if it has one of its own

    bool is_plain() const { return pixels == Bitmap().pixels; }
    /// It repeats beyond 0 and 1.
    glm::vec3 at(glm::vec2 uv) const;
};

/// Throws InputError.
Bitmap load_bitmap(const std::filesystem::path& path);

}  // namespace malecon
