// Draws in one of the editor's views, by places in the city.
#pragma once

#include <malecon/engine/style.hpp>

#include "desktop/panels/theme.hpp"
#include "editor/viewpoint.hpp"

namespace malecon {

constexpr Ink ink(Colour colour, float brightness = 1, std::uint32_t alpha = 255) {
    const auto channel = [&](std::uint8_t value) {
        return static_cast<std::uint32_t>(std::min(static_cast<float>(value) * brightness, 255.0f));
    };
    return ink(channel(colour.red) << 16 | channel(colour.green) << 8 | channel(colour.blue),
               alpha);
}

/// While it lives, all that is drawn under the panels keeps within its view.
class Pen {
public:
    /// Both must outlive it.
    Pen(const Outlook& seen, const Ground& land);
    Pen(const Pen&) = delete;
    Pen& operator=(const Pen&) = delete;
    ~Pen();

    /// Widths and radii are in points, unless they are said to be in metres.
    void line(glm::vec3 from, glm::vec3 to, Ink colour, float width = 1) const;
    /// Along the ground, so many metres above it.
    void path(std::span<const glm::vec2> places, bool is_closed, Ink colour, float width = 1,
              float rise = 0) const;
    void ring(glm::vec2 middle, float metres, Ink colour) const;
    void arrow(glm::vec2 from, glm::vec2 toward, Ink colour) const;
    void dot(glm::vec3 place, float radius, Ink colour) const;
    void label(glm::vec3 place, const std::string& text) const;
    /// A convex face.
    void face(std::span<const glm::vec3> corners, Ink colour) const;

    const Outlook& outlook;
    const Ground& ground;
    ImDrawList& list;
};

}  // namespace malecon
