// How the panels look.
#pragma once

#include <imgui.h>
#include <malecon/engine/frame.hpp>

namespace malecon {

constexpr float screen_margin = 12;  // pixels

constexpr ImU32 ink(std::uint32_t rgb, std::uint32_t alpha = 255) {
    return IM_COL32(rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff, alpha);
}

/// The same thing has the same colour in every panel.
namespace colours {
constexpr std::uint32_t night = 0x141c26;
constexpr std::uint32_t text = 0xf3efe6;
constexpr std::uint32_t faint = 0x9aa7b4;
constexpr std::uint32_t accent = 0x4cc6c0;
constexpr std::uint32_t sight = 0xffe9a8;
constexpr std::uint32_t drawn = 0x7be37b;
constexpr std::uint32_t awake = 0xffb040;
constexpr std::uint32_t asleep = 0x6f9cf0;
constexpr std::uint32_t relocation = 0xff6fb5;

constexpr std::uint32_t of(CarState state) {
    return state == CarState::drawn ? drawn : state == CarState::awake ? awake : asleep;
}
}  // namespace colours

enum class Font : std::uint8_t { text, small, large };
ImFont* font(Font which);

inline ImVec2 im(glm::vec2 point) { return {point.x, point.y}; }
inline glm::vec2 vec(ImVec2 point) { return {point.x, point.y}; }

void apply_theme();

/// Begins a panel that fits its contents, against the part of the screen that `anchor` gives: (0,
/// 0) is top left and (1, 1) bottom right. ImGui::End ends it.
void begin_panel(const char* name, glm::vec2 anchor);
/// Gives the last widget a tooltip.
void explain(const char* text);

}  // namespace malecon
