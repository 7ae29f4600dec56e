// Draws Dear ImGui's lists. In software, drawing the panels would take a fifth of each frame, so a
// picture of each is kept, and is drawn again only so often.
#pragma once

#include <imgui.h>

#include <map>

#include "render/canvas.hpp"

namespace malecon {

class PanelPictures {
public:
    /// Onto the window. While the user `is_working` the panels, every one is up to date.
    void draw(const ImDrawData& lists, bool is_working);

private:
    struct Kept {
        std::optional<Canvas> canvas;
        glm::ivec2 corner{};  // its top left, in pixels
        double due = 0;       // by ImGui's clock
        int frame = 0;        // on which it was last shown
    };

    std::map<const ImDrawList*, Kept> kept_;
    Program copy_{"screen.vert", "enlarge.frag"};
};

}  // namespace malecon
