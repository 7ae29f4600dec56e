#include "theme.hpp"

namespace malecon {

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }

void apply_theme() {
    for (const float size : {16.0f, 13.0f, 44.0f})
        ImGui::GetIO().Fonts->AddFontFromFileTTF(MALECON_FONT, size);

    ImGuiStyle& style = ImGui::GetStyle();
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
    paint({ImGuiCol_WindowBg}, ink(colours::night, 220));
    paint({ImGuiCol_PopupBg}, ink(colours::night, 248));
    paint({ImGuiCol_Text}, ink(colours::text));
    paint({ImGuiCol_TextDisabled}, ink(colours::faint));
    paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Separator},
          ink(colours::faint, 50));
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
           ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive},
          ink(colours::accent, 80));
    paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, ink(colours::accent, 170));
    paint({ImGuiCol_CheckMark}, ink(colours::accent));
}

void begin_panel(const char* name, glm::vec2 anchor) {
    const glm::vec2 screen = vec(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(im(screen_margin + (screen - 2 * screen_margin) * anchor),
                            ImGuiCond_Always, im(anchor));
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
}

void explain(const char* text) {
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(20 * ImGui::GetFontSize());
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

}  // namespace malecon
