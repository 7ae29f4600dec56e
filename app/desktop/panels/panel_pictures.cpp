#include "panel_pictures.hpp"

#include <backends/imgui_impl_opengl3.h>

#include "theme.hpp"

namespace malecon {
namespace {

/// What it draws on, in points.
Rect extent_of(const ImDrawList& list) {
    Rect extent;
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const auto [left, top, right, bottom] = command.ClipRect;
        for (const ImDrawIdx index :
             std::span(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount))
            extent.add(glm::clamp(vec(list.VtxBuffer.Data[command.VtxOffset + index].pos),
                                  glm::vec2(left, top), glm::vec2(right, bottom)));
    }
    return extent;
}

/// Onto the framebuffer that is bound, which stands for `size` pixels of the screen from `corner`.
void draw_list(ImDrawList* list, ImDrawData frame, glm::vec2 corner, glm::vec2 size) {
    const glm::vec2 density = vec(frame.FramebufferScale);
    std::swap(frame.CmdLists[0], list);
    frame.CmdListsCount = 1;
    frame.DisplayPos = im(corner / density);
    frame.DisplaySize = im(size / density);
    ImGui_ImplOpenGL3_RenderDrawData(&frame);
    std::swap(frame.CmdLists[0], list);  // up to ImGui 1.89.7, a copy of a frame shares its lists
}

bool is_a_panel(const ImDrawList* list) {
    return list != ImGui::GetBackgroundDrawList() && list != ImGui::GetForegroundDrawList();
}

}  // namespace

Viewport PanelPictures::Kept::viewport() const {
    const glm::ivec2 size = canvas.value().size();
    return {{corner.x, pixels().y - corner.y - size.y}, size};
}

Viewport PanelPictures::Kept::opaque_part() const {
    const int inset = 2 + static_cast<int>(ImGui::GetStyle().WindowRounding *
                                           ImGui::GetIO().DisplayFramebufferScale.y / 2);
    const Viewport whole = viewport();
    return {whole.corner + inset, glm::max(whole.size - 2 * inset, 0)};
}

void PanelPictures::update(const ImDrawData& lists, bool is_working) {
    constexpr double points_a_second = 0.9e6;  // 6 pictures of the left panel, or 20 of the minimap
    const glm::vec2 density = vec(lists.FramebufferScale);
    for (int i = 0; i < lists.CmdListsCount; ++i) {
        ImDrawList* list = lists.CmdLists[i];
        if (!is_a_panel(list)) continue;
        Kept& kept = kept_[list];
        if (is_working || ImGui::GetTime() >= kept.due) {
            const Rect extent = extent_of(*list);
            if (extent.empty()) continue;
            kept.corner = glm::floor(extent.min * density);
            const glm::ivec2 size = glm::ivec2(extent.max * density) - kept.corner + 1;
            if (!kept.canvas || kept.canvas->size() != size)
                kept.canvas.emplace(size, Canvas::Layout{.has_depth = false});
            kept.canvas->bind();
            glDisable(GL_SCISSOR_TEST);
            glClearColor(0, 0, 0, 0);
            glClear(GL_COLOR_BUFFER_BIT);
            draw_list(list, lists, kept.corner, size);
            kept.due = ImGui::GetTime() + extent.size().x * extent.size().y / points_a_second;
        }
        kept.frame = ImGui::GetFrameCount();
    }
    std::erase_if(kept_,
                  [](const auto& one) { return one.second.frame != ImGui::GetFrameCount(); });
}

std::vector<Viewport> PanelPictures::covered() const {
    std::vector<Viewport> parts;
    for (const auto& [list, kept] : kept_) parts.push_back(kept.opaque_part());
    return parts;
}

void PanelPictures::draw(const ImDrawData& lists) const {
    for (int i = 0; i < lists.CmdListsCount; ++i) {
        ImDrawList* list = lists.CmdLists[i];
        if (!is_a_panel(list)) draw_list(list, lists, {}, pixels());
        const auto kept = kept_.find(list);
        if (kept == kept_.end()) continue;
        const Viewport whole = kept->second.viewport();
        const Viewport opaque = kept->second.opaque_part();
        copy_.use();
        copy_.bind("picture", 0, GL_TEXTURE_2D, kept->second.canvas.value().colour());
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        fill(whole, std::array{opaque});
        glDisable(GL_BLEND);
        fill_part(whole, opaque);
    }
}

}  // namespace malecon
