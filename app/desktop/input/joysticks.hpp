// Gamepads and wheels, as they are plugged in and out.
#pragma once

#include <SDL.h>
#include <malecon/engine/driver_state.hpp>

#include <map>
#include <memory>

#include "keyboard.hpp"
#include "wheel.hpp"

namespace malecon {

class Joysticks {
public:
    using Calibrations = std::map<std::string, WheelCalibration>;

    struct Device {
        std::string name;
        std::string guid;
        Axes axes;
        std::unique_ptr<SDL_Joystick, decltype(&SDL_JoystickClose)> joystick{nullptr,
                                                                             SDL_JoystickClose};
        /// Null unless SDL knows it as a gamepad.
        std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)> pad{
            nullptr, SDL_GameControllerClose};
    };

    /// Devices that are already there arrive as events too.
    Joysticks() { SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); }
    Joysticks(const Joysticks&) = delete;
    Joysticks& operator=(const Joysticks&) = delete;
    ~Joysticks();

    std::optional<Action> handle(const SDL_Event& event);
    /// Reads the devices. A calibrated one is a wheel, whatever SDL takes it for; any other that is
    /// not a gamepad does nothing.
    Input read(const Calibrations& calibrations);
    const std::map<SDL_JoystickID, Device>& devices() const { return devices_; }

private:
    void open(int index);

    std::map<SDL_JoystickID, Device> devices_;
};

/// For each control, the one that is moved farther.
Input combined(const Input& one, const Input& other);

}  // namespace malecon
