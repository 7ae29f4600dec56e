// Dear ImGui, set up for a window.
#pragma once

#include <functional>

#include "base/stopwatch.hpp"
#include "panel_pictures.hpp"
#include "render/typesetter.hpp"
#include "render/window.hpp"

namespace malecon {

class Gui {
public:
    explicit Gui(const Window& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Passes an event on. True for a key that is being typed into a panel.
    bool takes(const SDL_Event& event);
    /// Draws the widgets that `show` lays out over the window's picture. In software, it may
    /// leave `show` uncalled and draw the last ones again.
    void interact(const std::function<void()>& show);
    /// The same, with no input, over a picture of any size.
    void paint(glm::ivec2 size, const std::function<void()>& show);

private:
    /// Panels grow with the window, and are as sharp as the display allows.
    void fit_to_screen();

    SDL_Window* window_;
    glm::vec2 fit_{};  // the scale and the density
    Typesetter typesetter_;
    std::optional<PanelPictures> pictures_;  // in software
    Stopwatch since_input_;
    Stopwatch since_layout_;
};

}  // namespace malecon
