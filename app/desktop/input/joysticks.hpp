// Gamepads and wheels, as they are plugged in and out.
#pragma once

#include <SDL.h>
#include <malecon/engine/driver_state.hpp>

#include <map>
#include <memory>

#include "force_feedback.hpp"
#include "keyboard.hpp"
#include "wheel.hpp"

namespace malecon {

class Joysticks {
public:
    using Calibrations = std::map<std::string, WheelCalibration>;

    struct Device {
        std::string name;
        std::string guid;
        std::unique_ptr<SDL_Joystick, decltype(&SDL_JoystickClose)> joystick{nullptr,
                                                                             SDL_JoystickClose};
        /// Null unless SDL knows it as a gamepad.
        std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)> pad{
            nullptr, SDL_GameControllerClose};
        std::optional<ForceFeedback> motor;  // once it has steered
    };

    /// Devices that are already there arrive as events too.
    Joysticks() {
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
        SDL_InitSubSystem(SDL_INIT_HAPTIC);
    }
    Joysticks(const Joysticks&) = delete;
    Joysticks& operator=(const Joysticks&) = delete;
    ~Joysticks();

    std::optional<Action> handle(const SDL_Event& event, const Calibrations& calibrations);
    /// The lever that an event works, if any.
    std::optional<Lever> lever_in(const SDL_Event& event, const Calibrations& calibrations) const;
    /// Reads the devices. A calibrated one is a wheel or a part of one, whatever SDL takes it for;
    /// any other that is not a gamepad does nothing.
    Input read(const Calibrations& calibrations);
    /// Turns each calibrated wheel to the left, with a force from -1 to 1.
    void push_wheels(float force, const Calibrations& calibrations);
    const AllReadings& readings() const { return readings_; }
    const std::map<SDL_JoystickID, Device>& devices() const { return devices_; }

private:
    void open(int index);
    /// Whether it is a part of a rig whose wheel is plugged in.
    bool is_in_a_rig(const Device& device, const Calibrations& calibrations) const;

    std::map<SDL_JoystickID, Device> devices_;
    AllReadings readings_;
};

/// For each control, the one that is moved farther. At rest, it is the other.
Input combined(const Input& one, const Input& other);

}  // namespace malecon
