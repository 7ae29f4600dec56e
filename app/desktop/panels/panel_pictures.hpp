// Draws Dear ImGui's lists. In software, drawing the panels would take a fifth of each frame, so a
// picture of each is kept, and is drawn again only so often.
#pragma once

#include <imgui.h>

#include <map>
#include <optional>

#include "render/canvas.hpp"

namespace malecon {

class PanelPictures {
public:
    /// While the user `is_working` the panels, every one is brought up to date.
    void update(const ImDrawData& lists, bool is_working);
    /// The parts of the window that they hide. Their backgrounds must be opaque.
    std::vector<Viewport> covered() const;
    /// Onto the window.
    void draw(const ImDrawData& lists) const;

private:
    struct Kept {
        Viewport viewport() const;
        /// Clear of its round corners.
        Viewport opaque_part() const;

        std::optional<Canvas> canvas;
        glm::ivec2 corner{};  // its top left, in pixels
        double due = 0;       // by ImGui's clock
        int frame = 0;        // on which it was last shown
    };

    std::map<const ImDrawList*, Kept> kept_;
    Program copy_{"screen.vert", "enlarge.frag"};
};

}  // namespace malecon
