// What the mouse does in the views.
#pragma once

#include <SDL_events.h>

#include "handles.hpp"

namespace malecon {

class Pointer {
public:
    /// `bench` must outlive it.
    explicit Pointer(Workbench& bench) : bench_(bench) {}

    /// A press counts only if the views are `free` of menus and dialogs.
    void handle(const SDL_Event& event, std::span<const Outlook> outlooks, bool is_free);
    /// Once a frame: carries on any drag to where the mouse is now.
    void follow();
    /// Ends the line that is being drawn. All three return whether there was anything to do.
    bool finish();
    bool cancel();
    bool drop_last_point();

    bool is_dragging() const { return drag_ && drag_->has_moved; }
    /// On the ground under the mouse, if that is in a view.
    const std::optional<glm::vec2>& spot() const { return spot_; }
    /// The points of what is being drawn, up to the mouse.
    Line sketch() const;
    /// On the screen, while things are being chosen by a box.
    std::optional<Rect> box() const;

private:
    struct Drag {
        enum class Kind : std::uint8_t { pan, orbit, box, handle, tool };

        Kind kind;
        Outlook outlook;
        glm::vec2 from;  // on the screen
        Viewpoint viewpoint;
        ScreenHandle handle{};
        Things things{};  // as they were chosen at first
        glm::vec3 pivot{};
        bool has_moved = false;
    };

    void press(const SDL_MouseButtonEvent& button, const Outlook& outlook);
    void press_to_select(Drag& drag, int clicks);
    void release(const SDL_MouseButtonEvent& button);
    void zoom(float notches, const Outlook& outlook);
    void drag_handle(const Drag& drag);
    void drag_grip(const Drag& drag, glm::vec3 shift);
    void select_in_box(const Drag& drag);
    void click_with_tool(const Outlook& outlook, int clicks);

    std::optional<Pick> hit_in(const Outlook& outlook) const;
    /// To the grid, unless Alt is held.
    float snapped(float metres) const;
    /// To that, or to any road that is near, if it `joins` roads; but not to the one `unless`.
    glm::vec2 snapped(glm::vec2 place, float reach, bool joins,
                      const std::string& unless = {}) const;

    Workbench& bench_;
    glm::vec2 mouse_{};
    bool is_behind_ = false;  // the mouse has moved since the drag last followed it
    std::optional<glm::vec2> spot_;
    std::optional<Drag> drag_;
    Line points_;
};

}  // namespace malecon
