#include "bitmap.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <malecon/engine/error.hpp>
#include <stb_image.h>

#include <memory>

namespace malecon {

glm::vec3 Bitmap::at(glm::vec2 uv) const {
    const glm::ivec2 pixel = glm::min(glm::ivec2(glm::fract(uv) * glm::vec2(size)), size - 1);
    const std::size_t first = 4 * (static_cast<std::size_t>(pixel.y) * size.x + pixel.x);
    return glm::vec3(pixels[first], pixels[first + 1], pixels[first + 2]) / 255.0f;
}

Bitmap load_bitmap(const std::filesystem::path& path) {
    glm::ivec2 size{};
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load(path.c_str(), &size.x, &size.y, nullptr, 4), stbi_image_free);
    if (!pixels)
        throw InputError(fmt::format("{} cannot be read as a texture: {}. Put a PNG or JPEG there.",
                                     path.string(), stbi_failure_reason()));
    return {size, {pixels.get(), pixels.get() + std::size_t{4} * size.x * size.y}, path};
}

}  // namespace malecon
