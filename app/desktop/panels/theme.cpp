#include "theme.hpp"

#include "render/typesetter.hpp"

namespace malecon {
namespace {

/// Its texture, and its size in points.
std::pair<ImTextureID, glm::vec2> typeset(const std::string& text, float width, float size = 1) {
    constexpr float over_imgui = 0.84f;  // which measures a font by its line, and Pango by its em
    const float density = ImGui::GetIO().DisplayFramebufferScale.y;
    const Typesetter::Print& print =
        static_cast<Typesetter*>(ImGui::GetIO().UserData)
            ->print(text,
                    {.pixels = static_cast<int>(std::lround(over_imgui * size * em() * density)),
                     .widest = static_cast<int>(width * density),
                     .wraps = true});
    // NOLINTNEXTLINE(performance-no-int-to-ptr): as Dear ImGui takes it
    return {reinterpret_cast<ImTextureID>(std::uintptr_t{print.texture.id()}),
            glm::vec2(print.size) / density};
}

}  // namespace

void show_any_text(const std::string& text, Ink colour, float width, float size) {
    const auto [texture, points] = typeset(text, width, size);
    ImGui::Image(texture, im(points), {0, 0}, {1, 1}, ImColor(colour));
}

void write_any_text(const std::string& text, glm::vec2 place) {
    const auto [texture, size] = typeset(text, screen().x / 2);
    const glm::vec2 corner = glm::round(place - glm::vec2(0, size.y));
    const glm::vec2 rim(em() / 4, em() / 10);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(im(corner - rim), im(corner + size + rim), ink(colours::night, 170),
                       em() / 4);
    list.AddImage(texture, im(corner), im(corner + size), {0, 0}, {1, 1}, ink(colours::text));
}

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }

float font_size(Font which) { return font(which)->FontSize * ImGui::GetIO().FontGlobalScale; }

void apply_theme(float scale, float density, bool is_opaque) {
    // Latin with its accents, Greek and Cyrillic, for the names of files; and punctuation.
    static constexpr std::array<ImWchar, 9> letters{0x20,   0x24f,  0x370,  0x4ff, 0x1e00,
                                                    0x1eff, 0x2010, 0x2026, 0};
    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Clear();
    for (const float size : {16.0f, 13.0f, 38.0f})
        io.Fonts->AddFontFromFileTTF(MALECON_FONT, std::round(size * scale * density), nullptr,
                                     size < 20 ? letters.data() : nullptr);
    io.FontGlobalScale = 1 / density;

    ImGuiStyle& style = ImGui::GetStyle() = {};
    style.WindowRounding = 9;
    style.PopupRounding = 6;
    style.FrameRounding = 5;
    style.GrabRounding = 4;
    style.WindowBorderSize = 0;
    style.WindowPadding = {12, 10};
    style.FramePadding = {6, 2};
    style.ItemSpacing = {8, 5};
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 colour) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImColor(colour);
    };
    paint({ImGuiCol_WindowBg, ImGuiCol_MenuBarBg}, ink(colours::night, is_opaque ? 255 : 220));
    paint({ImGuiCol_PopupBg}, ink(colours::night, is_opaque ? 255 : 248));
    paint({ImGuiCol_Text}, ink(colours::text));
    paint({ImGuiCol_TextDisabled}, ink(colours::faint));
    paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Separator, ImGuiCol_Tab},
          ink(colours::faint, 50));
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
           ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive,
           ImGuiCol_TabHovered, ImGuiCol_TabActive},
          ink(colours::accent, 80));
    paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, ink(colours::accent, 170));
    paint({ImGuiCol_CheckMark, ImGuiCol_PlotHistogram}, ink(colours::accent));
    style.ScaleAllSizes(scale);
}

void begin_panel(const char* name, glm::vec2 anchor) {
    ImGui::SetNextWindowPos(im(margin() + (screen() - 2 * margin()) * anchor), ImGuiCond_Always,
                            im(anchor));
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
}

void explain(Words words) {
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(20 * ImGui::GetFontSize());
    ImGui::TextUnformatted(say(words));
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void frame_viewport(const Viewport& viewport, Ink colour) {
    const glm::vec2 points = screen() / glm::vec2(pixels());
    const glm::vec2 corner =
        glm::vec2(viewport.corner.x, pixels().y - viewport.corner.y - viewport.size.y) * points;
    ImGui::GetBackgroundDrawList()->AddRect(im(corner - 1.0f),
                                            im(corner + glm::vec2(viewport.size) * points + 1.0f),
                                            colour, em() / 4, ImDrawFlags_None, em() / 5);
}

}  // namespace malecon
