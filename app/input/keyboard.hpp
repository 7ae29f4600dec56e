// What the keys do. They are known by place, so WASD lies the same on every layout.
#pragma once

#include <SDL_events.h>
#include <malecon/engine/player.hpp>

#include <bitset>

namespace malecon {

enum class Action : std::uint8_t {
    flip_algorithm,
    change_camera,
    return_to_road,
    next_xray,
    pause,
    step,
    toggle_panels,
    toggle_help,
    quit
};

struct Binding {
    SDL_Scancode key;
    Action action;
    const char* help;
};

inline constexpr std::array bindings{
    Binding{SDL_SCANCODE_B, Action::flip_algorithm, "Flip between A.Básico and A.TBV+Reubicación"},
    Binding{SDL_SCANCODE_C, Action::change_camera, "Cockpit or chase camera"},
    Binding{SDL_SCANCODE_R, Action::return_to_road, "Back on the road"},
    Binding{SDL_SCANCODE_X, Action::next_xray, "X-ray view: from above, flying, off"},
    Binding{SDL_SCANCODE_P, Action::pause, "Pause"},
    Binding{SDL_SCANCODE_N, Action::step, "Step one tick"},
    Binding{SDL_SCANCODE_TAB, Action::toggle_panels, "Show or hide the panels"},
    Binding{SDL_SCANCODE_F1, Action::toggle_help, "Show or hide this help"},
    Binding{SDL_SCANCODE_ESCAPE, Action::quit, "Quit"},
};

class Keyboard {
public:
    std::optional<Action> handle(const SDL_Event& event);
    /// For one tick. A key counts once even if it was let go again since the last.
    Controls take_controls();
    /// Forward, left and up, for the X-ray camera.
    glm::vec3 flight() const;

private:
    std::bitset<SDL_NUM_SCANCODES> held_;
    std::bitset<SDL_NUM_SCANCODES> tapped_;
};

}  // namespace malecon
