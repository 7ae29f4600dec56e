#include "joysticks.hpp"

#include <algorithm>

namespace malecon {
namespace {

constexpr std::array buttons{std::pair{SDL_CONTROLLER_BUTTON_Y, Action::change_camera},
                             std::pair{SDL_CONTROLLER_BUTTON_X, Action::flip_algorithm},
                             std::pair{SDL_CONTROLLER_BUTTON_B, Action::return_to_road},
                             std::pair{SDL_CONTROLLER_BUTTON_BACK, Action::next_xray},
                             std::pair{SDL_CONTROLLER_BUTTON_START, Action::pause}};

Input input_of(SDL_GameController* pad) {
    const auto axis = [&](SDL_GameControllerAxis which, float slack) {
        const float value =
            static_cast<float>(SDL_GameControllerGetAxis(pad, which)) / SDL_JOYSTICK_AXIS_MAX;
        return std::copysign(std::clamp((std::abs(value) - slack) / (1 - slack), 0.0f, 1.0f),
                             value);
    };
    const float stick = -axis(SDL_CONTROLLER_AXIS_LEFTX, 0.12f);
    const bool looks_back = axis(SDL_CONTROLLER_AXIS_RIGHTY, 0.7f) > 0;
    return {{axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.03f),
             axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0.03f),
             stick * std::sqrt(std::abs(stick)),  // finer near the middle
             SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_A) != 0},
            looks_back ? look_back : -axis(SDL_CONTROLLER_AXIS_RIGHTX, 0.2f) * look_aside};
}

}  // namespace

Joysticks::~Joysticks() {
    devices_.clear();
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

std::optional<Action> Joysticks::handle(const SDL_Event& event) {
    if (event.type == SDL_JOYDEVICEADDED) open(event.jdevice.which);
    if (event.type == SDL_JOYDEVICEREMOVED) devices_.erase(event.jdevice.which);
    if (event.type == SDL_CONTROLLERBUTTONDOWN)
        for (const auto& [button, action] : buttons)
            if (event.cbutton.button == button) return action;
    return std::nullopt;
}

void Joysticks::open(int index) {
    Device device;
    device.joystick.reset(SDL_JoystickOpen(index));
    if (!device.joystick) return;  // it is gone again
    std::array<char, 33> guid{};
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(device.joystick.get()), guid.data(), guid.size());
    device.guid = guid.data();
    const char* name = SDL_JoystickName(device.joystick.get());
    device.name = name != nullptr ? name : device.guid;
    if (SDL_JoystickGetDeviceType(index) != SDL_JOYSTICK_TYPE_WHEEL)
        device.pad.reset(SDL_GameControllerOpen(index));
    const SDL_JoystickID id = SDL_JoystickInstanceID(device.joystick.get());
    devices_.insert_or_assign(id, std::move(device));
}

Input Joysticks::read(const Calibrations& calibrations) {
    Input all;
    for (auto& [id, device] : devices_) {
        std::vector<int> values(std::max(SDL_JoystickNumAxes(device.joystick.get()), 0));
        for (int i = 0; i < std::ssize(values); ++i)
            values[i] = SDL_JoystickGetAxis(device.joystick.get(), i);
        device.axes.update(values);
        if (const auto wheel = calibrations.find(device.guid); wheel != calibrations.end())
            all = combined(all, {device.axes.controls(wheel->second)});
        else if (device.pad)
            all = combined(all, input_of(device.pad.get()));
    }
    return all;
}

Input combined(const Input& one, const Input& other) {
    const auto farther = [](float a, float b) { return std::abs(a) > std::abs(b) ? a : b; };
    const Controls& a = one.controls;
    const Controls& b = other.controls;
    return {{farther(a.throttle, b.throttle), farther(a.brake, b.brake),
             farther(a.steering, b.steering), a.handbrake || b.handbrake},
            farther(one.look, other.look)};
}

}  // namespace malecon
