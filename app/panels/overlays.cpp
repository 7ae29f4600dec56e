#include "overlays.hpp"

#include <SDL_keyboard.h>

#include "input/keyboard.hpp"
#include "theme.hpp"

namespace malecon {
namespace {

glm::vec2 size_of(Font style, const std::string& text) {
    return vec(font(style)->CalcTextSizeA(font(style)->FontSize, FLT_MAX, 0, text.c_str()));
}

/// With a shadow, so that it reads over any picture.
void write(Font style, glm::vec2 corner, const std::string& text) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddText(font(style), font(style)->FontSize, im(corner + 1.0f), ink(colours::night, 200),
                 text.c_str());
    list.AddText(font(style), font(style)->FontSize, im(corner), ink(colours::text), text.c_str());
}

/// As it is labelled on this user's keyboard.
std::string name_of(SDL_Scancode key) { return SDL_GetKeyName(SDL_GetKeyFromScancode(key)); }

}  // namespace

void show_credit(const City& city) {
    write(Font::small,
          vec(ImGui::GetIO().DisplaySize) - size_of(Font::small, city.credit) -
              glm::vec2(screen_margin, 0),
          city.credit);
}

void show_speed(float metres_a_second) {
    const std::string digits =
        std::to_string(std::lround(std::abs(metres_a_second) / kilometres_per_hour));
    const glm::vec2 foot =
        vec(ImGui::GetIO().DisplaySize) * glm::vec2(0.5f, 1) - glm::vec2(0, screen_margin);
    write(Font::large, foot - size_of(Font::large, digits), digits);
    write(Font::text, foot + glm::vec2(6, -22), metres_a_second < 0 ? "km/h, reverse" : "km/h");
}

void show_help() {
    begin_panel("Help", {1, 0});
    const auto row = [](const std::string& keys, const char* help) {
        ImGui::TextColored(ImColor(ink(colours::accent)), "%s", keys.c_str());
        ImGui::SameLine(110);
        ImGui::TextUnformatted(help);
    };
    row(name_of(SDL_SCANCODE_W) + ", Up", "Throttle");
    row(name_of(SDL_SCANCODE_S) + ", Down", "Brake, then reverse");
    row(name_of(SDL_SCANCODE_A) + ", Left", "Steer left");
    row(name_of(SDL_SCANCODE_D) + ", Right", "Steer right");
    ImGui::Separator();
    for (const Binding& binding : bindings) row(name_of(binding.key), binding.help);
    ImGui::End();
}

}  // namespace malecon
