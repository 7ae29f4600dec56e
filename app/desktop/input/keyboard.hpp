// What the keys do. They are known by place, so WASD lies the same on every layout.
#pragma once

#include <SDL_events.h>
#include <malecon/engine/driver_state.hpp>

#include <bitset>

#include "text/language.hpp"
#include "wheel.hpp"

namespace malecon {

constexpr float look_aside = 1.3f;  // radians
constexpr float look_back = 3.0f;

enum class Action : std::uint8_t {
    flip_algorithm,
    next_xray,
    change_camera,
    toggle_mirrors,
    toggle_autopilot,
    return_to_road,
    pause,
    step,
    toggle_panels,
    toggle_help,
    toggle_full_screen,
    screenshot,
    edit,
    quit
};

struct Binding {
    SDL_Scancode key;
    Action action;
    Words help;
};

inline constexpr std::array bindings{
    Binding{SDL_SCANCODE_B,
            Action::flip_algorithm,
            {"A.Básico or A.TBV+Reubicación", "A.Básico o A.TBV+Reubicación"}},
    Binding{SDL_SCANCODE_X, Action::next_xray, {"X-ray view", "Vista de rayos X"}},
    Binding{SDL_SCANCODE_C,
            Action::change_camera,
            {"Cockpit or chase camera", "Cámara interior o exterior"}},
    Binding{SDL_SCANCODE_M, Action::toggle_mirrors, {"Mirrors", "Espejos"}},
    Binding{SDL_SCANCODE_G, Action::toggle_autopilot, {"Autopilot", "Piloto automático"}},
    Binding{SDL_SCANCODE_R, Action::return_to_road, {"Back on the road", "Volver a la calle"}},
    Binding{SDL_SCANCODE_P, Action::pause, {"Pause", "Pausa"}},
    Binding{SDL_SCANCODE_N, Action::step, {"Step one tick", "Avanzar un paso"}},
    Binding{SDL_SCANCODE_TAB, Action::toggle_panels, {"Panels", "Paneles"}},
    Binding{SDL_SCANCODE_F1, Action::toggle_help, {"This help", "Esta ayuda"}},
    Binding{SDL_SCANCODE_F2, Action::edit, {"The editor", "El editor"}},
    Binding{SDL_SCANCODE_F11, Action::toggle_full_screen, {"Full screen", "Pantalla completa"}},
    Binding{SDL_SCANCODE_F12, Action::screenshot, {"Screenshot", "Captura de pantalla"}},
    Binding{SDL_SCANCODE_ESCAPE, Action::quit, {"Quit", "Salir"}},
};

struct LeverKey {
    SDL_Scancode key;
    Words help;
};

/// By Lever.
inline constexpr std::array<LeverKey, lever_count> lever_keys{{
    {SDL_SCANCODE_T, {"Gear up, or drive", "Subir marcha, o avanzar"}},
    {SDL_SCANCODE_V, {"Gear down, or reverse", "Bajar marcha, o marcha atrás"}},
    {SDL_SCANCODE_COMMA, {"Left indicator", "Intermitente izquierdo"}},
    {SDL_SCANCODE_PERIOD, {"Right indicator", "Intermitente derecho"}},
    {SDL_SCANCODE_H, {"Horn", "Claxon"}},
    {SDL_SCANCODE_L, {"Main beam", "Luz larga"}},
    {SDL_SCANCODE_RETURN, {"Response button", "Botón de respuesta"}},
}};

/// The lever that an event works, if any.
std::optional<Lever> lever_of_key(const SDL_Event& event);

class Keyboard {
public:
    std::optional<Action> handle(const SDL_Event& event);
    /// For one tick. A key counts once even if it was let go again since the last.
    Input take_input();
    /// Forward, left and up, for the X-ray camera.
    glm::vec3 flight() const;

private:
    std::bitset<SDL_NUM_SCANCODES> held_;
    std::bitset<SDL_NUM_SCANCODES> tapped_;
};

}  // namespace malecon
