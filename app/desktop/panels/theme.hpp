// How the panels look.
#pragma once

#include <imgui.h>

#include "render/gl.hpp"
#include "render/palette.hpp"
#include "text/language.hpp"

namespace malecon {

enum class Font : std::uint8_t { text, small, large };
ImFont* font(Font which);
float font_size(Font which);

inline ImVec2 im(glm::vec2 point) { return {point.x, point.y}; }
inline glm::vec2 vec(ImVec2 point) { return {point.x, point.y}; }

/// Panels are laid out in points, which on a dense display are several pixels.
inline glm::vec2 screen() { return vec(ImGui::GetIO().DisplaySize); }
inline glm::ivec2 pixels() {
    return glm::round(screen() * vec(ImGui::GetIO().DisplayFramebufferScale));
}
/// The size of the text in points, by which all else is measured.
inline float em() { return font_size(Font::text); }
inline float margin() { return 0.75f * em(); }

/// Makes the fonts and the style, `scale` times their usual size, for `density` pixels to a point.
void apply_theme(float scale, float density, bool is_opaque);

/// Begins a panel that fits its contents, against the part of the screen that `anchor` gives: (0,
/// 0) is top left and (1, 1) bottom right. ImGui::End ends it.
void begin_panel(const char* name, glm::vec2 anchor);
/// These two are for text from a map or a user, which may be in any script.
/// As a widget, wrapped at so many points, and at a `size` against the usual.
void show_any_text(const std::string& text, Ink colour, float width = 34 * em(), float size = 1);
/// Over the picture, on a dark plate, and with its bottom left at `place`.
void write_any_text(const std::string& text, glm::vec2 place);

/// Gives the last widget a tooltip.
void explain(Words words);
void frame_viewport(const Viewport& viewport, Ink colour);

}  // namespace malecon
