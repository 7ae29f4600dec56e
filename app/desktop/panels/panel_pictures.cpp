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
    frame.CmdLists = {&list};
    frame.CmdListsCount = 1;
    frame.DisplayPos = im(corner / density);
    frame.DisplaySize = im(size / density);
    ImGui_ImplOpenGL3_RenderDrawData(&frame);
}

}  // namespace

void PanelPictures::draw(const ImDrawData& lists, bool is_working) {
    constexpr double points_a_second = 0.9e6;  // 6 pictures of the left panel, or 20 of the minimap
    const glm::vec2 density = vec(lists.FramebufferScale);
    for (int i = 0; i < lists.CmdListsCount; ++i) {
        ImDrawList* list = lists.CmdLists[i];
        if (list == ImGui::GetBackgroundDrawList() || list == ImGui::GetForegroundDrawList()) {
            draw_list(list, lists, {}, pixels());
            continue;
        }
        Kept& kept = kept_[list];
        if (is_working || ImGui::GetTime() >= kept.due || !kept.canvas) {
            const Rect extent = extent_of(*list);
            if (extent.empty()) continue;
            kept.corner = glm::floor(extent.min * density);
            const glm::ivec2 size = glm::ivec2(extent.max * density) - kept.corner + 1;
            if (!kept.canvas || kept.canvas->size() != size)
                kept.canvas.emplace(size, Canvas::Layout{.has_depth = false});
            kept.canvas->bind();
            glClearColor(0, 0, 0, 0);
            glClear(GL_COLOR_BUFFER_BIT);
            draw_list(list, lists, kept.corner, size);
            kept.due = ImGui::GetTime() + extent.size().x * extent.size().y / points_a_second;
            glBindFramebuffer(GL_FRAMEBUFFER, 0);
        }
        kept.frame = ImGui::GetFrameCount();
        const glm::ivec2 size = kept.canvas->size();
        copy_.use();
        copy_.bind("picture", 0, GL_TEXTURE_2D, kept.canvas->colour());
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        fill({{kept.corner.x, pixels().y - kept.corner.y - size.y}, size});
        glDisable(GL_BLEND);
    }
    std::erase_if(kept_,
                  [](const auto& one) { return one.second.frame != ImGui::GetFrameCount(); });
}

}  // namespace malecon
