// A window with an OpenGL 3.3 context, which is current while the window lives.
#pragma once

#include <SDL.h>
#include <glm/vec2.hpp>

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace malecon {

class Window {
public:
    /// Without a display, SDL makes it off screen.
    static Window on_screen(glm::ivec2 size);
    /// Only a context, for drawing on a Canvas.
    static Window offscreen();
    /// Whether the window that is open can be seen.
    static bool has_display();

    /// In pixels.
    glm::ivec2 size() const;
    void set_title(const std::string& title);
    /// With several `screens`, it spans that many displays if they stand in a row.
    void set_full_screen(bool is_full, int screens = 1);
    /// From now on, pictures come no faster than the display shows them.
    void keep_to_refresh_rate();
    void keep_to(int fps) { shortest_frame_ = std::chrono::nanoseconds(1'000'000'000 / fps); }
    /// Seconds from one picture to the next, at best.
    double period() const;
    void show_picture();

    SDL_Window* handle() const { return window_.get(); }

private:
    Window(glm::ivec2 size, std::uint32_t flags);

    struct Close {
        void operator()(SDL_Window* window) const;
    };
    std::unique_ptr<SDL_Window, Close> window_;
    bool is_full_ = false;
    std::optional<SDL_Rect> before_spanning_;
    std::chrono::steady_clock::duration shortest_frame_{};
    std::chrono::steady_clock::time_point last_shown_;
};

/// Around the leftmost `count` displays that are alike and stand edge to edge, if there are any.
std::optional<SDL_Rect> row_of_displays(std::vector<SDL_Rect> displays, int count);

/// A file among the shaders and assets, whether the program is installed or only built.
std::filesystem::path data_file(const std::filesystem::path& name);

}  // namespace malecon
