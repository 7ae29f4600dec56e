#include "window.hpp"

#include <fmt/format.h>
#include <glad/gl.h>
#include <glm/common.hpp>

#include <algorithm>
#include <thread>
#include <utility>

namespace malecon {
namespace {

void require(bool done, std::string_view what) {
    if (!done)
        throw std::runtime_error(
            fmt::format("cannot {}: {}. It takes a driver for OpenGL 3.3, such as Mesa's.", what,
                        SDL_GetError()));
}

}  // namespace

Window::Window(glm::ivec2 size, std::uint32_t flags) {
    require(SDL_Init(SDL_INIT_VIDEO) == 0, "start SDL");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);  // the 3D picture is drawn off screen
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
        SDL_GL_SetAttribute(channel, 8);
    window_.reset(SDL_CreateWindow("Malecón", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   size.x, size.y, flags | SDL_WINDOW_OPENGL));
    require(window_ != nullptr, "open a window");
    require(SDL_GL_CreateContext(handle()) != nullptr, "start OpenGL");
    require(gladLoadGL([](const char* name) {
                return reinterpret_cast<GLADapiproc>(SDL_GL_GetProcAddress(name));
            }) != 0,
            "load OpenGL");
    SDL_GL_SetSwapInterval(0);
}

void Window::Close::operator()(SDL_Window* window) const {
    SDL_GL_DeleteContext(SDL_GL_GetCurrentContext());
    SDL_DestroyWindow(window);
    SDL_Quit();
}

Window Window::on_screen(glm::ivec2 size) {
    return {size, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI};
}

Window Window::offscreen() {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    return {{16, 16}, SDL_WINDOW_HIDDEN};
}

bool Window::has_display() { return std::string_view(SDL_GetCurrentVideoDriver()) != "offscreen"; }

glm::ivec2 Window::size() const {
    glm::ivec2 size;
    SDL_GL_GetDrawableSize(handle(), &size.x, &size.y);
    return glm::max(size, 1);
}

void Window::set_title(const std::string& title) {
    if (title != SDL_GetWindowTitle(handle())) SDL_SetWindowTitle(handle(), title.c_str());
}

void Window::set_full_screen(bool is_full, int screens) {
    if (is_full == std::exchange(is_full_, is_full)) return;
    std::vector<SDL_Rect> displays(std::max(SDL_GetNumVideoDisplays(), 0));
    for (int i = 0; SDL_Rect & display : displays) SDL_GetDisplayBounds(i++, &display);
    std::optional<SDL_Rect> place = std::exchange(before_spanning_, std::nullopt);
    if (is_full && screens > 1) place = row_of_displays(displays, screens);
    if (!place) {
        SDL_SetWindowFullscreen(handle(), is_full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
        return;
    }
    if (is_full) {
        SDL_Rect& before = before_spanning_.emplace();
        SDL_GetWindowPosition(handle(), &before.x, &before.y);
        SDL_GetWindowSize(handle(), &before.w, &before.h);
    }
    SDL_SetWindowBordered(handle(), is_full ? SDL_FALSE : SDL_TRUE);
    SDL_SetWindowPosition(handle(), place->x, place->y);
    SDL_SetWindowSize(handle(), place->w, place->h);
}

std::optional<SDL_Rect> row_of_displays(std::vector<SDL_Rect> displays, int count) {
    std::ranges::sort(displays, {}, &SDL_Rect::x);
    for (const SDL_Rect& first : displays) {
        SDL_Rect row = first;
        for (const SDL_Rect& next : displays) {
            if (next.x != row.x + row.w || next.y != first.y || next.w != first.w ||
                next.h != first.h)
                continue;
            row.w += next.w;
            if (row.w == count * first.w) return row;
        }
    }
    return std::nullopt;
}

void Window::keep_to_refresh_rate() {
    if (SDL_GL_SetSwapInterval(1) != 0) keep_to(60);
}

double Window::period() const {
    constexpr int usual_rate = 60;
    if (shortest_frame_.count() > 0) return std::chrono::duration<double>(shortest_frame_).count();
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(handle()), &mode);
    return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : usual_rate);
}

void Window::show_picture() {
    SDL_GL_SwapWindow(handle());
    if (!has_display())
        glFinish();  // nothing else waits for the picture, so frames would cost nothing
    std::this_thread::sleep_until(last_shown_ + shortest_frame_);
    // A frame that came a little late is made up for by the next.
    last_shown_ = std::max(last_shown_ + shortest_frame_,
                           std::chrono::steady_clock::now() - shortest_frame_ / 4);
}

std::filesystem::path data_file(const std::filesystem::path& name) {
    const std::unique_ptr<char, decltype(&SDL_free)> folder(SDL_GetBasePath(), SDL_free);
    const std::filesystem::path program(folder.get());
    return (std::filesystem::exists(program / "data/shaders") ? program / "data"
                                                              : program / "../share/malecon") /
           name;
}

}  // namespace malecon
