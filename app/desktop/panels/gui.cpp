#include "gui.hpp"

#include <backends/imgui_impl_opengl3.h>
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

#include <utility>

#include "theme.hpp"

namespace malecon {
namespace {

void lay_out(const std::function<void()>& show) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    show();
    ImGui::Render();
}

}  // namespace

Gui::Gui(const Window& window, Redraw redraw) : window_(window.handle()) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().UserData = &typesetter_;
    ImGui_ImplSDL2_InitForOpenGL(window_, SDL_GL_GetCurrentContext());
    ImGui_ImplOpenGL3_Init("#version 330 core");
    if (redraw == Redraw::now_and_then && is_drawn_in_software()) pictures_.emplace();
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

bool Gui::takes(const SDL_Event& event) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    if ((event.type >= SDL_MOUSEMOTION && event.type <= SDL_MOUSEWHEEL) ||
        event.type == SDL_WINDOWEVENT || ImGui::GetIO().WantTextInput)
        since_input_ = {};
    return event.type == SDL_KEYDOWN && ImGui::GetIO().WantTextInput;
}

void Gui::fit_to_screen() {
    constexpr float usual_height = 800;  // points
    const glm::vec2 fit(std::max(std::round(4 * screen().y / usual_height) / 4, 1.0f),
                        ImGui::GetIO().DisplayFramebufferScale.y);
    if (fit == fit_) return;
    const bool has_texture = std::exchange(fit_, fit) != glm::vec2();  // the first frame makes it
    if (has_texture) ImGui_ImplOpenGL3_DestroyFontsTexture();
    apply_theme(fit.x, fit.y, is_drawn_in_software());
    if (has_texture) ImGui_ImplOpenGL3_CreateFontsTexture();
}

std::vector<Viewport> Gui::interact(const std::function<void()>& show) {
    constexpr double between_layouts = 0.03;  // seconds, as is the next
    constexpr double lingering = 0.3;
    const bool is_working = since_input_.seconds() < lingering;
    if (!std::exchange(is_hurried_, false) && pictures_ && !is_working &&
        ImGui::GetDrawData() != nullptr && since_layout_.seconds() < between_layouts)
        return pictures_->covered();
    since_layout_ = {};
    typesetter_.tidy();
    ImGui_ImplSDL2_NewFrame();
    fit_to_screen();
    lay_out(show);
    // While text input runs, an input method would swallow the driving keys.
    if (const bool is_wanted = ImGui::GetIO().WantTextInput;
        is_wanted != (SDL_IsTextInputActive() == SDL_TRUE))
        is_wanted ? SDL_StartTextInput() : SDL_StopTextInput();
    if (!pictures_) return {};
    pictures_->update(*ImGui::GetDrawData(), is_working);
    return pictures_->covered();
}

void Gui::draw() const {
    pictures_ ? pictures_->draw(*ImGui::GetDrawData())
              : ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Gui::paint(glm::ivec2 size, const std::function<void()>& show) {
    ImGui::GetIO().DisplaySize = im(size);
    fit_to_screen();
    lay_out(show);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace malecon
