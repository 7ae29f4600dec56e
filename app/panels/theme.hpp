// How the panels look.
#pragma once

#include <imgui.h>

#include "language.hpp"
#include "palette.hpp"

namespace malecon {

constexpr float screen_margin = 12;  // pixels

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
