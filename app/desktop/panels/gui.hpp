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
    /// In software, panels cost less if they are kept as pictures; but not if every frame changes
    /// them.
    enum class Redraw : std::uint8_t { now_and_then, always };

    explicit Gui(const Window& window, Redraw redraw = Redraw::now_and_then);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Passes an event on. True for a key that is being typed into a panel.
    bool takes(const SDL_Event& event);
    /// Has `show` lay out the widgets. In software, it may keep the last ones instead. Returns the
    /// parts of the window that they will hide.
    std::vector<Viewport> interact(const std::function<void()>& show);
    /// The next layout is not to be put off.
    void hurry() { is_hurried_ = true; }
    /// Draws those over the window's picture.
    void draw() const;
    /// Both, with no input, over a picture of any size.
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
    bool is_hurried_ = false;
};

}  // namespace malecon
